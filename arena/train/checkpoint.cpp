#include "arena/train/checkpoint.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "arena/agents/weights_file.hpp"
#include "arena/train/quantizer.hpp"
#include "arena/util/json.hpp"

namespace turf {
namespace {

constexpr int kCheckpointVersion = 3;
// It has no "checksum", "initial_network", "teacher" or "gpu".
constexpr int kOldestCheckpointVersion = 2;
constexpr const char* kCheckpointFormat = "turf-checkpoint";

Json packFloats(const std::vector<float>& values) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(values.data());
  return Json::binary({bytes, bytes + values.size() * sizeof(float)});
}

void unpackFloats(const Json& document, const char* key, std::vector<float>& values) {
  const auto& bytes = document.at(key).get_binary();
  if (bytes.size() != values.size() * sizeof(float)) {
    throw std::runtime_error(fmt::format("field \"{}\" has {} bytes, expected {} for the stored architecture",
                                         key, bytes.size(), values.size() * sizeof(float)));
  }
  std::memcpy(values.data(), bytes.data(), bytes.size());
}

// The CRC-32 of the document's encoding, which is deterministic.
uint32_t computeDocumentChecksum(const Json& document) { return computeCrc32(Json::to_cbor(document)); }

// The CBOR parser is recursive, so a SAX pass first rejects nesting deeper than kMaxJsonDepth.
class DepthGuard : public nlohmann::detail::json_sax_acceptor<Json> {
 public:
  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method)
  bool start_object(size_t /*size*/) { return ++depth_ <= kMaxJsonDepth; }
  bool start_array(size_t /*size*/) { return ++depth_ <= kMaxJsonDepth; }
  bool end_object() { return --depth_ >= 0; }
  bool end_array() { return --depth_ >= 0; }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)

 private:
  int depth_ = 0;
};

Checkpoint parseCheckpoint(Json document) {
  if (!document.is_object() || document.value("format", "") != kCheckpointFormat) {
    throw std::runtime_error(fmt::format(R"(expected an object with "format": "{}")", kCheckpointFormat));
  }
  const auto version = document.at("version").get<double>();
  if (version < kOldestCheckpointVersion || version > kCheckpointVersion) {
    throw std::runtime_error(fmt::format("version is {}, expected {} ({})", version, kCheckpointVersion,
                                         version > kCheckpointVersion
                                             ? "written by a newer turf"
                                             : "its network has different input features"));
  }
  if (version != kOldestCheckpointVersion || document.contains("checksum")) {
    const Json checksum = document["checksum"];
    document.erase("checksum");
    if (checksum != computeDocumentChecksum(document)) {
      throw std::runtime_error("it is damaged: its checksum does not match its contents");
    }
  }
  TrainingConfig config;
  forEachParameter(config, [&](const char* name, auto& value, double minimum, double maximum,
                               const char* /*description*/) {
    value = document.at("recipe").value(name, value);
    if (static_cast<float>(value) < static_cast<float>(minimum) || value > maximum) {
      throw std::runtime_error(
          fmt::format("hyperparameter \"{}\" is {}, expected {} to {}", name, value, minimum, maximum));
    }
  });
  Checkpoint checkpoint(config);
  document.at("target").get_to(checkpoint.targetBot);
  if (document.contains("initial_network"))
    checkpoint.initialNetworkChecksum = document["initial_network"].get<uint32_t>();
  if (document.contains("teacher")) {
    checkpoint.teacher = document["teacher"].get_binary();
    validateWeights(checkpoint.teacher);
  }
  checkpoint.isOnGpu = document.value("gpu", false);
  document.at("rounds").get_to(checkpoint.iterationCount);
  document.at("samples").get_to(checkpoint.sampleCount);
  document.at("seconds").get_to(checkpoint.elapsedSeconds);
  document.at("steps").get_to(checkpoint.optimizerState.stepCount);
  document.at("curve").get_to(checkpoint.learningCurve);
  unpackFloats(document, "model", checkpoint.model.getParameters());
  unpackFloats(document, "average", checkpoint.emaModel.getParameters());
  unpackFloats(document, "optimiser", checkpoint.optimizerState.values);
  if (!checkpoint.isFinite()) throw std::runtime_error("it is damaged: a parameter is not a finite number");
  for (const Json& network : document.at("past")) {
    validateWeights(network.get_binary());
    checkpoint.opponentPool.push_back(network.get_binary());
  }
  return checkpoint;
}

Model createInitialModel(const TrainingConfig& config) {
  Random random(config.seed);
  return Model::initializeRandom(config.getArchitecture(), random);
}

}  // namespace

Checkpoint::Checkpoint(const TrainingConfig& initialConfig)
    : config(initialConfig), model(createInitialModel(initialConfig)), emaModel(model) {
  optimizerState.values.resize(getOptimizerStateSize(model.getArchitecture()));
}

bool Checkpoint::isFinite() const {
  return std::ranges::all_of(
      std::array{&model.getParameters(), &emaModel.getParameters(), &optimizerState.values},
      [](const std::vector<float>* values) {
        return std::ranges::all_of(*values, [](float value) { return std::isfinite(value); });
      });
}

WeightBytes exportNetwork(const Checkpoint& checkpoint) {
  return quantize(checkpoint.emaModel, checkpoint.optimizerState,
                  (1 << (checkpoint.config.weightBitCount - 1)) - 1);
}

std::string encodeCheckpoint(const Checkpoint& checkpoint) {
  Json document = {{"format", kCheckpointFormat},
                   {"version", kCheckpointVersion},
                   {"target", checkpoint.targetBot},
                   {"rounds", checkpoint.iterationCount},
                   {"samples", checkpoint.sampleCount},
                   {"seconds", checkpoint.elapsedSeconds},
                   {"steps", checkpoint.optimizerState.stepCount},
                   {"curve", checkpoint.learningCurve},
                   {"model", packFloats(checkpoint.model.getParameters())},
                   {"average", packFloats(checkpoint.emaModel.getParameters())},
                   {"optimiser", packFloats(checkpoint.optimizerState.values)},
                   {"past", Json::array()}};
  TrainingConfig config = checkpoint.config;
  forEachParameter(config,
                   [&](const char* name, auto value, auto&&...) { document["recipe"][name] = value; });
  for (const WeightBytes& network : checkpoint.opponentPool)
    document["past"].push_back(Json::binary(network));
  if (checkpoint.initialNetworkChecksum) document["initial_network"] = *checkpoint.initialNetworkChecksum;
  if (!checkpoint.teacher.empty()) document["teacher"] = Json::binary(checkpoint.teacher);
  document["gpu"] = checkpoint.isOnGpu;
  document["checksum"] = computeDocumentChecksum(document);
  std::string bytes;
  Json::to_cbor(document, bytes);
  return bytes;
}

Checkpoint decodeCheckpoint(const std::string& bytes, const std::string& source) {
  try {
    DepthGuard guard;
    if (!Json::sax_parse(bytes, &guard, Json::input_format_t::cbor)) {
      throw std::runtime_error(
          fmt::format("truncated or invalid CBOR, or nesting deeper than {}", kMaxJsonDepth));
    }
    return parseCheckpoint(Json::from_cbor(bytes));
  } catch (const std::exception& error) {
    throw std::runtime_error(source + ": cannot read checkpoint: " + error.what());
  }
}

}  // namespace turf
