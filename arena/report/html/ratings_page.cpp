#include "arena/report/html/ratings_page.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "arena/report/html/page.hpp"
#include "arena/report/html/sections.hpp"

namespace turf {

std::string formatRatingsPage(const Standings& standings, int refreshSeconds) {
  std::string summary = fmt::format("{} rated bots", standings.rows.size());
  if (refreshSeconds > 0) summary += fmt::format("; reloads every {} s", refreshSeconds);
  return formatPage("turf ratings", {"report.html", "report.css", "blocks.js", "ratings_page.js"},
                    {{"summary", summary},
                     {"section", toJson(buildStandingsSection(standings))},
                     {"refreshSeconds", refreshSeconds}});
}

}  // namespace turf
