#include "arena/cli/commands/commands.hpp"
#include "arena/cli/dispatch.hpp"
#include "arena/storage/league_members.hpp"

int main(int argc, char** argv) {
  turf::registerLeagueMembers();
  return turf::dispatchCommand(turf::createCommandRegistry(), {argv + 1, argv + argc});
}
