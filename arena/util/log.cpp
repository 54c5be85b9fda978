#include "arena/util/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include "arena/util/progress.hpp"

namespace turf {
namespace {

void writeLogMessage(spdlog::level::level_enum level, const std::string& message) {
  static spdlog::logger logger = [] {
    spdlog::logger stderrLogger("turf", std::make_shared<spdlog::sinks::stderr_color_sink_mt>());
    stderrLogger.set_pattern("%^%l%$: %v");
    return stderrLogger;
  }();
  eraseProgressBar();
  logger.log(level, spdlog::string_view_t(message));
}

}  // namespace

void logInfo(const std::string& message) { writeLogMessage(spdlog::level::info, message); }
void logWarning(const std::string& message) { writeLogMessage(spdlog::level::warn, message); }

}  // namespace turf
