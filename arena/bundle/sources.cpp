#include "arena/bundle/sources.hpp"

#include <filesystem>
#include <stdexcept>

#include "arena/bundle/tokens.hpp"
#include "arena/util/embedded.hpp"
#include "arena/util/input_file.hpp"

namespace turf {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxSourceMegabytes = 16;

bool isCheckout(const fs::path& directory) {
  std::error_code ignoredError;
  return fs::exists(directory / "bot/main.cpp", ignoredError) &&
         fs::exists(directory / "engine/state.hpp", ignoredError);
}

}  // namespace

Sources readSources(const std::string& checkout) {
  if (!isCheckout(checkout)) {
    throw std::runtime_error(checkout +
                             " is not a checkout of turf: expected bot/main.cpp and engine/state.hpp in it");
  }
  Sources sources;
  for (const char* subdirectory : {"bot", "engine"}) {
    for (const fs::directory_entry& entry :
         fs::recursive_directory_iterator(fs::path(checkout) / subdirectory)) {
      if (!entry.is_regular_file() ||
          !matchesAny(entry.path().extension().native(), {".cpp", ".hpp", ".inc", ".h"}))
        continue;
      sources[entry.path().lexically_relative(checkout)] = readInputFile(entry.path(), kMaxSourceMegabytes);
    }
  }
  return sources;
}

Sources getEmbeddedSources() { return {getEmbeddedFiles().begin(), getEmbeddedFiles().end()}; }

std::optional<std::string> findCheckout() {
  for (fs::path directory = fs::current_path(); directory != directory.root_path();
       directory = directory.parent_path()) {
    if (isCheckout(directory)) return directory;
  }
  std::error_code ignoredError;
  const bool isInBuildDirectory =
      fs::equivalent(fs::read_symlink("/proc/self/exe").parent_path(), getBuildDirectory(), ignoredError);
  if (isInBuildDirectory && isCheckout(getSourceDirectory())) return getSourceDirectory();
  return std::nullopt;
}

}  // namespace turf
