#include "test/support/board.hpp"

#include <algorithm>
#include <cctype>
#include <sstream>
#include <string>

namespace turf {

State parseBoard(std::string_view rows, int ownMatter, int opponentMatter) {
  constexpr int kHexBase = 16;
  State state;
  state.matter = {ownMatter, opponentMatter};
  std::istringstream lines{std::string(rows)};
  for (std::string line; std::getline(lines, line);) {
    std::istringstream tokens(line);
    int x = 0;
    for (std::string token; tokens >> token; ++x) {
      if (token == ".") continue;
      const int owner = token.size() > 1 ? std::tolower(token[1]) - 'a' : kNoOwner;
      state.setTile(toCell(x, state.height), std::stoi(token.substr(0, 1), nullptr, kHexBase), owner,
                    token.size() > 2 ? std::stoi(token.substr(2)) : 0,
                    token.size() > 1 && std::isupper(token[1]) != 0);
    }
    state.width = std::max(state.width, x);
    if (x > 0) ++state.height;
  }
  return state;
}

}  // namespace turf
