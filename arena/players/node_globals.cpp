#include "arena/players/node_globals.hpp"

#include <fmt/core.h>

#include <boost/algorithm/string/replace.hpp>
#include <cstdlib>

namespace turf {
namespace {

// It becomes a data URL in NODE_OPTIONS, so it must not contain a double quote, backslash, '#', '?' or '%'.
// A bot's loop never yields to the event loop, so input is read synchronously, and the end of input exits.
constexpr const char* kPreloadScript = R"js(
import { readSync } from 'node:fs';
const chunk = Buffer.allocUnsafe(65536);
const newline = String.fromCharCode(10);
let pending = '';
globalThis.readline = () => {
  while (!pending.includes(newline)) {
    try {
      const byteCount = readSync(0, chunk);
      if (byteCount === 0) process.exit(0);
      pending += chunk.toString('latin1', 0, byteCount);
    } catch (error) {
      if (error.code !== 'EAGAIN') throw error;
    }
  }
  const line = pending.slice(0, pending.indexOf(newline));
  pending = pending.slice(line.length + 1);
  return line;
};
globalThis.print = (...values) => console.log(values.join(' '));
globalThis.printErr = (...values) => console.error(values.join(' '));
)js";

}  // namespace

std::string buildNodeOptions() {
  static const std::string importOption = fmt::format(
      "--import=\"data:text/javascript,{}\"", boost::replace_all_copy(std::string(kPreloadScript), "\n", ""));
  const char* userOptions = std::getenv("NODE_OPTIONS");
  return userOptions == nullptr ? importOption : fmt::format("{} {}", importOption, userOptions);
}

}  // namespace turf
