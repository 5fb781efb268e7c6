#include "history/bulk_insert.hpp"

#include <fmt/core.h>

#include "util/text.hpp"

namespace basiscope {

void BulkInsert::flush() {
  const std::size_t rows = rows_ == rows_at_once ? rows_at_once : 1;
  std::optional<Query>& prepared = rows == 1 ? one_ : many_;
  for (auto value = values_.begin(); value != values_.end();) {
    Query& query = prepared ? *prepared : prepared.emplace(database_, statement_for(rows));
    query.restart();
    for (int index = 1; index <= static_cast<int>(values_.size() / rows_ * rows); ++index, ++value) {
      if (const auto* number = std::get_if<0>(&*value)) {
        query.bind(index, *number);
      } else {
        query.bind_lasting(index,
                           value->index() == 1 ? std::get<1>(*value) : std::string_view(std::get<2>(*value)));
      }
    }
    query.next();
  }
  values_.clear();
  rows_ = 0;
}

std::string BulkInsert::statement_for(std::size_t rows) const {
  const std::string row = '(' + join(std::vector<std::string>(values_.size() / rows_, "?"), ",") + ')';
  // Without OR FAIL, SQLite would journal each statement. A failure undoes the whole transaction anyway.
  return fmt::format("INSERT OR FAIL INTO {} VALUES {} {}", table_, join(std::vector(rows, row), ","),
                     on_conflict_);
}

}  // namespace basiscope
