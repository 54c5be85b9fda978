#include "arena/storage/bot_files.hpp"

#include <fmt/core.h>

namespace turf {

void identifyStoredBots(const Store& store, const std::vector<const Bot*>& bots) {
  identifyBots(bots, [&store](const std::string& digest) { return loadFileRecords(store, digest); });
}

std::vector<FileRecord> loadFileRecords(const Store& store, const std::string& digest) {
  Statement rows = store.getDatabase().prepareQuery(
      "SELECT origin, path, content FROM bot_files WHERE digest = ?", digest);
  return rows.fetchRows(&FileRecord::origin, &FileRecord::path, &FileRecord::content);
}

void insertFileRecords(Store& store, const std::string& digest, const std::vector<FileRecord>& records) {
  Statement row(store.getDatabase(), "INSERT OR IGNORE INTO bot_files VALUES (?, ?, ?, ?)");
  for (const FileRecord& record : records)
    row.bindValues(digest, record.origin, record.path, record.content).executeUpdate();
}

void mergeFileRecords(Store& target, const Store& source) {
  Transaction transaction(target.getDatabase());
  Statement conflicts(target.getDatabase(),
                      "SELECT path FROM bot_files WHERE digest = ? AND origin != '' GROUP BY origin, path "
                      "HAVING count(*) > 1");
  Statement owners(source.getDatabase(),
                   "SELECT digest, ifnull(name, 'the referee') FROM (SELECT DISTINCT digest FROM bot_files)"
                   " LEFT JOIN bots USING (digest)");
  while (owners.fetchRow()) {
    std::string digest;
    std::string name;
    owners.readColumns(digest, name);
    insertFileRecords(target, digest, loadFileRecords(source, digest));
    const auto path = conflicts.bindValues(digest).fetchScalar<std::string>();
    if (path.empty()) continue;
    throw std::runtime_error(
        fmt::format("{}: {} played with another version of {} than in {}, expected the same files",
                    source.getDatabase().getPath(), name, path, target.getDatabase().getPath()));
  }
  transaction.commitChanges();
}

}  // namespace turf
