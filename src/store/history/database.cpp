#include "history/database.hpp"

#include <sqlite3.h>

#include "util/diagnostic.hpp"
#include "util/say.hpp"

namespace basiscope {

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
  const auto* const bytes = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return bytes == nullptr
             ? ""
             : std::string_view(bytes,
                                static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column)));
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
    : name_(std::move(name)), handle_(nullptr, sqlite3_close_v2) {
  constexpr int patience_ms = 300'000;
  // Counting its memory would cost SQLite a lock for each allocation.
  [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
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
  run_script("PRAGMA trusted_schema = OFF; PRAGMA cache_size = -65536");
}

void Database::run_script(const char* sql) const {
  check(sqlite3_exec(handle_.get(), sql, nullptr, nullptr, nullptr));
}

void Database::define(const char* name, std::function<std::int64_t(std::int64_t)> function) const {
  using Function = decltype(function);
  check(sqlite3_create_function_v2(
      handle_.get(), name, 1, SQLITE_UTF8, new Function(std::move(function)),
      [](sqlite3_context* call, int /*count*/, sqlite3_value** values) {
        sqlite3_result_int64(
            call, (*static_cast<Function*>(sqlite3_user_data(call)))(sqlite3_value_int64(*values)));
      },
      nullptr, nullptr, [](void* owned) { delete static_cast<Function*>(owned); }));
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
  if (code == SQLITE_OK) return;
  Phrase remedy = say("It is as it was before this command. Check the file and its folder's permissions.");
  if (code == SQLITE_FULL || code == SQLITE_IOERR)
    remedy = say("It is as it was before this command. Check the free space on its disk.");
  if (code == SQLITE_BUSY)
    remedy = say("Another program has held it for five minutes. Try again when that is done.");
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR)
    remedy = say("If it is a history, it is damaged: restore it from a backup.");
  throw DatabaseFailure({.file = name_,
                         .cause = say("the history cannot be used ({reason})", sqlite3_errmsg(handle_.get())),
                         .remedy = remedy});
}

}  // namespace basiscope
