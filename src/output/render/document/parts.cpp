#include "render/document/parts.hpp"

#include <algorithm>

#include "render/document/timeline.hpp"
#include "render/phrases.hpp"
#include "util/text.hpp"
#include "util/utf8.hpp"

namespace basiscope {
namespace {

/// In a list of events, those that differ only in their times and numbers become one row, with their count.
Table without_repeats(const Table& table) {
  const auto is_time = [](const TableColumn& column) { return column.unit == Unit::time; };
  if (table.columns.size() < 2 || !is_time(table.columns[1])) return table;
  Table distinct = table;
  distinct.rows.clear();
  distinct.columns.insert(distinct.columns.begin() + 1, {"alike", say("Rows like it"), Unit::count});
  std::map<std::string, std::size_t> places;
  for (const Row& row : table.rows) {
    std::string words = row.front().exact();
    for (const Value& value : row)
      words += value.unit == Unit::text && !all_digits(value.exact()) ? value.exact() : "";
    const auto [place, is_new] = places.try_emplace(words, distinct.rows.size());
    if (is_new) {
      Row& first = distinct.rows.emplace_back(row);
      first.insert(first.begin() + 1, std::int64_t{0});
    }
    ++std::get<std::int64_t>(distinct.rows[place->second][1].data);
  }
  return distinct.rows.size() == table.rows.size() || table.left_out > 0 ? table : distinct;
}

}  // namespace

Paragraph& PartWriter::add(const TextStyle& style, const Message& text, const Message& lead) {
  return std::get<Paragraph>(blocks.emplace_back(Paragraph{&style, printed(text), printed(lead)}));
}

void PartWriter::add_note(const Message& text) {
  if (printed(text).empty()) return;
  if (auto* before = std::get_if<Paragraph>(&blocks.back())) before->stays_with_next = true;
  add(styles::note, text);
}

void PartWriter::add_facts(const std::vector<NamedValue>& facts) {
  if (facts.empty()) return;
  if (auto* before = std::get_if<Paragraph>(&blocks.back())) before->stays_with_next = true;
  blocks.emplace_back(fitter_.pairs(facts));
}

void PartWriter::add_chart(const Chart& chart) {
  if (!written_.insert(&chart).second) return;
  // The title of one of several timelines is all the time that it has, of which a page shows a part.
  add(styles::topic,
      chart.kind == Chart::Kind::timeline && !chart.group.empty() ? chart.group : full_title(chart));
  Message note = chart.note;
  if (can_be_plotted(chart)) {
    blocks.emplace_back(Plot(chart));

  } else if (chart.kind == Chart::Kind::timeline) {
    const auto finding = std::find_if(report_.findings.begin(), report_.findings.end(),
                                      [&](const Finding& each) { return each.chart == chart.id; });
    blocks.emplace_back(
        timeline_grid(chart, finding == report_.findings.end() ? TimeSpan() : finding->focus, note));
  } else if (chart.kind == Chart::Kind::states) {
    constexpr std::size_t most_moments = 24;
    blocks.emplace_back(state_grid(chart, most_moments));
    if (chart.rows.size() > most_moments)
      note.add(say("The first {shown} of {all} moments. The HTML report and the workbook have all.",
                   most_moments, chart.rows.size()));
  } else {
    blocks.emplace_back(shaded_grid(chart));
  }
  add_note(note);
}

void PartWriter::add_table(const Table& whole) {
  constexpr std::size_t short_table = 20;
  constexpr std::size_t top_rows = 6;
  constexpr std::size_t asked_for_rows = 200;
  if (!written_.insert(&whole).second) return;
  add(styles::topic, whole.title);
  if (whole.rows.empty())
    return add_note(Message(say("None.")).add(report_.layout == Layout::paper ? whole.note : Message()));
  const bool asked_for = std::count(report_.main_tables.begin(), report_.main_tables.end(), whole.id) > 0;
  const Table table = asked_for || report_.layout == Layout::figures ? whole : without_repeats(whole);
  const std::size_t most =
      std::max(table.printed_rows, asked_for ? asked_for_rows
                                   : report_.layout == Layout::figures || report_.is_key(table)
                                       ? short_table
                                       : top_rows + (table.rows.size() <= top_rows + 2 ? 2 : 0));
  // The first rows of a curve would show only its start.
  const Chart* const curve = report_.chart(table.id);
  const std::size_t rows =
      report_.layout == Layout::figures ? table.rows.size() : std::min(table.rows.size(), most);
  const std::size_t stride =
      curve != nullptr && curve->kind == Chart::Kind::lines ? (rows + most - 1) / most : 1;
  std::vector<Message> dropped;
  const Grid& grid = std::get<Grid>(blocks.emplace_back(fitter_.fit(table, rows, stride, dropped)));
  const std::int64_t all = std::ssize(table.rows) + table.left_out;
  Message cuts;
  if (std::ssize(grid.rows) < all)
    cuts = stride > 1 ? say("This shows {shown} of {all:# row|# rows}, evenly spaced.", grid.rows.size(), all)
                      : say("The first {shown} of {all:# row|# rows}.", grid.rows.size(), all);
  if (!dropped.empty()) cuts.add(say("Columns left out: {columns}.", listed(dropped, 4)));
  if (!cuts.empty()) cuts.add(say("The Excel workbook has more."));
  add_note(cuts.add(table.note));
}

}  // namespace basiscope
