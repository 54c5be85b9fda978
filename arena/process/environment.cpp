#include "arena/process/environment.hpp"

#include <fnmatch.h>
#include <unistd.h>

#include <algorithm>
#include <array>

namespace turf {
namespace {

bool isSessionVariable(const std::string& name) {
  // clang-format off
  constexpr std::array kPatterns = {
      "_", "PWD", "OLDPWD", "SHLVL", "USER", "LOGNAME", "HOSTNAME", "LANG", "LANGUAGE", "LC_*", "TMPDIR",
      "TERM", "TERM_*", "COLORTERM", "COLUMNS", "LINES", "LS_COLORS", "DISPLAY", "WINDOWID", "STY", "TMUX*",
      "GPG_TTY", "SSH_*", "XDG_SESSION_*", "DBUS_*", "GNOME_*", "KONSOLE_*", "VSCODE_*", "WT_*", "WSL_*",
      "INVOCATION_ID", "JOURNAL_STREAM", "SLURM*", "PARALLEL*", "GITHUB_*", "RUNNER_*", "ACTIONS_*", "CI_*"};
  // clang-format on
  return std::ranges::any_of(kPatterns,
                             [&](const char* pattern) { return fnmatch(pattern, name.c_str(), 0) == 0; });
}

}  // namespace

std::map<std::string, std::string> getSignificantEnvironment() {
  std::map<std::string, std::string> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string assignment = *entry;
    const size_t equalsIndex = assignment.find('=');
    const std::string name = assignment.substr(0, equalsIndex);
    if (!isSessionVariable(name)) variables.emplace(name, assignment.substr(equalsIndex + 1));
  }
  return variables;
}

}  // namespace turf
