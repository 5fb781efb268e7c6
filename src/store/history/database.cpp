#include "history/database.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include "util/diagnostic.hpp"
#include "util/say.hpp"

namespace basiscope {
namespace {

struct Scan {
  static constexpr const char* pointer_type = "scan";

  const std::function<void(const ScannedRow&)>& visit;
  /// It must not pass through SQLite.
  std::exception_ptr failure;
};

/// The aggregate `visit` in SQL: its first argument is a `Scan`, and the others are the row.
void visit_scanned_row(sqlite3_context* call, int /*count*/, sqlite3_value** values) {
  Scan& scan = *static_cast<Scan*>(sqlite3_value_pointer(*values, Scan::pointer_type));
  try {
    scan.visit(ScannedRow(values + 1));
  } catch (...) {
    scan.failure = std::current_exception();
    sqlite3_result_error_code(call, SQLITE_ABORT);
  }
}

/// After a write has failed, SQLite leaves it to the next reader to undo it from the journal. This is that
/// reader, so that the file is whole by itself.
int undo_and_close(sqlite3* handle) {
  sqlite3_busy_timeout(handle, 0);
  for (const char* sql : {"ROLLBACK", "PRAGMA user_version"})
    sqlite3_exec(handle, sql, nullptr, nullptr, nullptr);
  return sqlite3_close_v2(handle);
}

std::string_view bytes_at(const void* bytes, int size) {
  return bytes == nullptr ? ""
                          : std::string_view(static_cast<const char*>(bytes), static_cast<std::size_t>(size));
}

}  // namespace

std::int64_t ScannedRow::number(int column) const {
  return sqlite3_value_int64(cells_[column]);
}

std::optional<std::int64_t> ScannedRow::number_if_any(int column) const {
  return sqlite3_value_type(cells_[column]) == SQLITE_NULL ? std::nullopt : std::optional(number(column));
}

std::string_view ScannedRow::text(int column) const {
  const void* const bytes = sqlite3_value_blob(cells_[column]);
  return bytes_at(bytes, sqlite3_value_bytes(cells_[column]));
}

Query::Query(const Database& database, std::string_view sql)
    : database_(database), statement_(nullptr, sqlite3_finalize) {
  sqlite3_stmt* prepared = nullptr;
  database.check(sqlite3_prepare_v2(database.handle_.get(), sql.data(), static_cast<int>(sql.size()),
                                    &prepared, nullptr));
  statement_.reset(prepared);
}

bool Query::next() {
  const int code = sqlite3_step(statement_.get());
  if (code != SQLITE_ROW && code != SQLITE_DONE) database_.check(code);
  return code == SQLITE_ROW;
}

std::int64_t Query::number(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

std::optional<std::int64_t> Query::number_if_any(int column) const {
  return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL ? std::nullopt
                                                                      : std::optional(number(column));
}

std::string_view Query::text(int column) const {
  const void* const bytes = sqlite3_column_blob(statement_.get(), column);
  return bytes_at(bytes, sqlite3_column_bytes(statement_.get(), column));
}

void Query::restart() {
  sqlite3_reset(statement_.get());
}

void Query::bind(int index, std::int64_t number) {
  database_.check(sqlite3_bind_int64(statement_.get(), index, number));
}

void Query::bind(int index, std::optional<std::int64_t> number) {
  if (number) return bind(index, *number);
  database_.check(sqlite3_bind_null(statement_.get(), index));
}

// NOLINTBEGIN(performance-no-int-to-ptr): SQLITE_TRANSIENT is such a cast.
void Query::bind(int index, std::string_view text) {
  database_.check(sqlite3_bind_text64(statement_.get(), index, text.empty() ? "" : text.data(), text.size(),
                                      SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Query::bind(int index, Blob blob) {
  database_.check(
      sqlite3_bind_blob64(statement_.get(), index, blob.bytes.data(), blob.bytes.size(), SQLITE_TRANSIENT));
}

void Query::bind_lasting(int index, std::string_view text) {
  database_.check(sqlite3_bind_text64(statement_.get(), index, text.empty() ? "" : text.data(), text.size(),
                                      SQLITE_STATIC, SQLITE_UTF8));
}
// NOLINTEND(performance-no-int-to-ptr)

Database::Database(const std::string& path, std::string name, bool may_create)
    : name_(std::move(name)), handle_(nullptr, undo_and_close) {
  constexpr int patience_ms = 300'000;
  // Counting its memory would cost SQLite a lock for each allocation. And it would reserve 20 pages for each
  // temporary table, of which a trigger opens some for every row.
  [[maybe_unused]] static const int configured =
      sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0) + sqlite3_config(SQLITE_CONFIG_PAGECACHE, nullptr, 0, 0);
  sqlite3* opened = nullptr;
  // Even a reader may have to undo what a killed writer left. A name must not be taken for a URI or
  // ":memory:".
  const std::string file = path.starts_with(':') || path.starts_with("file:") ? "./" + path : path;
  const int code = sqlite3_open_v2(
      file.c_str(), &opened,
      SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (may_create ? SQLITE_OPEN_CREATE : 0), nullptr);
  handle_.reset(opened);
  check(code);
  sqlite3_busy_timeout(opened, patience_ms);
  check(sqlite3_create_function(opened, "visit", -1, SQLITE_UTF8 | SQLITE_DIRECTONLY, nullptr, nullptr,
                                visit_scanned_row, [](sqlite3_context* /*call*/) {}));
  run_script("PRAGMA trusted_schema = OFF");
}

void Database::scan(std::string_view columns, std::string_view source,
                    const std::function<void(const ScannedRow&)>& visit) const {
  const Query query(*this, fmt::format("SELECT visit(?, {}) FROM {}", columns, source));
  Scan state{visit};
  check(sqlite3_bind_pointer(query.statement_.get(), 1, &state, Scan::pointer_type, nullptr));
  const int code = sqlite3_step(query.statement_.get());
  if (state.failure) std::rethrow_exception(state.failure);
  if (code != SQLITE_ROW) check(code);
}

void Database::run_script(const char* sql) const {
  check(sqlite3_exec(handle_.get(), sql, nullptr, nullptr, nullptr));
}

void Database::define(const char* name, std::function<std::int64_t(const ScannedRow&)> function) const {
  using Function = decltype(function);
  check(sqlite3_create_function_v2(
      handle_.get(), name, -1, SQLITE_UTF8 | SQLITE_DIRECTONLY, new Function(std::move(function)),
      [](sqlite3_context* call, int /*count*/, sqlite3_value** values) {
        try {
          sqlite3_result_int64(call, (*static_cast<Function*>(sqlite3_user_data(call)))(ScannedRow(values)));
        } catch (const DatabaseFailure&) {
          sqlite3_result_error_code(call, sqlite3_errcode(sqlite3_context_db_handle(call)));
        } catch (const std::bad_alloc&) {
          sqlite3_result_error_nomem(call);
        }
      },
      nullptr, nullptr, [](void* owned) { delete static_cast<Function*>(owned); }));
}

void Database::write_ahead() const {
  // It gives an extended code, and leaves no message.
  if (const int code = sqlite3_db_cacheflush(handle_.get()) & 0xff; code != SQLITE_OK)
    fail(code, sqlite3_errstr(code));
}

void Database::copy_from(const Database& other) const {
  sqlite3_backup* const backup = sqlite3_backup_init(handle_.get(), "main", other.handle_.get(), "main");
  if (backup == nullptr) check(sqlite3_errcode(handle_.get()));
  const int copied = sqlite3_backup_step(backup, -1);
  check(sqlite3_backup_finish(backup));
  check(copied == SQLITE_DONE ? SQLITE_OK : copied);
}

std::int64_t Database::changes() const {
  return sqlite3_total_changes(handle_.get());
}

void Database::check(int code) const {
  if (code != SQLITE_OK) fail(code, sqlite3_errmsg(handle_.get()));
}

void Database::fail(int code, std::string_view reason) const {
  Phrase remedy = say("It is as it was before this command. Check the file and its folder's permissions.");
  if (code == SQLITE_FULL || code == SQLITE_IOERR)
    remedy = say("It is as it was before this command. Check the free space on its disk.");
  if (code == SQLITE_BUSY)
    remedy = say("Another program has held it for five minutes. Try again when that is done.");
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR)
    remedy = say("If it is a history, it is damaged: restore it from a backup.");
  throw DatabaseFailure(
      {.file = name_, .cause = say("the history cannot be used ({reason})", reason), .remedy = remedy});
}

}  // namespace basiscope
