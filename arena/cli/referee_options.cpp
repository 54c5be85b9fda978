#include "arena/cli/referee_options.hpp"

#include <fmt/core.h>

#include "arena/game/external/external_runner.hpp"
#include "arena/game/external/referee_identity.hpp"
#include "arena/players/bot_probe.hpp"
#include "arena/storage/bot_files.hpp"

namespace turf {

void RefereeOptions::declareOptions(Options& options) {
  constexpr double kMinTimeoutSeconds = 0.01;
  constexpr double kMaxTimeoutSeconds = 1e6;
  options.addOption(
      "referee", commandLine, "CMD",
      "another contest's referee; turf appends -p1 BOT ... -d seed=N -l FILE, unless CMD has the "
      "placeholders {seed}, {p1} to {p4}, {players} or {log}");
  options.addOption("players", settings.seatCount, "N", "players in each game of --referee")
      .setRange(kMinSeatCount, kMaxSeatCount);
  options
      .addOption(
          "protocol", protocolName, "NAME",
          "how --referee plays: it starts the bots from its arguments, or turf relays lines on ### commands")
      .setChoices({"auto", "arguments", "relay"});
  options
      .addOption("game-timeout", settings.gameTimeoutSeconds, "SECONDS",
                 "stop with an error if a game of --referee takes longer")
      .setRange(kMinTimeoutSeconds, kMaxTimeoutSeconds);
  options.addFlag("unseeded", settings.isUnseeded, "accept a --referee that chooses its own seeds");
  for (const char* name : {"players", "protocol", "game-timeout", "unseeded"})
    options.addRequirement(name, {"referee"});
  options.addOverride("referee", {"map", "league", "time-scale", "memory"},
                      "it applies only to the built-in referee; put the referee's own options in CMD");
}

void RefereeOptions::configureMatch(MatchConfig& config, const std::string& resultsFile) const {
  if (!commandLine) return;
  setProbeMode(ProbeMode::kStartup);
  ExternalRefereeConfig referee = settings;
  referee.commandLine = *commandLine;
  referee.protocol = protocolName == "relay"       ? RefereeProtocol::kRelay
                     : protocolName == "arguments" ? RefereeProtocol::kArguments
                                                   : RefereeProtocol::kAuto;
  const auto loadRecords = [&](const std::string& digest) {
    if (!std::filesystem::exists(resultsFile)) return std::vector<FileRecord>();
    return loadFileRecords(Store(resultsFile, Store::OpenMode::kCreateIfMissing), digest);
  };
  const std::string digest =
      computeRefereeDigest(RefereeCommand(referee.commandLine, referee.seatCount).getTemplate(),
                           fmt::format("{} {}", referee.seatCount, referee.isUnseeded), loadRecords);
  // This runs on a worker thread, and so needs its own connection.
  const FileRecordWriter writeRecords = [resultsFile, digest](const std::vector<FileRecord>& records) {
    Store store(resultsFile, Store::OpenMode::kCreateIfMissing);
    Transaction transaction(store.getDatabase());
    insertFileRecords(store, digest, records);
    transaction.commitChanges();
  };
  config.gameConfig.referee = {referee.commandLine, digest, referee.seatCount};
  config.createRunner = createExternalRunnerFactory(referee, resultsFile.empty() ? nullptr : writeRecords);
}

}  // namespace turf
