// Checks that every #include points down the layer order.
#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <regex>

#include "arena/util/temporary_directory.hpp"

namespace turf {
namespace {

namespace fs = std::filesystem;

// The first capture of `pattern` on each matching line of a file.
std::vector<std::string> listMatches(const fs::path& path, const std::regex& pattern) {
  std::vector<std::string> matches;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (std::smatch match; std::regex_search(line, match, pattern, std::regex_constants::match_continuous)) {
      matches.push_back(match[1]);
    }
  }
  return matches;
}

std::vector<std::string> listLayers() {
  std::vector<std::string> layers = {"engine/",      "engine/referee/", "maps/",
                                     "bot/",         "bot/analysis/",   "bot/planner/",
                                     "bot/network/", "bot/search/",     "bot/main.cpp"};
  for (const std::string& name :
       listMatches("arena/CMakeLists.txt", std::regex(R"(add_subdirectory\((\w+))"))) {
    layers.push_back("arena/" + name + "/");
  }
  return layers;
}

// `header` includes its opening quote or bracket.
bool isAllowedInclude(const std::string& path, const std::string& header) {
  static const std::vector<std::string> kLayers = listLayers();
  const auto findLayer = [](const std::string& file) {
    return std::ranges::find_last_if(kLayers,
                                     [&](const std::string& layer) { return file.starts_with(layer); })
        .begin();
  };
  const bool isSubmitted = path.starts_with("bot/") || path.starts_with("engine/");
  if (header[0] == '<')
    return !isSubmitted || header == "<immintrin.h" || header.find_first_of("./") == std::string::npos;
  const std::string included = header.substr(1);
  if (path.starts_with("bot/") && included.starts_with("maps/")) return false;
  return findLayer(path) != kLayers.end() && findLayer(included) <= findLayer(path);
}

std::vector<std::string> findLayerViolations(const fs::path& root) {
  const std::regex includePattern(R"(#include ([<"][^>"]+))");
  std::vector<std::string> violations;
  for (const char* directory : {"engine", "maps", "bot", "arena"}) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root / directory)) {
      const std::string path = entry.path().lexically_relative(root);
      if (!path.ends_with("pp") && !path.contains(".cu")) continue;
      for (const std::string& header : listMatches(entry.path(), includePattern)) {
        if (!isAllowedInclude(path, header)) violations.push_back(path + " includes " + header.substr(1));
      }
    }
  }
  return violations;
}

TEST(Layers, ProjectHasNoViolation) { EXPECT_THAT(findLayerViolations("."), testing::IsEmpty()); }

TEST(Layers, DetectsEachKindOfViolation) {
  const TemporaryDirectory root;
  const auto writeSource = [&](const std::string& path, const std::string& header) {
    fs::create_directories(fs::path(root / path).parent_path());
    std::ofstream(root / path) << "#include <vector>\n#include " << header << '\n';
  };
  writeSource("engine/a.cpp", "<fmt/core.h>");
  writeSource("maps/a.cpp", "\"engine/state.hpp\"");
  writeSource("bot/a.cpp", "\"maps/generator.hpp\"");
  writeSource("bot/planner/a.hpp", "\"bot/search/searcher.hpp\"");
  writeSource("arena/match/a.cpp", "\"arena/storage/store.hpp\"");
  writeSource("arena/storage/a.cpp", "\"arena/match/match.hpp\"");
  writeSource("arena/unlisted/a.cpp", "\"engine/state.hpp\"");
  EXPECT_THAT(findLayerViolations(root.getPath()),
              testing::UnorderedElementsAre("engine/a.cpp includes fmt/core.h",
                                            "bot/a.cpp includes maps/generator.hpp",
                                            "bot/planner/a.hpp includes bot/search/searcher.hpp",
                                            "arena/match/a.cpp includes arena/storage/store.hpp",
                                            "arena/unlisted/a.cpp includes engine/state.hpp"));
}

}  // namespace
}  // namespace turf
