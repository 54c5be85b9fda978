// A parallel for loop with dynamic scheduling.
#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace turf {

// Each thread calls createWorker() once, then calls the worker for each index in [0, taskCount) that it
// claims.
template <class WorkerFactory>
void runParallelFor(size_t taskCount, int threadCount, WorkerFactory createWorker) {
  std::atomic<size_t> nextTaskIndex = 0;
  const auto runWorker = [&] {
    auto worker = createWorker();
    for (size_t taskIndex = nextTaskIndex++; taskIndex < taskCount; taskIndex = nextTaskIndex++)
      worker(taskIndex);
  };
  std::vector<std::future<void>> futures;
  for (size_t threadIndex = 1; threadIndex < std::min<size_t>(threadCount, taskCount); ++threadIndex)
    futures.push_back(std::async(std::launch::async, runWorker));
  runWorker();
  for (std::future<void>& future : futures) future.get();
}

}  // namespace turf
