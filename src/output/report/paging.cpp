#include "report/paging.hpp"

#include "util/diagnostic.hpp"
#include "util/say.hpp"
#include "util/text.hpp"

namespace basiscope {

std::size_t sorted_column(const std::vector<TableColumn>& columns, const std::string& sort) {
  std::vector<std::string> keys;
  for (const TableColumn& column : columns) {
    if (column.key == sort) return keys.size();
    keys.push_back(column.key);
  }
  throw UsageError(
      {.value = sort, .cause = say("there is no such column to sort by"), .remedy = suggest(sort, keys)});
}

bool holds_search(std::string_view text, std::string_view wanted) {
  return contains(folded(text), wanted);
}

Page page_of(const Table& table, const PageQuery& query, Audience audience) {
  const std::string wanted = folded(trim(query.search));
  const auto matches = [&](const Value& value) {
    return !is_numeric(value.unit) && holds_search(value.display(audience), wanted);
  };
  std::vector<const Row*> rows;
  for (const Row& row : table.rows) {
    if (wanted.empty() || std::any_of(row.begin(), row.end(), matches)) rows.push_back(&row);
  }
  const std::size_t first = std::min(query.offset, rows.size());
  const std::size_t end = first + std::min(query.limit, rows.size() - first);
  if (!query.sort.empty()) {
    const std::size_t column = sorted_column(table.columns, query.sort);
    std::vector<std::string> texts(table.rows.size());
    const auto text_of = [&](const Row* row) -> std::string& {
      return texts[static_cast<std::size_t>(row - table.rows.data())];
    };
    for (const Row* row : rows) text_of(row) = (*row)[column].number() ? "" : (*row)[column].exact(audience);
    const auto key = [&](const Row* row) {
      return std::pair((*row)[column].number(), std::string_view(text_of(row)));
    };
    std::partial_sort(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(end), rows.end(),
                      [&](const Row* a, const Row* b) {
                        return std::tuple((*a)[column].empty(), key(query.descending ? b : a), a) <
                               std::tuple((*b)[column].empty(), key(query.descending ? a : b), b);
                      });
  }
  Page page{{table.id, table.section, table.title, table.columns, table.note, {}, table.left_out},
            std::ssize(rows)};
  for (std::size_t i = first; i < end; ++i) page.table.rows.push_back(*rows[i]);
  return page;
}

}  // namespace basiscope
