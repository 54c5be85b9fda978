#include "arena/players/digest.hpp"

#include <fmt/core.h>
#include <openssl/evp.h>

#include <boost/algorithm/string/trim.hpp>
#include <filesystem>
#include <fstream>
#include <map>
#include <memory>
#include <mutex>
#include <ranges>

#include "arena/players/builtin_sources.hpp"
#include "arena/process/file_access_log.hpp"
#include "arena/util/file_descriptor.hpp"

namespace turf {
namespace {

class Sha256 {
 public:
  Sha256() { EVP_DigestInit_ex(context_.get(), EVP_sha256(), nullptr); }
  void addBytes(std::string_view bytes) { EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()); }
  std::string finalizeHex() {
    std::array<unsigned char, EVP_MAX_MD_SIZE> bytes{};
    unsigned size = 0;
    EVP_DigestFinal_ex(context_.get(), bytes.data(), &size);
    std::string text;
    for (unsigned index = 0; index < size; ++index) text += fmt::format("{:02x}", bytes[index]);
    return text;
  }

 private:
  std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context_{EVP_MD_CTX_new(), EVP_MD_CTX_free};
};

std::string hashFileContent(const std::string& path) {
  constexpr size_t kChunkBytes = 65536;
  Sha256 hash;
  std::ifstream file(path, std::ios::binary);
  for (std::array<char, kChunkBytes> chunk; file;) {
    file.read(chunk.data(), chunk.size());
    hash.addBytes({chunk.data(), static_cast<size_t>(file.gcount())});
  }
  if (!file.eof()) throwSystemError("cannot read " + path);
  return hash.finalizeHex();
}

}  // namespace

std::string computeDigest(const std::vector<std::string>& parts) {
  Sha256 hash;
  for (const std::string& part : parts) hash.addBytes(std::to_string(part.size()) + ":" + part);
  return hash.finalizeHex();
}

std::string computeFileDigest(const std::string& path) {
  static std::mutex mutex;
  static std::map<std::pair<std::string, std::string>, std::string> digestsByPathAndStamp;
  const std::scoped_lock lock(mutex);
  std::string& digest = digestsByPathAndStamp[{path, getFileStamp(path)}];
  if (digest.empty()) digest = hashFileContent(path);
  return digest;
}

std::string computeBuiltinDigest(const std::string& spec) {
  std::vector<std::string> parts = {kBuiltinSourcesDigest, spec};
  for (const auto field : std::views::split(spec, ',')) {
    const std::string setting(field.begin(), field.end());
    const std::string value = boost::trim_copy(setting.substr(setting.find('=') + 1));
    std::error_code ignoredError;
    if (std::filesystem::is_regular_file(value, ignoredError)) parts.push_back(hashFileContent(value));
  }
  return computeDigest(parts);
}

}  // namespace turf
