#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "util/diagnostic.hpp"
#include "util/time.hpp"

struct sqlite3;
struct sqlite3_stmt;
struct sqlite3_value;

namespace basiscope {

class Database;

/// The file cannot be used, whatever was to be done with it.
class DatabaseFailure : public Failure {
 public:
  using Failure::Failure;
};

inline UtcTime stored_time(std::int64_t seconds) {
  return seconds > 0 ? UtcTime(seconds) : UtcTime();
}

/// A row of `Database::scan`, or the arguments of a function. It is valid while it is visited.
class ScannedRow {
 public:
  explicit ScannedRow(sqlite3_value** cells) : cells_(cells) {}

  std::int64_t number(int column) const;
  std::optional<std::int64_t> number_if_any(int column) const;
  UtcTime time(int column) const { return stored_time(number(column)); }
  std::string_view text(int column) const;

 private:
  sqlite3_value** cells_;
};

/// A prepared statement. Times are seconds since 1970, and an unknown one is NULL.
class Query {
 public:
  Query(const Database& database, std::string_view sql);

  /// Starts it anew with these values for ?1, ?2 and so on.
  template <class... Values>
  Query& with(const Values&... values) {
    restart();
    [[maybe_unused]] int index = 0;
    (bind(++index, values), ...);
    return *this;
  }

  /// False after the last row.
  bool next();

  std::int64_t number(int column) const;
  std::optional<std::int64_t> number_if_any(int column) const;
  UtcTime time(int column) const { return stored_time(number(column)); }
  /// Also of a blob. Valid until `next`.
  std::string_view text(int column) const;

  struct Blob {
    std::string_view bytes;
  };

 private:
  friend class BulkInsert;
  friend class Database;
  void restart();
  void bind(int index, std::int64_t number);
  void bind(int index, std::optional<std::int64_t> number);
  void bind(int index, UtcTime time) { bind(index, time ? std::optional(time.seconds()) : std::nullopt); }
  void bind(int index, std::string_view text);
  void bind(int index, Blob blob);
  /// SQLite makes no copy, and so the text must last.
  void bind_lasting(int index, std::string_view text);

  const Database& database_;

  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

/// An SQLite file. Every step throws a `Failure` that names it. What is not committed is undone.
class Database {
 public:
  /// Without a path, it is a temporary one.
  Database(const std::string& path, std::string name, bool may_create);

  /// Any number of statements without values.
  void run_script(const char* sql) const;

  /// Returns the number of rows that it changed.
  template <class... Values>
  std::int64_t run(std::string_view sql, const Values&... values) const {
    const std::int64_t before = changes();
    Query(*this, sql).with(values...).next();
    return changes() - before;
  }

  /// The first cell of its result; 0 for none or NULL.
  template <class... Values>
  std::int64_t number(std::string_view sql, const Values&... values) const {
    Query query(*this, sql);
    return query.with(values...).next() ? query.number(0) : 0;
  }

  /// The same as a time, which is unknown for none or NULL.
  template <class... Values>
  UtcTime time(std::string_view sql, const Values&... values) const {
    Query query(*this, sql);
    return query.with(values...).next() ? query.time(0) : UtcTime();
  }

  /// Visits the rows of `SELECT columns FROM source`, in half the time that a `Query` takes. It is fastest if
  /// the first of the columns is the table's last. `visit` must not use the database.
  void scan(std::string_view columns, std::string_view source,
            const std::function<void(const ScannedRow&)>& visit) const;

  /// Makes a function known to the statements. No query may be under way.
  void define(const char* name, std::function<std::int64_t(const ScannedRow&)> function) const;

  /// Writes what has changed so far to the file, so that committing has less to do. It can still be undone.
  void write_ahead() const;

  /// Makes this database a copy of another.
  void copy_from(const Database& other) const;

  /// The rows changed since it was opened.
  std::int64_t changes() const;

  const std::string& name() const { return name_; }

 private:
  friend class Query;
  void check(int code) const;
  [[noreturn]] void fail(int code, std::string_view reason) const;

  std::string name_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

}  // namespace basiscope
