// Builds a self-contained HTML file that needs no server or network access.
#pragma once

#include <string>
#include <vector>

#include "arena/util/json.hpp"

namespace turf {

// Serializes `value`, compresses it with zlib and encodes it as base64. The encoding also prevents HTML
// injection through strings in `value`.
std::string encodePageData(const Json& value);

// `assetNames` are file names in arena/report/html/web/. The scripts read `data` with loadPageData().
std::string formatPage(const std::string& title, const std::vector<std::string>& assetNames,
                       const Json& data);

}  // namespace turf
