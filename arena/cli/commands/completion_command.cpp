#include <fmt/format.h>

#include "arena/cli/commands/commands.hpp"

namespace turf {
namespace {

std::string formatBashCases(const std::string& name, const Options& options) {
  std::string cases;
  std::string defaultCompletions = "--help";
  for (const Option& option : options.getOptions()) {
    const std::string choices = fmt::to_string(fmt::join(option.choices, " "));
    if (option.name.empty()) {
      if (!choices.empty()) defaultCompletions += " " + choices;
      continue;
    }
    defaultCompletions += " --" + option.name;
    if (option.placeholder.empty()) continue;
    cases += fmt::format("    {}:--{}) words='{}' ;;\n", name, option.name, choices);
  }
  return cases + fmt::format("    {}:*) words='{}' ;;\n", name, defaultCompletions);
}

std::string formatFishCompletions(const std::string& name, const Options& options) {
  std::string lines = fmt::format("complete -c turf -f -n __fish_use_subcommand -a {}\n", name);
  for (const Option& option : options.getOptions()) {
    if (option.name.empty() && option.choices.empty()) continue;
    lines += fmt::format("complete -c turf -n '__fish_seen_subcommand_from {}'", name);
    if (!option.name.empty()) lines += " -l " + option.name + (option.placeholder.empty() ? "" : " -r");
    if (!option.choices.empty()) lines += fmt::format(" -f -a '{}'", fmt::join(option.choices, " "));
    lines += '\n';
  }
  return lines;
}

class CompletionCommand : public Subcommand {
  void declareOptions(Options& options) override {
    options.setDescription("Print a shell completion script for turf");
    options.addPositional("SHELL", shell_, "the target shell").setChoices({"bash", "zsh", "fish"});
    options.addExample("source <(turf completion bash)");
    options.addExample("turf completion fish > ~/.config/fish/completions/turf.fish");
  }

  int run() override {
    std::vector<std::string> names;
    std::string body;
    for (const CommandRegistry::Entry& entry : createCommandRegistry().commands) {
      Options options;
      const std::unique_ptr<Subcommand> command = entry.createCommand();
      command->declareOptions(options);
      names.push_back(entry.name);
      body += shell_ == "fish" ? formatFishCompletions(entry.name, options)
                               : formatBashCases(entry.name, options);
    }
    if (shell_ == "fish") {
      fmt::print("{}", body);
      return kExitSuccess;
    }
    if (shell_ == "zsh") fmt::print("autoload -U +X bashcompinit && bashcompinit\n");
    fmt::print(R"sh(_turf() {{
  local typed=${{COMP_WORDS[COMP_CWORD]}} words=
  case ${{COMP_WORDS[1]}}:${{COMP_WORDS[COMP_CWORD-1]}} in
{}  esac
  if [[ $COMP_CWORD -eq 1 ]]; then
    words='{}'
  elif [[ $words == --help* && $typed != -* ]]; then
    words=$(printf '%s\n' $words | grep -v '^--')
  fi
  COMPREPLY=($(compgen -W "$words" -- "$typed"))
}}
complete -o default -F _turf turf
)sh",
               body, fmt::join(names, " "));
    return kExitSuccess;
  }

  std::string shell_;
};

}  // namespace

std::unique_ptr<Subcommand> createCompletionCommand() { return std::make_unique<CompletionCommand>(); }

}  // namespace turf
