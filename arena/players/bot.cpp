#include "arena/players/bot.hpp"

#include <ranges>

#include "arena/players/builtin_player.hpp"
#include "arena/players/digest.hpp"
#include "arena/players/git_version.hpp"
#include "arena/players/modification_detector.hpp"
#include "arena/players/process_player.hpp"
#include "arena/process/command_line.hpp"
#include "arena/util/named_bots.hpp"

namespace turf {
namespace {

constexpr std::string_view kGitPrefix = "git:";

// Arguments after the version are passed to turf-bot, as in "git:HEAD~1 work=50".
Bot createGitBot(const std::string& spec, const std::vector<std::string>& arguments) {
  GitBuildConfig config;
  if (arguments.size() > 1)
    config.runCommand += " " + joinShellArguments({arguments.begin() + 1, arguments.end()});
  Bot bot = buildGitVersion(config, arguments.front().substr(kGitPrefix.size()));
  bot.name = spec;
  return bot;
}

BotLookup& getBotLookup() {
  static BotLookup findBot = [](const std::string& /*spec*/) { return std::nullopt; };
  return findBot;
}

Bot resolveSpec(const std::string& spec) {
  if (spec.starts_with('@')) {
    const auto createPlayer = [bot = createBuiltinBot(spec)](const PlayerContext& context) {
      return createBuiltinPlayer(bot, context);
    };
    return {spec, spec, createPlayer, [spec] { return computeBuiltinDigest(spec); }};
  }
  const std::vector<std::string> arguments = splitCommandLine(spec);
  return spec.starts_with(kGitPrefix) ? createGitBot(spec, arguments) : createProcessBot(spec, {arguments});
}

}  // namespace

Bot createProcessBot(const std::string& spec, const ProcessCommand& command, const std::string& digestSalt) {
  if (command.arguments.empty()) {
    throw std::invalid_argument("bot command is empty; expected @NAME, git:REF or a command line");
  }
  const auto identity = std::make_shared<BotIdentity>(command, digestSalt);
  const auto createPlayer = [command, identity,
                             detector = ModificationDetector(command)](const PlayerContext& context) {
    detector.throwIfModified();
    ProcessCommand tracedCommand = command;
    tracedCommand.accessLog = identity->getAccessLog();
    return createProcessPlayer(std::move(tracedCommand), context);
  };
  return {spec, spec, createPlayer, [identity] { return identity->getDigest(); }, identity};
}

void setBotLookup(BotLookup findBot) { getBotLookup() = std::move(findBot); }

Bot resolveBot(const std::string& spec) {
  const NamedBot* named = prepareNamedBot(spec);
  if (named == nullptr) {
    const std::optional<Bot> bot = getBotLookup()(spec);
    return bot ? *bot : resolveSpec(spec);
  }
  Bot bot = named->directory.empty()
                ? resolveSpec(named->spec)
                : createProcessBot(named->spec, {splitCommandLine(named->command), named->directory});
  bot.name = named->name;
  return bot;
}

void identifyBots(const std::vector<const Bot*>& bots, const FileRecordLoader& loadRecords) {
  std::map<std::string, std::string> originsByDigest;
  // Of two copies, the later one keeps the plain digest: it is the baseline, and outlasts edits to the other.
  for (const Bot* bot : bots | std::views::reverse) {
    if (bot->identity) bot->identity->selectDigest(loadRecords, originsByDigest);
  }
}

std::vector<FileRecord> listFileRecords(const Bot& bot) {
  return bot.identity ? bot.identity->listRecords() : std::vector<FileRecord>();
}

std::vector<std::string> listBotFiles(const Bot& bot) {
  return bot.identity ? bot.identity->listFiles() : std::vector<std::string>();
}

}  // namespace turf
