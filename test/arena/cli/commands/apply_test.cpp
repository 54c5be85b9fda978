#include <gmock/gmock.h>

#include <boost/algorithm/string/replace.hpp>

#include "arena/tune/defaults.hpp"
#include "arena/tune/tunable_bot.hpp"
#include "test/support/cli_test_fixture.hpp"

namespace turf {
namespace {

const ParameterInfo kGreedParameter{"greed", ParameterType::kFloat, 0.5, 0, 4, "", ""};

// In each source, VALUE marks the only text that may change.
TEST(ReplaceDefault, RewritesOnlyTheDefault) {
  for (const auto& [path, pattern] : std::vector<std::pair<std::string, std::string>>{
           {"a.inc", R"(TURF_PARAMETER(float, other, "greed", VALUE, 0, 4, "greed = 0.5"))"},
           {"a.cpp",
            "\xEF\xBB\xBF"
            "float greed = VALUEf, greedy = 0.5; // greed = 0.5\r\n"},
           {"a.cpp",
            "/*\ngreed = 0.5\n*/ auto s = R\"(\n\"greed = 0.5;\n)\"; char c = '\"'; float greed{VALUE};"},
           {"a.cpp", "#if 0\nfloat greed = 0.5;\n#endif\n#define greed (VALUE) // greed = 0.5"},
           {"a.cpp", "void f() { double greed = 0.5; }\ndouble greed = VALUE;\nvoid g() { p->greed = 0.5; }"},
           {"A.java", "class A {\n  static double greed = VALUE;\n  void f() { greed = parse(); }\n}"},
           {"a.py",
            "'''\ngreed = 0.5\n'''\ngreed: float = VALUE  # greed = 0.5\nif greed == 0.5: greed = 0.5"},
           {"a.py", "greed = VALUE\nx = f(greed=0.5) // 2\nif x > greed: best = 0.5\nother.greed = 0.5"},
           {"a.py", "def search(depth=1, greed=VALUE):\n  print('greed = 0.5')"},
           {"a.go", "const s = `\ngreed := 0.5\\`\nfunc main() {\n\tgreed := VALUE\n}"},
           {"a.go", "var greed float64 = VALUE"},
           {"a.rs", "fn f<'a>() {} /* /* */ greed = 0.5; */ const greed: f32 = VALUE_f32;"},
           {"a.js", "const $greed = 0.5, greed = VALUE\nconst f = greed => 0.5"},
           {"bot", "#!/bin/sh\n# greed=0.5\ngreed=VALUE\necho \"greed=0.5\""}}) {
    std::string source = boost::replace_all_copy(pattern, "VALUE", "0.5");
    EXPECT_NO_THROW(EXPECT_EQ(replaceDefault(source, kGreedParameter, 2, path), 0.5));
    EXPECT_EQ(source, boost::replace_all_copy(pattern, "VALUE", "2.0"));
  }
}

TEST(ReplaceDefault, RefusesWhatIsNotCertainlyTheDefault) {
  for (const auto& [path, original, message] : std::vector<std::array<std::string, 3>>{
           {"a.cpp", "// greed = 0.5\nbool b = greed == 0.5;", "found none"},
           {"a.cpp", "for (float greed = 0.5; greed < 1; ++greed) {}", "found none"},
           {"a.cpp", "float greed = 0.5;\nfloat greed = 1;", "on lines 1, 2"},
           {"a.cpp", "void f() { float greed = 0.5; }\nint main() { { float greed = 1; } }", "found 2"},
           {"a.cpp", "float greed = 0.5 * scale;", "line 1 is not"},
           {"a.cpp", "float greed = 0.5\n  * scale;", "line 1 is not"},
           {"a.cpp", "float greed = 0x10;", "line 1 is not"},
           {"a.cpp", "float greed = read();\nvoid f() { greed = 0.5; }", "line 1 is not"},
           {"a.cpp", "int greed = 1;", "cannot hold 2.5"},
           {"a.py", "other, greed = 0.5, 1", "line 1 is not"},
           {"a.py", "other = greed = 0.5", "line 1 is not"},
           {"a.py", "if fast: greed = 0.5", "line 1 is not"}}) {
    std::string source = original;
    EXPECT_THAT([&] { replaceDefault(source, kGreedParameter, 2.5, path); },
                testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr(message)))
        << original;
    EXPECT_EQ(source, original);
  }
}

TEST(ReplaceDefault, FindsEveryBuiltinParameter) {
  const TunableBot tunable("@planner", {"*"});
  for (const ParameterInfo& parameter : tunable.getParameters()) {
    std::string source = readFile(parameter.file);
    EXPECT_FLOAT_EQ(replaceDefault(source, parameter, parameter.maximum), parameter.defaultValue)
        << parameter.name;
  }
}

TEST_F(CliTest, ApplyChangesAllParametersOrNoneAndPrintsTheDiff) {
  writeScriptedBot("bot", "0");
  runTurf(std::string("tune 'sh bot {a} {b}' -p a=2,2,3 -p b=2,2,3 -n 2 --confirm 2") + kSmallMatchOptions);
  writeFile("bot.py", "a = 9\n# b = 2\n");
  EXPECT_TRUE(failsWithError("apply --source bot.py --force", "bot.py: parameter b"));
  EXPECT_EQ(readFile("bot.py"), "a = 9\n# b = 2\n");

  writeFile("bot.py", "\xEF\xBB\xBF# a = 2\r\na = 9\r\nb = 2");
  EXPECT_EQ(runTurf("apply --source bot.py").exitStatus.code, 1);
  EXPECT_THAT(runTurf("apply --source bot.py --force").stdoutText,
              testing::HasSubstr("--- bot.py\n+++ bot.py\n@@ -2 +2 @@\n-a = 9\n+a = 2\n"));
  EXPECT_EQ(readFile("bot.py"), "\xEF\xBB\xBF# a = 2\r\na = 2\r\nb = 2");
}

}  // namespace
}  // namespace turf
