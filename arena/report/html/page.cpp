#include "arena/report/html/page.hpp"

#include <fmt/core.h>
#include <openssl/evp.h>
#include <zlib.h>

#include <filesystem>
#include <stdexcept>

#include "arena/util/embedded.hpp"

namespace turf {
namespace {

// Higher zlib levels are several times slower and reduce the size by only a few percent.
constexpr int kCompressionLevel = 4;

std::string_view getWebFile(const std::string& name) {
  return getEmbeddedFiles().at("arena/report/html/web/" + name);
}

std::string escapeHtml(std::string_view text) {
  std::string escaped;
  for (const char character : text) {
    const bool needsEscaping = std::string_view("<>&\"'").find(character) != std::string_view::npos;
    escaped += needsEscaping ? fmt::format("&#{};", static_cast<int>(character)) : std::string(1, character);
  }
  return escaped;
}

}  // namespace

std::string encodePageData(const Json& value) {
  const std::string text = formatJson(value);
  uLongf size = compressBound(text.size());
  std::vector<Bytef> compressed(size);
  if (compress2(compressed.data(), &size, reinterpret_cast<const Bytef*>(text.data()), text.size(),
                kCompressionLevel) != Z_OK) {
    throw std::runtime_error(fmt::format("zlib failed to compress {} bytes of page data", text.size()));
  }
  std::string encoded(EVP_ENCODE_LENGTH(size), '\0');
  encoded.resize(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(encoded.data()), compressed.data(),
                                 static_cast<int>(size)));
  return encoded;
}

std::string formatPage(const std::string& title, const std::vector<std::string>& assetNames,
                       const Json& data) {
  std::string styles(getWebFile("page.css"));
  std::string markup;
  std::string scripts = fmt::format("{}{}", getWebFile("common.js"), getWebFile("charts.js"));
  for (const std::string& assetName : assetNames) {
    const std::filesystem::path extension = std::filesystem::path(assetName).extension();
    (extension == ".css" ? styles : extension == ".js" ? scripts : markup) += getWebFile(assetName);
  }
  return fmt::format(fmt::runtime(getWebFile("page.html")), fmt::arg("title", escapeHtml(title)),
                     fmt::arg("styles", styles), fmt::arg("markup", markup),
                     fmt::arg("data", encodePageData(data)),
                     fmt::arg("license", getEmbeddedFiles().at("NOTICES")),
                     fmt::arg("library", getEmbeddedFiles().at("chart.js")), fmt::arg("scripts", scripts));
}

}  // namespace turf
