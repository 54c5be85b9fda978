#include "arena/train/calibration.hpp"

#include "arena/process/cores.hpp"
#include "arena/train/cpu_backend.hpp"
#include "arena/train/trainer.hpp"

namespace turf {

OptimizerState calibrateQuantizer(const Model& model, int minSampleCount) {
  TrainingConfig config;
  config.trunkChannels = model.getArchitecture().trunkChannels;
  config.hiddenChannels = model.getArchitecture().hiddenChannels;
  config.blockCount = model.getArchitecture().blockCount;
  config.learningRate = 0;
  config.curriculumSampleCount = 0;
  Checkpoint run(config);
  run.model = model;
  run.emaModel = model;
  Trainer trainer(run, createCpuBackend(run, getAvailableCoreCount()));
  for (IterationMetrics metrics; run.sampleCount < minSampleCount;) trainer.runIteration(metrics);
  return run.optimizerState;
}

}  // namespace turf
