// Tests bundleProgram on users' programs. They include only C headers, which compile quickly.
#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>

#include "arena/bundle/bundle.hpp"
#include "arena/bundle/verification.hpp"
#include "arena/process/subprocess.hpp"
#include "arena/util/temporary_directory.hpp"
#include "test/support/files.hpp"

namespace turf {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class BundleProgram : public testing::Test {
 protected:
  Bundle bundleFiles(const Sources& files, Stage minStage = Stage::kReadable) {
    for (const auto& [path, text] : files) {
      std::filesystem::create_directories(std::filesystem::path(directory_ / path).parent_path());
      writeFile(directory_ / path, text);
    }
    return bundleProgram({directory_ / "main.cpp"}, {directory_ / "include"}, kServerSizeLimit, minStage);
  }

  std::string getRefusal(const Sources& files) {
    try {
      return "accepted: " + bundleFiles(files).text;
    } catch (const SourceError& error) {
      return error.what();
    }
  }

  // Returns the standard output of the compiled bundle.
  static std::string runBundle(const Bundle& bundle) {
    const TemporaryDirectory directory;
    writeFile(directory / "bundle.cpp", bundle.text);
    const CompletedProcess build = runProcess({{"g++", "-std=gnu++20", "bundle.cpp"}, directory.getPath()});
    return build.isSuccess() ? runProcess({{directory / "a.out"}}).stdoutText : build.stderrText;
  }

