#include "arena/bundle/bundle.hpp"

#include "arena/bundle/assemble.hpp"
#include "arena/bundle/shorten.hpp"

namespace turf {
namespace {

// The server compiles with no -O. Only before every include do these reach the library's templates too.
constexpr std::string_view kPragmas =
    "#pragma GCC optimize(\"O3,inline,omit-frame-pointer,fp-contract=off\")\n"
    "#pragma GCC target(\"avx2,bmi,bmi2,popcnt\")\n";

std::string includesOf(const Assembly& assembly, Stage stage) {
  const bool allAtOnce = stage == Stage::kAbbreviated;
  std::string lines = allAtOnce ? "#include<bits/stdc++.h>\n" : "";
  for (const std::string& header : assembly.systemHeaders) {
    if (allAtOnce && header.find('.') == std::string::npos) continue;
    lines += (stage >= Stage::kCompact ? "#include" : "#include ") + header + '\n';
  }
  return lines;
}

std::string textOf(const Assembly& assembly, Stage stage, size_t wantedSize) {
  Layout layout = Layout::kNone;
  if (stage == Stage::kReadable) layout = Layout::kAsWritten;
  if (stage == Stage::kUncommented) layout = Layout::kNoComments;
  const auto fileOf = [&](const Tokens& code) {
    return std::string(kPragmas) + includesOf(assembly, stage) + formatTokens(code, layout);
  };
  Tokens code = assembly.code;
  if (stage >= Stage::kPruned) {
    simplify(code);
    prune(code);
  }
  if (stage >= Stage::kRenamed)
    shortenNames(code, stage == Stage::kRenamed ? Alphabet::kAscii : Alphabet::kUnicode);
  if (stage >= Stage::kAbbreviated)
    abbreviate(code, [&](const Tokens& soFar) { return utf16Length(fileOf(soFar)) <= wantedSize; });
  return fileOf(code);
}

}  // namespace

const std::vector<std::string>& stageNames() {
  static const std::vector<std::string> names = {"readable", "uncommented", "compact",    "pruned",
                                                 "renamed",  "lettered",    "abbreviated"};
  return names;
}

Bundle makeBundle(const Sources& sources, int limit, Stage earliest) {
  const Assembly assembly = assemble(sources);
  for (Stage stage = earliest;; stage = static_cast<Stage>(static_cast<int>(stage) + 1)) {
    std::string text = textOf(assembly, stage, earliest == Stage::kAbbreviated ? 0 : limit);
    const int size = static_cast<int>(utf16Length(text));
    if (size <= limit || stage == Stage::kAbbreviated) return {std::move(text), stage, size};
  }
}

}  // namespace turf
