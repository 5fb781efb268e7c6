#include "analysis/table_sizes.hpp"
#include "rules/analysis.hpp"

namespace basiscope {

/// A size list shows that a table of IDocs or messages has more than twice the rows that were exported. Or
/// the export is whole, and the table takes more than three times the space that its rows explain. In both
/// cases, at least 10 MB must be unexplained.
const Rule rules::growth_oversized{
    .id = "growth.oversized",
    .title = say("Table is larger than the data explains"),
    .area = "growth",
    .link = {say("Open the plan"), "plan"},
    .manual = "The size list shows far more rows or bytes for IDocs or messages than the exports explain."};

std::optional<Finding> check_oversized(const ExplainedSize& explained, ListedSize real,
                                       const Snapshot& data) {
  constexpr std::int64_t far_larger = 3;
  constexpr std::int64_t notable_bytes = std::int64_t{10} << 20U;
  const bool more_rows = real.rows > 2 * explained.rows;
  const Result<const TableSpec*> spec = find_spec(explained.table);
  const bool more_bytes = spec && data.coverage(main_table_of((*spec)->id)).is_whole() &&
                          explained.size.count > 0 && real.size.count > far_larger * explained.size.count;
  if (real.size.count - explained.size.count < notable_bytes || !(more_rows || more_bytes)) return {};
  Finding finding{rules::growth_oversized, Severity::warning, std::string(explained.table)};
  if (more_rows) {
    finding.summary =
        say("It has {rows:# row|# rows} ({size}), but the exports account for only {exported}. All figures "
            "here cover only those.",
            real.rows, real.size, explained.rows);
    finding.action =
        say("Count the whole table by date and status, for all clients, and add those counts in place of "
            "this export. The rest may be older than any clean-up reaches.");
  } else {
    finding.summary = say("It takes {size}, but its {rows:# row|# rows} should take only about {explained}.",
                          real.size, explained.rows, explained.size);
    finding.action =
        say("The space is probably that of deleted rows. Check it in DB02, and have the database team "
            "reorganise the table.");
  }
  finding.evidence = {
      {"bytes", label_of(real.space.database.count > 0 ? Space::disk : Space::memory), real.size},
      {"rows", say("Rows"), when(real.rows > 0, real.rows)},
      {"exported_rows", say("Rows exported"), explained.rows},
      {"explained_bytes", say("Size explained"), when(explained.size.count > 0, explained.size)}};
  finding.impact = static_cast<double>(real.size.count);
  return finding;
}

}  // namespace basiscope
