#include "arena/bundle/bundle.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "arena/bundle/tokens.hpp"
#include "arena/bundle/weights_fitting.hpp"

namespace turf {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

std::string bundleSource(const std::string& main, Stage stage, Sources otherSources = {}) {
  otherSources["bot/main.cpp"] = main;
  const std::string text = makeBundle(otherSources, kServerSizeLimit, stage).text;
  return text.substr(text.find('\n', text.find("GCC target")) + 1);
}

TEST(Bundle, IncludesHeaderImplementationOnce) {
  const Sources sources = {{"bot/a.hpp", "#pragma once\n#include <array>\nint a();"},
                           {"bot/a.cpp", "#include \"bot/a.hpp\"\n#include <array>\nint a() { return 1; }"},
                           {"bot/unreached.cpp", "int b;"}};
  EXPECT_EQ(bundleSource("#include \"bot/a.hpp\"\n#include \"bot/a.hpp\"\nint c;", Stage::kCompact, sources),
            "#include<array>\nint a();int a(){return 1;}int c;\n");
}

TEST(Bundle, ResolvesConditionalsAndRemovesAsserts) {
  EXPECT_EQ(bundleSource("#ifdef TURF_AVX2\nint fast;\n#else\nint slow;\n#endif\n"
                         "#ifndef NDEBUG\n#include <thread>\n#if 1 + 1\nint local;\n#endif\n#endif\n"
                         "void f() { assert(g(1)); if (fast) assert(false); }",
                         Stage::kCompact),
            "int fast;void f(){if(fast)void();}\n");
}

TEST(Bundle, ExpandsParameterMacroToDefault) {
  EXPECT_EQ(
      bundleSource("struct P {\n#define TURF_PARAMETER(type, name, initial, least, most, meaning) \\\n"
                   "  type name = initial;\n#include \"bot/p.inc\"\n#undef TURF_PARAMETER\n};",
                   Stage::kCompact, {{"bot/p.inc", "TURF_PARAMETER(float, greed, -0.5, -1, 4, \"a, b)\")"}}),
      "struct P{float greed=-0.5;};\n");
}

TEST(Bundle, AcceptsBomAndCrlf) {
  EXPECT_EQ(bundleSource("\xEF\xBB\xBF#pragma once\r\nint a;  // one\r\nint b;\r\n", Stage::kReadable),
            bundleSource("#pragma once\nint a;  // one\nint b;\n", Stage::kReadable));
}

TEST(Bundle, RemovesUnreferencedDeclarations) {
  EXPECT_EQ(
      bundleSource("constexpr int kSpare = 1; int helper() { return kSpare; } int used(int n); "
                   "struct Spare { Spare(); }; Spare::Spare() { helper(); } int used(int n) { return n; } "
                   "int main() { return used(0); }",
                   Stage::kPruned),
      "int used(int n){return n;}int main(){return used(0);}\n");
}

TEST(Bundle, CountsUtf16UnitsAndPreservesLiterals) {
  EXPECT_EQ(getUtf16Length("aé一😀"), 5);
  const std::string literal = "u\"一 // 丁 \\\" /* assert(x) \"";
  EXPECT_THAT(bundleSource("auto weights = " + literal + ";", Stage::kRenamed), HasSubstr(literal));
}

TEST(Bundle, ReportsFileAndLineOfSourceError) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"\n#include \"bot/gone.hpp\"", "bot/a.hpp:2"},
      {"#include \"bot/a.hpp\"", "bot/a.hpp:1: includes exceed a depth of 200"},
      {"#ifdef TURF_AVX2\n", "bot/a.hpp:1"},
      {"\n/* open\n", "bot/a.hpp:2: unterminated comment"}};
  for (const auto& [header, message] : cases) {
    const Sources sources = {{"bot/main.cpp", "#include \"bot/a.hpp\"\nint main() {}"},
                             {"bot/a.hpp", header}};
    EXPECT_THAT([&] { makeVerifiedBundle(sources); }, ThrowsMessage<std::runtime_error>(HasSubstr(message)));
  }
}

TEST(Bundle, RefusesAnOverloadThatCapturesAnotherFilesCall) {
  const Sources sources = {
      {"bot/main.cpp", "#include <bot/a.hpp>\nint main() { return scale(1); }"},
      {"bot/a.hpp", "#pragma once\nint scale(double value);"},
      {"bot/a.cpp",
       "#include \"a.hpp\"\nstatic int scale(int) { return 1; }\nint scale(double) { return scale(0); }"}};
  EXPECT_THAT([&] { makeVerifiedBundle(sources); },
              ThrowsMessage<std::runtime_error>(HasSubstr("bot/main.cpp:2: ")));
}

TEST(Bundle, StopsAtFirstStageWithinLimit) {
  const Sources sources = {{"bot/main.cpp", "int main() {\n  return 0;  // success\n}"}};
  const Bundle bundle = makeBundle(sources);
  EXPECT_EQ(bundle.stage, Stage::kReadable);
  EXPECT_THAT(bundle.text, HasSubstr("// success"));
  EXPECT_EQ(makeBundle(sources, bundle.size - 1).stage, Stage::kUncommented);
}