  TemporaryDirectory directory_;
};

TEST_F(BundleProgram, KeepsMacrosAndConditionalsOfFilesAsEditorsSaveThem) {
  const Sources files = {
      {"main.cpp",
       "\xEF\xBB\xBF#include <stdio.h>\r\n#ifdef LOCAL\r\n#include \"log.h\"\r\n#include "
       "<once.h>\r\n#endif\r\n"
       "#include <once.h>\r\n#include \"guarded.h\"\r\n#if 0\r\ndon't\r\n#endif\r\n"
       "#define SHOW(value) \\\r\n  printf(\"%s=%d\", #value, value)\r\n"
       "int main() {  // continued \\\r\n  return 1;\r\n  int offset = 1; SHOW(get\\\r\nOne() + "
       "offset);\r\n}"},
      {"log.h", "void writeLog();"},
      {"log.cpp", "#error only for LOCAL"},
      {"include/once.h", "#pragma once\n#include \"../guarded.h\"\nstruct Once {};"},
      {"guarded.h", "#ifndef GUARDED_H\n#define GUARDED_H\n#include <once.h>\nint getOne();\n#endif"},
      {"guarded.cpp", "#include \"guarded.h\"\nint getOne() { return 1; }"}};
  const Bundle bundle = bundleFiles(files);
  EXPECT_EQ(bundle.stage, Stage::kReadable);
  EXPECT_THAT(bundle.text, AllOf(HasSubstr("#ifdef LOCAL\n"), HasSubstr("#define SHOW(value) \\\n  printf")));
  EXPECT_EQ(runBundle(bundle), "getOne() + offset=2");
  EXPECT_EQ(runBundle(bundleFiles(files, Stage::kRenamed)), "getOne() + offset=2");
}

TEST_F(BundleProgram, FindsSourceFilesThatDefineMissingSymbols) {
  const Bundle bundle = bundleFiles(
      {{"main.cpp", "#include <stdio.h>\nint getTwo();\nint main() { printf(\"%d\", getTwo()); }"},
       {"src/two.cpp", "extern const int kTwo = 2;"},
       {"src/getter.cpp", "extern const int kTwo;\nint getTwo() { return kTwo; }"},
       {"old_main.cpp", "int getTwo() { return 3; }\nint main() {}"},
       {"draft.cpp", "not C++"}});
  EXPECT_EQ(runBundle(bundle), "2");
}

TEST_F(BundleProgram, KeepsFileLocalNamesAndMacrosApart) {
  const Bundle bundle = bundleFiles({{"main.cpp",
                                      "#include <stdio.h>\n#include \"a.h\"\n#define FACTOR 10\nstatic int "
                                      "count = 1;\nstruct Node { int x = 0; };\n"
                                      "static double scale(double value) { return value * FACTOR; }\n"
                                      "int main() { printf(\"%g\", scale(getDepth()) + count + Node().x); }"},
                                     {"a.h", "int getDepth();"},
                                     {"a.cpp",
                                      "#ifndef FACTOR\n#define FACTOR 2\n#endif\nnamespace { int count = 6; "
                                      "struct Node { char y = 0; }; }\n"
                                      "static int scale(int value) { return value / FACTOR; }\nint "
                                      "getDepth() { return scale(count) + Node().y; }"}});
  EXPECT_EQ(runBundle(bundle), "31");
}

TEST_F(BundleProgram, AcceptsAnOptimizationPragmaInOneFile) {
  const Bundle bundle = bundleFiles(
      {{"main.cpp",
        "#pragma GCC optimize(\"O3\")\n#include <string.h>\n#include \"a.h\"\nint main() { return "
        "!find(\"a\"); }"},
       {"a.h", "const char* find(const char* text);"},
       {"a.cpp", "#include <string.h>\nconst char* find(const char* text) { return strchr(text, 'a'); }"}});
  EXPECT_THAT(bundle.text, HasSubstr("#pragma GCC optimize"));
}

TEST_F(BundleProgram, KeepsNamesOfSystemHeaders) {
  const Bundle bundle =
      bundleFiles({{"main.cpp",
                    "#include <stdio.h>\n#include <sys/time.h>\nint main() { timeval startTime; "
                    "printf(\"%d\", gettimeofday(&startTime, nullptr)); }"}},
                  Stage::kRenamed);
  EXPECT_THAT(bundle.text, Not(HasSubstr("startTime")));
  EXPECT_EQ(runBundle(bundle), "0");
}

TEST_F(BundleProgram, RefusesAUsingDirectiveThatChangesAnotherFile) {
  const std::string header =
      "#pragma once\nnamespace fast { inline int pick(int) { return 1; } }\n"
      "inline int pick(double) { return 2; }\nint run();";
  const std::string main = "#include \"a.h\"\nusing namespace fast;\nint main() { return run(); }";
  for (const char* source : {"#include \"a.h\"\nint run() { return pick(0); }",
                             "#include \"a.h\"\nint result = pick(0);\nint run() { return result; }"})
    EXPECT_THAT(getRefusal({{"main.cpp", main}, {"a.h", header}, {"a.cpp", source}}), HasSubstr("a.cpp:2: "));
}

TEST_F(BundleProgram, RefusesAHeaderThatDiffersBetweenFiles) {
  EXPECT_THAT(getRefusal({{"main.cpp", "#define SIZE 1\n#include \"a.h\"\nint main() { return run(); }"},
                          {"a.h", "#pragma once\nconst int kSize = SIZE;\nint run();"},
                          {"a.cpp", "#define SIZE 2\n#include \"a.h\"\nint run() { return kSize; }"}}),
              HasSubstr("a.h:2: in one file, another file's macros"));
}

TEST_F(BundleProgram, RefusesToMergeCopiesOfAStaticVariable) {
  EXPECT_THAT(getRefusal({{"main.cpp", "#include \"a.h\"\nint main() { run(); return counter; }"},
                          {"a.h", "#pragma once\nstatic int counter;\nvoid run();"},
                          {"a.cpp", "#include \"a.h\"\nvoid run() { ++counter; }"}}),
              AllOf(HasSubstr("a.cpp:2: "), HasSubstr("counter is a separate variable")));
}

TEST_F(BundleProgram, RefusesAProgramThatDoesNotBuild) {
  EXPECT_THAT(getRefusal({{"main.cpp", "\nint main() { return missing; }"}}), HasSubstr("main.cpp:2:"));
  EXPECT_THAT(getRefusal({{"main.cpp", "int missing();\nint main() { return missing(); }"}}),
              AllOf(HasSubstr("main.cpp:2"), HasSubstr("undefined reference")));
}

TEST_F(BundleProgram, NamesTheMissingCompiler) {
  const auto bundleWithoutCompiler = [&] {
    setenv("SERVER_CXX", (directory_ / "missing").c_str(), 1);
    bundleFiles({{"main.cpp", "int main() {}"}});
  };
  const char* const previous = std::getenv("SERVER_CXX");
  const std::string compiler = previous != nullptr ? previous : "";
  EXPECT_THAT(bundleWithoutCompiler, testing::ThrowsMessage<std::runtime_error>(HasSubstr("needs g++")));
  setenv("SERVER_CXX", compiler.c_str(), 1);
}

TEST(VerifyMinification, IgnoresNamesButNotCodeOrData) {
  const auto compileText = [](const std::string& text) {
    return std::make_unique<CompiledUnit>(preprocessText(text));
  };
  const auto original =
      compileText("int table[] = {1, 2}; int first() { return table[0]; } int main() { return first(); }");
  EXPECT_NO_THROW(verifyMinification(
      *original, *compileText("int a[]={1,2};int b(){return a[0];}int main(){return b();}")));
  for (const char* text : {"int a[]={1,3};int b(){return a[0];}int main(){return b();}",
                           "int a[]={1,2};int b(){return a[1];}int main(){return b();}"})
    EXPECT_THROW(verifyMinification(*original, *compileText(text)), SourceError) << text;
}

}  // namespace
}  // namespace turf
