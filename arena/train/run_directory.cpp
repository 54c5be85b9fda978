#include "arena/train/run_directory.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <filesystem>

#include "arena/agents/weights_file.hpp"
#include "arena/util/input_file.hpp"
#include "arena/util/output_file.hpp"

namespace turf {

RunDirectory::RunDirectory(std::string path) : path_(std::move(path)) {
  std::filesystem::create_directories(path_);
  lock_ = FileDescriptor(open(path_.c_str(), O_RDONLY | O_CLOEXEC));
  if (flock(lock_.get(), LOCK_EX | LOCK_NB) != 0)
    throw std::runtime_error("output directory " + path_ + " is locked by another run");
}

std::optional<Checkpoint> RunDirectory::loadCheckpoint() const {
  constexpr size_t kMaxCheckpointMegabytes = 512;
  checkOutputFile(getCurvePath(), FileKind::kCurve);
  if (std::filesystem::exists(getCheckpointPath())) {
    return decodeCheckpoint(readInputFile(getCheckpointPath(), kMaxCheckpointMegabytes), getCheckpointPath());
  }
  if (std::filesystem::exists(getNetworkPath())) {
    throw std::runtime_error(getNetworkPath() +
                             " exists without checkpoint.cbor, and a new run would overwrite it; "
                             "use a different --output directory, and --from to start from this network");
  }
  return std::nullopt;
}

void RunDirectory::saveCheckpoint(const Checkpoint& checkpoint) const {
  updateInputFile(getCheckpointPath(), FileKind::kCheckpoint, encodeCheckpoint(checkpoint));
  updateInputFile(getNetworkPath(), FileKind::kNetwork, serializeWeights(exportNetwork(checkpoint)));
  std::string curveText;
  for (const std::string& point : checkpoint.learningCurve) curveText += point + '\n';
  writeOutputFile(getCurvePath(), FileKind::kCurve, curveText);
}

}  // namespace turf
