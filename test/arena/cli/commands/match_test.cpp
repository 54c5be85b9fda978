#include "arena/game/game_record.hpp"
#include "test/support/cli_test_fixture.hpp"

namespace turf {
namespace {

using CommandLine = CliTest;
using MatchCommand = CliTest;
using RefereeCommand = CliTest;

TEST_F(CommandLine, ReportsUsageErrors) {
  for (const auto& [arguments, expectedError] : std::vector<std::pair<std::string, std::string>>{
           {"mtach", "did you mean match?"},
           {"match @random", "missing required argument B"},
           {"match a b c", "unexpected argument 'c'"},
           {"match a b --game 2", "did you mean --games?"},
           {"match a b --games 0", "--games: expected a value in [1, "},
           {"match a b --games 1,000", "expected a number"},
           {"match a b --seed 9223372036854775808", "out of range"},
           {"match a b --time-scale nan", "expected a number"},
           {"match a b --seed 1 --seed 2", "duplicate option --seed"},
           {"match a b --sprt 5,0", "E0 < E1"},
           {"match a b --db r.db --shard 3/2", "expected K/N with 1 <= K <= N"},
           {"match a b --map small.map --seed 1", "--map and --seed are mutually exclusive"},
           {"match a b --map small.map --league 3", "--map and --league are mutually exclusive"},
           {"match a b --alpha 0.1", "--alpha requires --sprt"},
           {"results --run 1 --anchor a", "--anchor and --run are mutually exclusive"},
           {"report --run 1 --anchor a", "--anchor and --run are mutually exclusive"},
           {"referee -p1 a -p2 b -d size=3", "size=3"},
           {"referee -p1 a -p2 b -d seed=3 --seed 4", "seed=3 conflicts"},
           {"referee -p1 a -p2 b --map-number 1", "--map-number requires --map"},
           {"match '' b", "command is empty"}}) {
    EXPECT_TRUE(failsWithError(arguments, expectedError)) << arguments;
  }
}

TEST_F(CommandLine, EveryCommandHelpHasExample) {
  const CompletedProcess run = runShell(
      "for command in $(turf --help | sed -n 's/^  \\([a-z]*\\) .*/\\1/p'); do "
      "turf $command --help | grep -q '^Examples:' && echo ok || echo $command; done | uniq");
  EXPECT_EQ(run.stdoutText, "ok\n");
}

TEST_F(CommandLine, CompletesCommandsOptionsAndChoices) {
  writeFile("try",
            "source <(turf completion bash); COMP_WORDS=(turf \"$@\"); COMP_CWORD=$#; _turf; echo "
            "\"${COMPREPLY[*]}\"");
  EXPECT_EQ(runShell("bash try leag; bash try match --ti; bash try export --format j").stdoutText,
            "league\n--time-scale\njsonl\n");
}

TEST(Json, RejectsDeepNestingButAcceptsBracketsInStrings) {
  EXPECT_THAT(
      [] { parseJson(std::string(100000, '['), "it"); },
      testing::ThrowsMessage<std::exception>(testing::HasSubstr("it exceeds the maximum JSON depth of 64")));
  EXPECT_EQ(parseJson("[\"\\\"" + std::string(100, '[') + "\"]", "it").size(), 1);
}

TEST_F(MatchCommand, ReportsResultFromFirstBotPerspective) {
  const Json result = runTurfJson("match @greedy:work=1 @greedy:work=1,seed=1 --games 39");
  const Json swappedResult = runTurfJson("match @greedy:work=1,seed=1 @greedy:work=1 --games 40 --seed 1");
  EXPECT_EQ(result["games"], 40);
  EXPECT_EQ(result["wins"], swappedResult["losses"]);
  EXPECT_NEAR(result["elo"].get<double>(), -swappedResult["elo"].get<double>(), 1e-9);
  EXPECT_DOUBLE_EQ(result["score"], (result["wins"].get<int>() + result["draws"].get<int>() / 2.0) / 40);
  std::map<std::string, int> gameCounts;
  for (const Json& row : result["breakdown"]) gameCounts[row["by"]] += row["games"].get<int>();
  EXPECT_EQ(gameCounts,
            (std::map<std::string, int>{
                {"grass", 40}, {"seat", 40}, {"start distance", 40}, {"symmetry", 40}, {"width", 40}}));
}

TEST_F(MatchCommand, InProcessBotMatchesSubprocessBot) {
  const Json inProcessResult = runTurfJson("match @planner:work=1 @greedy:work=1 -n 4");
  const Json subprocessResult =
      runTurfJson("match 'turf-bot @planner:work=1' 'turf-bot @greedy' -n 4 --time-scale 1000");
  for (const char* key : {"margin", "margin_error", "skipped_orders"})
    EXPECT_EQ(inProcessResult[key], subprocessResult[key]);
}

TEST_F(MatchCommand, ExcludesDuplicatePairsFromStatistics) {
  const std::string match = std::string("match @greedy:work=1 @random:work=1") + kSmallMatchOptions;
  const Json singlePairResult = runTurfJson(match + " -n 2");
  const Json repeatedPairResult = runTurfJson(match + " -n 400 --sprt 0,50");
  EXPECT_EQ(repeatedPairResult["repeated_pairs"], 199);
  EXPECT_EQ(repeatedPairResult["elo_error"], singlePairResult["elo_error"]);
  EXPECT_EQ(repeatedPairResult["sprt"]["result"], "undecided");
}

TEST_F(MatchCommand, PrintsCommandThatReproducesLoss) {
  const Json worstLoss =
      runTurfJson("match @random:work=1 '@greedy: work=1' -n 6 --league 1 --replays saved")["worst_maps"][0];
  ASSERT_TRUE(runShell(worstLoss["command"]).isSuccess());
  const GameRecord reproduced = readReplay(directory_ / "game.json");
  const int seat = reproduced.seats[0].name == "@random:work=1" ? 0 : 1;
  EXPECT_EQ(reproduced.seats[seat].score - reproduced.seats[1 - seat].score, worstLoss["margins"][seat]);
  runShell("cp saved/seed-" + worstLoss["seed"].get<std::string>() + "-seat-" + std::to_string(seat) +
           "-*.json saved.json");
  const GameRecord saved = readReplay(directory_ / "saved.json");
  ASSERT_EQ(saved.turns.size(), reproduced.turns.size());
  EXPECT_EQ(saved.turns.back()[0].line, reproduced.turns.back()[0].line);
}

TEST_F(MatchCommand, KeepsReplaysOfEarlierMatches) {
  const std::string match = "match @greedy:work=1 @random:work=1 -n 2 --league 1 --db r.db --replays ";
  runTurfJson(match + "saved");
  runTurfJson("match @planner:work=1 @random:work=1 -n 2 --league 1 --replays saved");
  EXPECT_EQ(runTurfJson(match + "saved")["games_played"], 0);
  EXPECT_EQ(runShell("ls saved | wc -l").stdoutText, "4\n");
  EXPECT_TRUE(failsWithError(match + "other", "--replays: other/seed-"));
}

TEST_F(MatchCommand, SeparatesBlockedMovesFromSkippedOrdersLikeHabits) {
  const std::string arguments = " @greedy:work=1 @random:work=1 -n 10 --league 1";
  const Json habits = runTurfJson("habits" + arguments);
  const Json match = runTurfJson("match" + arguments);
  EXPECT_NE(match["blocked_moves"], Json({0, 0}));
  for (const char* key : {"blocked_moves", "skipped_orders"}) EXPECT_EQ(match[key], habits[key]);
}

TEST_F(MatchCommand, PrintsEndsOfAsymmetricInterval) {
  const std::string match = "match @greedy:work=1 @random:work=1 -n 10 --league 1";
  EXPECT_THAT(runTurf(match).stdoutText, testing::HasSubstr(" to +inf) at 95%"));
  EXPECT_TRUE(runTurfJson(match).at("elo_upper").is_null());
}

TEST_F(RefereeCommand, WritesBrutaltesterFormat) {
  writeBot("bot", "echo thinking >&2; [ $turn = 2 ] && echo oops || echo WAIT");
  writeFile("log.json", "");
  const CompletedProcess run = runTurf(
      "referee -p1 @greedy:work=1 -p2 'sh bot' -d seed=-9223372036854775808 -l log.json --time-scale 1000");
  EXPECT_EQ(run.stderrText, "");
  const Json log = readJsonFile(directory_ / "log.json");
  EXPECT_EQ(run.stdoutText, log["scores"]["0"].dump() + "\n-1\nseed=-9223372036854775808\n");
  EXPECT_EQ(log["outputs"]["1"], Json({nullptr, nullptr, "WAIT\n", nullptr, "oops\n"}));
  EXPECT_EQ(log["errors"]["1"][2], "thinking\n");
  EXPECT_TRUE(log.at("failCause").is_null());
  EXPECT_EQ(readReplay(directory_ / "log.json").seats[1].forfeitReason, ForfeitReason::kInvalidResponse);
  EXPECT_THAT(runTurf("referee -p1 @random -p2 @random -seed -3").stdoutText,
              testing::HasSubstr("seed=-3\n"));
  EXPECT_TRUE(runTurf("referee -p1 false -p2 @random -s -d seed=3").isSuccess());
  EXPECT_TRUE(fileExists("game.html"));
}

TEST_F(RefereeCommand, WritesPsyleagueAndCgarenaFormats) {
  writeBot(
      "bot", "echo WAIT",
      "printf '[PDATA][-1] early = 1\\n[PDATA] rate = 0.5\\n[TDATA] kind = 7\\n[PDATA][3] eval = 2\\n' >&2");
  const std::string game = "referee -p1 'sh bot' -p2 'sh bot' --map small.map --time-scale 1000 --format ";
  const Json psyleague = parseJson(runTurf(game + "psyleague").stdoutText, "it");
  EXPECT_EQ(psyleague["ranks"], Json({0, 0}));
  EXPECT_EQ(psyleague["errors"], Json({0, 0}));
  EXPECT_EQ(psyleague["player_data"][1]["rate"], "0.5");
  EXPECT_EQ(psyleague["test_data"]["kind"], 7);
  const std::string cgarena = runTurf(game + "cgarena").stdoutText;
  EXPECT_THAT(cgarena, testing::HasSubstr(R"({"name":"eval","player":1,"turn":3,"value":"2"})"));
  EXPECT_THAT(cgarena, testing::HasSubstr(R"({"name":"width","player":null,"turn":null,"value":"6"})"));
  EXPECT_THAT(cgarena, testing::HasSubstr(R"({"name":"early","player":0,"turn":null,"value":"1"})"));
  EXPECT_EQ(cgarena.find("kind"), cgarena.rfind("kind"));
  EXPECT_THAT(runTurf("referee -p1 false -p2 @random --format cgarena").stdoutText,
              testing::HasSubstr(R"("errors":[1,0],"ranks":[1,0])"));
}

TEST_F(RefereeCommand, RejectsModifiedReplay) {
  runTurf("referee -p1 @greedy -p2 @random --map small.map --replay game.json");
  Json replay = readJsonFile(directory_ / "game.json");
  replay["seats"][0]["score"] = 99;
  EXPECT_THAT([&] { parseReplay(replay, "it"); },
              testing::ThrowsMessage<std::exception>(testing::HasSubstr("score mismatch")));
  replay["version"] = 2;
  EXPECT_THAT([&] { parseReplay(replay, "it"); },
              testing::ThrowsMessage<std::exception>(testing::HasSubstr("version 2")));
}

}  // namespace
}  // namespace turf
