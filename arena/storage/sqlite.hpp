// A minimal RAII wrapper for SQLite. Failures throw std::runtime_error with the database path.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

namespace turf {

struct Blob {
  std::string_view bytes;
};

class Statement;

class Database {
 public:
  Database(std::string path, bool allowCreate);

  // Replaces the connection with one to a private temporary copy. Later changes do not reach the file.
  void switchToTemporaryCopy();

  const std::string& getPath() const { return path_; }
  // Executes one or more SQL statements that have no parameters.
  void executeSql(const std::string& sql) const;
  // Prepares `sql` and binds `values` to its leading parameters.
  template <class... Values>
  Statement prepareQuery(const std::string& sql, const Values&... values) const;

 private:
  friend class Statement;
  friend class Transaction;
  [[noreturn]] void throwLastError() const;

  std::string path_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

// Parameters are bound, and columns are read, from left to right.
class Statement {
 public:
  Statement(const Database& database, const std::string& sql);

  template <class... Values>
  Statement& bindValues(const Values&... values) {
    (bindNext(values), ...);
    return *this;
  }
  // Advances to the next row. After the last row, resets the statement for rebinding and returns false.
  bool fetchRow();
  // Executes a statement that returns no rows. Returns the number of rows changed.
  int executeUpdate();
  // NULL is read as zero or as an empty string.
  template <class... Values>
  void readColumns(Values&... values) {
    (readNext(values), ...);
  }
  // Returns the first column of a single-row result, or Value{} if there is no row.
  template <class Value>
  Value fetchScalar() {
    Value value{};
    while (fetchRow()) readColumns(value);
    return value;
  }
  // Returns all remaining rows. Each column is read into the corresponding one of `members`.
  template <class Row, class... Values>
  std::vector<Row> fetchRows(Values Row::*... members) {
    std::vector<Row> rows;
    while (fetchRow()) {
      Row& row = rows.emplace_back();
      readColumns(row.*members...);
    }
    return rows;
  }

 private:
  void bindNext(int value) { bindNext(int64_t{value}); }
  void bindNext(int64_t value);
  void bindNext(double value);
  void bindNext(std::string_view value);
  void bindNext(Blob value);
  template <class Value>
  void bindNext(const std::optional<Value>& value) {
    value ? bindNext(*value) : bindNull();
  }
  void bindNull();
  void readNext(int& value);
  void readNext(int64_t& value);
  void readNext(double& value);
  void readNext(std::string& value);

  const Database* database_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> handle_;
  int parameterIndex_ = 0;
  int columnIndex_ = 0;
};

template <class... Values>
Statement Database::prepareQuery(const std::string& sql, const Values&... values) const {
  Statement statement(*this, sql);
  statement.bindValues(values...);
  return statement;
}

// Acquires the write lock on construction. The destructor rolls back unless commitChanges() succeeded.
class Transaction {
 public:
  explicit Transaction(const Database& database) : database_(database) {
    database.executeSql("BEGIN IMMEDIATE");
  }
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  void commitChanges() { database_.executeSql("COMMIT"); }

 private:
  const Database& database_;
};

}  // namespace turf