TEST(Bundle, ReusesNamesOfLocalsAndKeepsThoseOfSystemHeaders) {
  EXPECT_EQ(bundleSource("#include <stdlib.h>\nlong first(int one) { return labs(one); }\n"
                         "int second(int labs) { return labs; } int main() { return first(1) + second(2); }",
                         Stage::kRenamed),
            "#include<stdlib.h>\nlong a(int b){return labs(b);}int b(int a){return a;}int main(){return "
            "a(1)+b(2);}\n");
}

TEST(Bundle, AliasesFrequentTypesButNotPartsOfOtherTypes) {
  std::string members;
  for (int index = 0; index < 20; ++index) members += "std::vector<int> row" + std::to_string(index) + ";";
  const std::string text = bundleSource("#include <vector>\nnamespace turf { struct Table {" + members +
                                            "unsigned int count; }; }\nint main() { turf::Table table; }",
                                        Stage::kRenamed);
  EXPECT_THAT(text,
              testing::AllOf(HasSubstr("=int;"), HasSubstr("=std::vector<"), Not(HasSubstr("<int>")),
                             testing::ContainsRegex("unsigned\\sint"), testing::ContainsRegex("int\\smain")));
}

TEST(Bundle, DefaultFileIsAsciiExceptForTheWeightsAndLeavesSpareCharacters) {
  const Bundle bundle = makeBundle(getEmbeddedSources());
  EXPECT_LE(bundle.size, kServerSizeLimit - kSpareCharacterCount);
  EXPECT_TRUE(bundle.text.starts_with("// turf, a bot for"));
  EXPECT_FALSE(bundle.text.contains("#define"));
  const std::string marker = "15 bits a character.\nu\"";
  ASSERT_TRUE(bundle.text.contains(marker));
  const size_t weightsStart = bundle.text.find(marker) + marker.size();
  std::string code = bundle.text;
  code.erase(weightsStart, code.find('"', weightsStart) - weightsStart);
  EXPECT_TRUE(std::ranges::all_of(code, [](unsigned char byte) { return byte <= INT8_MAX; }));
}

TEST(Bundle, EmbeddedSourcesMatchCheckout) {
  const Sources embedded = getEmbeddedSources();
  for (const auto& [path, text] : readSources(".")) EXPECT_TRUE(embedded.at(path) == text) << path;
}

// Constructs that token-based passes can get wrong.
constexpr const char* kEdgeCaseProgram = R"source(
#include <array>
#define PICK(a, ...) __VA_ARGS__
namespace turf {
enum Plain { kZero, kOne, };
enum class Side { kLeft, kRight };
template <class Item, class Other>
class Box final {
 public:
  Box(Item a, Other b) : first(a), items_{b, b} {}
  [[nodiscard]] int size() const { return static_cast<int>(items_.size()); }
  const Other* begin() const { return items_.data(); }
  const Other* end() const { return begin() + size(); }
  bool operator<(const Box& other) const { return first < other.first; }
  int scaled(const Side& side, int factor) const;
  Item first;
 private:
  std::array<Other, 2> items_;
};
template <class Item, class Other>
int Box<Item, Other>::scaled(const Side& side, int factor) const { return side == Side::kLeft ? factor : 0; }
int withDefault(int value = 7);
int withDefault(int value) { return value; }
namespace {
int dangling(bool a, bool b) {
  if (a) {
    for (;;) { if (b) { return 1; } else { break; } }
  } else {
    return 2;
  }
  if (a) { if (b) return 3; } else { return 4; }
  return 5;
}
__attribute__((noinline)) int move(int min, int* max) { return std::min(min, 8 / *max) - -min + +min; }
}  // namespace
}  // namespace turf
int main() {
  using namespace turf;
  static_assert(kOne == 1);
  const Box<int, int> box(1, 0xE + 1'0);
  int total = 0, two = 2;
#pragma GCC unroll 2
  for (const int item : box) { total += item; }
  const char* raw = R"x(a)" // b
)x";
  const bool right = total == 48 && box.scaled(Side::kLeft, 3) == 3 && withDefault() == 7 && raw[9] == 0 &&
    dangling(true, false) == 5 && dangling(false, true) == 2 && move(5, &two) == 14 && 0.5 + 0. == .5 &&
    PICK(std::max(total, two), 1) + PICK(std::max(total, two), 1) + PICK(std::max(total, two), 1) +
    PICK(std::max(total, two), 1) == 4 && '"' + '\'' == 73;
  return right ? 0 : 1;
}
)source";

TEST(Bundle, FinalStagePreservesEdgeCaseSemantics) {
  const Sources sources = {{"bot/main.cpp", kEdgeCaseProgram}};
  const std::string text = makeVerifiedBundle(sources, kServerSizeLimit, Stage::kRenamed).text;
  EXPECT_THAT(text, Not(HasSubstr("dangling")));
  // Equality shows that verification accepted every pass, and did not fall back to fewer.
  EXPECT_EQ(text, makeBundle(sources, kServerSizeLimit, Stage::kRenamed).text);
}

}  // namespace
}  // namespace turf
