#pragma once

#include <variant>
#include <vector>

#include "history/database.hpp"

namespace basiscope {

/// Inserts many rows with one statement, within which SQLite keeps its place in the table.
class BulkInsert {
 public:
  /// `on_conflict` is the clause that follows the values.
  BulkInsert(const Database& database, std::string table, std::string on_conflict)
      : database_(database), table_(std::move(table)), on_conflict_(std::move(on_conflict)) {}

  /// A view must stay valid until `flush`.
  template <class... Values>
  void add(Values&&... values) {
    (keep(std::forward<Values>(values)), ...);
    if (++rows_ == rows_at_once) flush();
  }
  /// To be called before the table is read, and at the end.
  void flush();

 private:
  static constexpr std::size_t rows_at_once = 32;

  void keep(std::int64_t number) { values_.emplace_back(std::optional(number)); }
  void keep(std::optional<std::int64_t> number) { values_.emplace_back(number); }
  void keep(UtcTime time) { keep(time ? std::optional(time.seconds()) : std::nullopt); }
  void keep(std::string_view text) { values_.emplace_back(text); }
  void keep(std::string text) { values_.emplace_back(std::move(text)); }
  std::string statement_for(std::size_t rows) const;

  const Database& database_;
  std::string table_;
  std::string on_conflict_;
  std::optional<Query> many_;
  std::optional<Query> one_;
  std::vector<std::variant<std::optional<std::int64_t>, std::string_view, std::string>> values_;
  std::size_t rows_ = 0;
};

}  // namespace basiscope
