#include <algorithm>
#include <array>
#include <ranges>

#include "arena/bundle/minify.hpp"

namespace turf {
namespace {

struct AliasedType {
  std::string_view spelling;  // of a template, up to its '<'
  std::string_view templateHead = {};
  std::string_view templateArguments = {};
};

constexpr std::array<AliasedType, 11> kAliasedTypes = {{
    {"int"},
    {"float"},
    {"bool"},
    {"void"},
    {"uint8_t"},
    {"int16_t"},
    {"uint32_t"},
    {"uint64_t"},
    {"__m256i"},
    {"std::vector<", "template<class Element>", "Element>"},
    {"std::array<", "template<class Element,std::size_t Length>", "Element,Length>"},
}};

// With fewer uses, the declaration of an alias can cost more than it saves.
constexpr size_t kMinUseCount = 16;

// Returns the indices in [begin, end) at which `pattern` is a whole type name.
std::vector<size_t> findUses(const Tokens& code, size_t begin, size_t end, const Tokens& pattern) {
  std::vector<size_t> indices;
  for (size_t index = begin; index < end; ++index) {
    const auto isModifier = [&](size_t neighbor) {
      return matchesAny(getTextAt(code, neighbor), {"signed", "unsigned", "short", "long"});
    };
    if (std::ranges::equal(code | std::views::drop(index) | std::views::take(pattern.size()), pattern, {},
                           &Token::text, &Token::text) &&
        !code[index].isStringified && !isQualified(code, index) && !isModifier(index - 1) &&
        !isModifier(index + 1)) {
      indices.push_back(index);
    }
  }
  return indices;
}

}  // namespace

void aliasFrequentTypes(Tokens& code) {
  const Tokens opening = tokenize("namespace turf{namespace{");
  const auto match = std::ranges::search(code, opening, {}, &Token::text, &Token::text);
  if (match.empty()) return;
  const auto begin = static_cast<size_t>(match.end() - code.begin());
  const size_t end = skipGroup(code, begin - 1);

  std::string declarations;
  for (const auto& [typeIndex, type] : std::views::enumerate(kAliasedTypes)) {
    const Tokens pattern = tokenize(type.spelling);
    const std::vector<size_t> uses = findUses(code, begin, end, pattern);
    if (uses.size() < kMinUseCount) continue;
    const std::string alias = "BundleAlias" + std::to_string(typeIndex);
    const size_t nameLength = pattern.size() - (type.templateHead.empty() ? 0 : 1);
    for (const size_t index : uses) {
      code[index].text = alias;
      markDeleted(code, index + 1, index + nameLength);
    }
    declarations.append(type.templateHead).append("using " + alias + "=").append(type.spelling);
    declarations.append(type.templateArguments).append(";");
  }
  code.insert_range(match.end(), tokenize(declarations));
  eraseDeleted(code);
}

}  // namespace turf
