#include "sap/import/doubled_rows.hpp"

#include <numeric>
#include <unordered_map>

#include "read/pump.hpp"

namespace basiscope {
namespace {

bool has_no_key(const Recognition& found) {
  const TableId table = table_behind(found.spec->id);
  return found.has(count_field) || table == TableId::table_sizes || table == TableId::table_calls ||
         (table == TableId::jobs && !found.has("JOBCOUNT") && found.has("STRTTIME"));
}

}  // namespace

void refuse_doubled_rows(const TableSource& source, const ReadOptions& options, const Recognition& found) {
  // Two jobs or partitions may well look alike, but not each of so many.
  constexpr std::size_t telling_rows = 4;
  // Nobody pastes more, and this pass takes one core.
  constexpr std::int64_t largest_paste = std::int64_t{16} << 20U;
  if (!has_no_key(found) || source.extract || source.size > largest_paste) return;
  const std::unique_ptr<TableReader> table = source.open(options);
  std::unordered_map<std::uint64_t, std::int64_t> copies;
  std::string text;
  visit_rows(*table, [&](const RowView& row, std::int64_t /*line*/) {
    text.clear();
    for (std::size_t column = 0; column < table->heading().labels.size(); ++column)
      text.append(row[column]) += '|';
    ++copies[hash_text(text)];
    return true;
  });
  std::int64_t times = 0;
  for (const auto& [row, count] : copies) times = std::gcd(times, count);
  if (times > 1 && copies.size() >= telling_rows)
    throw Failure(
        {.cause = say("it has each of its rows {times} times, and they have no key to merge them by", times),
         .remedy = say(
             "Export it again. If the rows are of different things, add a column that tells them apart.")});
}

}  // namespace basiscope
