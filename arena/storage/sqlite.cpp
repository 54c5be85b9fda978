#include "arena/storage/sqlite.hpp"

#include <sqlite3.h>

#include <cstring>
#include <filesystem>
#include <stdexcept>
#include <utility>

namespace turf {

Database::Database(std::string path, bool allowCreate)
    : path_(std::move(path)), handle_(nullptr, sqlite3_close_v2) {
  constexpr int kBusyTimeoutMs = 120000;  // maximum wait for another process's lock
  sqlite3* handle = nullptr;
  // An absolute path prevents SQLite from interpreting special names such as ":memory:" and "file:x".
  const int status = sqlite3_open_v2(
      std::filesystem::absolute(path_).c_str(), &handle,
      SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (allowCreate ? SQLITE_OPEN_CREATE : 0), nullptr);
  handle_.reset(handle);
  if (status != SQLITE_OK) throwLastError();
  sqlite3_busy_timeout(handle, kBusyTimeoutMs);
}

void Database::switchToTemporaryCopy() {
  sqlite3* handle = nullptr;
  const int status = sqlite3_open_v2("", &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
  const auto source = std::exchange(handle_, decltype(handle_)(handle, sqlite3_close_v2));
  if (status != SQLITE_OK) throwLastError();
  sqlite3_backup* backup = sqlite3_backup_init(handle, "main", source.get(), "main");
  if (backup == nullptr) throwLastError();
  const int copyStatus = sqlite3_backup_step(backup, -1);
  sqlite3_backup_finish(backup);
  if (copyStatus != SQLITE_DONE) throw std::runtime_error(path_ + ": " + sqlite3_errstr(copyStatus));
}

void Database::executeSql(const std::string& sql) const {
  if (sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) throwLastError();
}

void Database::throwLastError() const {
  std::string message = path_ + ": " + sqlite3_errmsg(handle_.get());
  const int code = sqlite3_errcode(handle_.get());
  const int systemErrno = sqlite3_system_errno(handle_.get());
  if (systemErrno != 0 && (code == SQLITE_CANTOPEN || code == SQLITE_IOERR)) {
    message += std::string(" (") + std::strerror(systemErrno) + ")";
  }
  throw std::runtime_error(message);
}

Statement::Statement(const Database& database, const std::string& sql)
    : database_(&database), handle_(nullptr, sqlite3_finalize) {
  sqlite3_stmt* handle = nullptr;
  if (sqlite3_prepare_v2(database.handle_.get(), sql.c_str(), -1, &handle, nullptr) != SQLITE_OK)
    database.throwLastError();
  handle_.reset(handle);
}

bool Statement::fetchRow() {
  columnIndex_ = 0;
  const int status = sqlite3_step(handle_.get());
  if (status == SQLITE_ROW) return true;
  if (status != SQLITE_DONE) database_->throwLastError();
  sqlite3_reset(handle_.get());
  parameterIndex_ = 0;
  return false;
}

int Statement::executeUpdate() {
  fetchRow();
  return sqlite3_changes(database_->handle_.get());
}

void Statement::bindNext(int64_t value) { sqlite3_bind_int64(handle_.get(), ++parameterIndex_, value); }
void Statement::bindNext(double value) { sqlite3_bind_double(handle_.get(), ++parameterIndex_, value); }
void Statement::bindNull() { sqlite3_bind_null(handle_.get(), ++parameterIndex_); }

void Statement::bindNext(std::string_view value) {
  sqlite3_bind_text64(handle_.get(), ++parameterIndex_, value.empty() ? "" : value.data(), value.size(),
                      SQLITE_TRANSIENT, SQLITE_UTF8);
}

void Statement::bindNext(Blob value) {
  sqlite3_bind_blob64(handle_.get(), ++parameterIndex_, value.bytes.data(), value.bytes.size(),
                      SQLITE_TRANSIENT);
}

void Statement::readNext(int& value) { value = sqlite3_column_int(handle_.get(), columnIndex_++); }
void Statement::readNext(int64_t& value) { value = sqlite3_column_int64(handle_.get(), columnIndex_++); }
void Statement::readNext(double& value) { value = sqlite3_column_double(handle_.get(), columnIndex_++); }

void Statement::readNext(std::string& value) {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(handle_.get(), columnIndex_));
  value.assign(bytes, bytes == nullptr ? 0 : sqlite3_column_bytes(handle_.get(), columnIndex_));
  ++columnIndex_;
}

Transaction::~Transaction() {
  sqlite3* handle = database_.handle_.get();
  if (sqlite3_get_autocommit(handle) == 0) sqlite3_exec(handle, "ROLLBACK", nullptr, nullptr, nullptr);
}

}  // namespace turf
