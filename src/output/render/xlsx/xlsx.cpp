#include "render/xlsx/xlsx.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "render/phrases.hpp"
#include "render/xlsx/native_chart.hpp"
#include "render/xlsx/sheets.hpp"
#include "util/text.hpp"
#include "util/translation.hpp"

namespace basiscope {
namespace {

void warn_of_cut_texts(std::int64_t count, std::vector<Diagnostic>& warnings) {
  if (count > 0) {
    warnings.push_back(
        {.cause = say(
             "{texts:# text was|# texts were} cut short, since a cell in Excel holds about 32,000 characters",
             count),
         .remedy = say("CSV and JSON keep all.")});
  }
}

bool is_large(const Report& report) {
  constexpr std::size_t many_rows = 50'000;
  return std::any_of(report.tables.begin(), report.tables.end(),
                     [](const Table& table) { return table.rows.size() > many_rows; });
}

/// The inputs of a calculation, and the results that follow from them.
bool is_on_front_sheet(const Table& table) {
  return !table.live.empty() && (table.id == "inputs" || table.id == "results");
}

class ReportBook {
 public:
  explicit ReportBook(const Report& report) : report_(report), book_(is_large(report)) {
    book_.mark_as_report(printed(report.title));
  }

  Book& fill() {
    const bool live = std::any_of(report_.tables.begin(), report_.tables.end(), is_on_front_sheet);
    lxw_worksheet* const front = live ? add_calculator() : nullptr;
    summary_ = {book_.add_sheet(printed(live ? say("As written") : say("Summary"))), 0, 0};
    add_summary(live);
    if (!report_.findings.empty()) add_table(findings_table(report_));
    lxw_worksheet* const charts = std::any_of(report_.charts.begin(), report_.charts.end(), can_be_plotted)
                                      ? book_.add_sheet(printed(say("Charts")))
                                      : nullptr;
    for (const Table& table : report_.tables) {
      if (is_on_front_sheet(table)) continue;
      lxw_worksheet* const sheet = add_table(table);
      const auto shows_its_states = [&](const Chart& chart) {
        return chart.id == table.id && chart.kind == Chart::Kind::states;
      };
      if (std::any_of(report_.charts.begin(), report_.charts.end(), shows_its_states))
        colour_states(sheet, table);
    }
    for (const Chart& chart : report_.charts) {
      if (chart.kind == Chart::Kind::heatmap) add_heatmap(chart);
    }
    if (!report_.inputs.empty()) add_table(input_files_table(report_));
    if (charts != nullptr) add_charts(charts, front);
    return book_;
  }

 private:
  lxw_worksheet* add_calculator() {
    lxw_worksheet* const sheet = book_.add_sheet(printed(say("Calculator")));
    book_.write_text({sheet, 0, 0}, report_.title, Look::Kind::title);
    book_.write_text({sheet, 1, 0},
                     say("Change a yellow cell, and the results, the sweep and the charts follow."),
                     Look::Kind::note);
    for (std::size_t column = 0; const double width : {38, 19, 23, 66, 2})
      book_.set_width(sheet, column++, width);
    std::size_t row = 3;
    for (const char* id : {"inputs", "results"}) {
      Table table = *report_.table(id);
      // Where a value came from is no longer true once it is changed.
      if (table.columns[3].key == "source") {
        table.columns.erase(table.columns.begin() + 3);
        for (Row& each : table.rows) each.erase(each.begin() + 3);
      }
      write_header(book_, {sheet, row++, 0}, table.columns);
      for (std::size_t i = 0; i < table.rows.size(); ++i)
        write_row(book_, {sheet, row++, 0}, table.columns, table.rows[i], table.live[i]);
      ++row;
    }

    worksheet_freeze_panes(sheet, 2, 0);
    worksheet_gridlines(sheet, LXW_HIDE_ALL_GRIDLINES);
    return sheet;
  }

  void add_line(const Value& label, const Value& value, Colour paper = colours::white) {
    book_.write_text(summary_, label, Look::Kind::wrapped);
    const bool is_text = value.unit == Unit::text;
    book_.write({summary_.sheet, summary_.row++, 1}, value, value.unit,
                {is_text ? Look::Kind::wrapped : Look::Kind::left, "", paper});
  }

  void add_heading(Phrase text) {
    book_.write_text({summary_.sheet, ++summary_.row, 0}, text, Look::Kind::heading);
    ++summary_.row;
  }

  void add_summary(bool live) {
    book_.write_text(summary_, report_.title, Look::Kind::title);
    summary_.row = 2;
    book_.set_width(summary_.sheet, 0, 48);
    book_.set_width(summary_.sheet, 1, 110);
    if (live)
      add_line(say("This sheet"), say("It shows what held when the workbook was written, and does not follow "
                                      "changes to the inputs."));
    if (!report_.verdict.empty())
      add_line(report_.rating == Rating::unrated ? say("Result")
                                                 : say("Rating: {rating}", label_of(report_.rating)),
               report_.verdict, colours::of(report_.rating).paper);
    if (!report_.selection.empty()) add_line(say("Only"), report_.selection);
    if (!report_.system.empty()) add_line(say("System"), report_.system);
    if (report_.as_of) add_line(say("As of"), as_of_phrase(report_));
    add_line(say("Made with"), "basiscope " + report_.version);
    if (!translation_note().empty()) add_line(say("Language"), translation_note());
    if (!report_.metrics.empty()) add_heading(say("Figures"));
    for (const Metric& metric : report_.metrics) {
      if (metric.value.empty() || metric.rank == Metric::Rank::in_a_table) continue;
      add_line(with_basis(with_unit(metric.label, metric.value.unit), metric), metric.value);
    }
    for (const TitledList& list : basis_lists(report_)) {
      add_heading(list.title);
      for (const Message& item : list.items) add_line("", item);
    }
    add_heading(say("Sheets"));

    worksheet_gridlines(summary_.sheet, LXW_HIDE_ALL_GRIDLINES);
  }

  lxw_worksheet* add_table(const Table& table) {
    lxw_worksheet* const sheet = add_table_sheets(book_, printed(table.title), listing_of(table), table.live);
    Message about = say("{title}.", table.title).add(table.note);
    if (table.left_out > 0)
      about.add(say("It has the first {rows:# row|# rows}, and leaves out {others}.", table.rows.size(),
                    table.left_out));
    if (report_.layout == Layout::figures)
      about.add(table.live.empty() ? say("It does not follow changes.") : say("It follows the inputs."));
    add_line(sheet->name, about);
    return sheet;
  }

  void colour_states(lxw_worksheet* sheet, const Table& table) {
    for (const auto& [state, colour] : colours::states) {
      std::string quoted = fmt::format("\"{}\"", state);
      lxw_conditional_format rule{};
      rule.type = LXW_CONDITIONAL_TYPE_CELL;
      rule.criteria = LXW_CONDITIONAL_CRITERIA_EQUAL_TO;
      rule.value_string = quoted.data();
      rule.format = workbook_add_format(book_.workbook());
      format_set_bg_color(rule.format, colour);
      require(worksheet_conditional_format_range(sheet, 1, 1, static_cast<lxw_row_t>(table.rows.size()),
                                                 static_cast<lxw_col_t>(table.columns.size() - 1), &rule));
    }
  }

  void add_heatmap(const Chart& chart) {
    lxw_worksheet* const sheet = add_table(chart);
    lxw_conditional_format scale{};
    scale.type = LXW_CONDITIONAL_2_COLOR_SCALE;
    scale.min_color = colours::white;
    scale.max_color = 0x6C9FF5;
    require(worksheet_conditional_format_range(sheet, 1, 1, static_cast<lxw_row_t>(chart.rows.size()),
                                               static_cast<lxw_col_t>(chart.columns.size() - 1), &scale));
  }

  /// Two to a row, and six to a printed page. A calculator's first one also stands beside its inputs.
  void add_charts(lxw_worksheet* sheet, lxw_worksheet* front) {
    constexpr std::size_t rows_each = 19;
    CellAt data{book_.add_sheet(printed(say("Chart data"))), 0, 0};
    for (std::size_t column = 0; column < 5; ++column)
      book_.set_width(data.sheet, column, column == 0 ? 40 : 22);
    std::vector<lxw_row_t> breaks;
    std::size_t count = 0;
    for (const Chart& chart : report_.charts) {
      if (!can_be_plotted(chart)) continue;
      const Plot plot(chart);
      book_.write_text(data, with_unit(plot.title, plot.value.unit), Look::Kind::heading);
      book_.write_text({data.sheet, data.row + 1, 0}, chart.note, Look::Kind::note);
      data.row += 2;
      write_plot_data(book_, data, plot, chart.live);
      const CellAt place{sheet, count / 2 * rows_each, count % 2 * 10};
      if (count > 0 && count % 6 == 0) breaks.push_back(place.y());
      add_native_chart(book_, place, plot, data, !chart.live.empty());
      if (count++ == 0 && front != nullptr) add_native_chart(book_, {front, 3, 5}, plot, data, true);
      data.row += plot.points() + 2;
    }
    breaks.push_back(0);
    require(worksheet_set_h_pagebreaks(sheet, breaks.data()));

    worksheet_gridlines(sheet, LXW_HIDE_ALL_GRIDLINES);
  }

  const Report& report_;
  Book book_;
  /// The next free row.
  CellAt summary_{};
};

}  // namespace

void write_xlsx(const Report& report, const Sink& sink, std::vector<Diagnostic>& warnings) {
  ReportBook filled(report);
  Book& book = filled.fill();
  warn_of_cut_texts(book.cut_texts(), warnings);
  book.finish(sink);
}

void write_xlsx(const Listing& listing, const Sink& sink, std::vector<Diagnostic>& /*warnings*/) {
  Book book(true);
  add_table_sheets(book, printed(say("Data")), listing);
  if (const std::int64_t too_long = book.cut_texts(); too_long > 0)
    throw Failure(
        {.cause =
             say("{texts:# text is|# texts are} longer than the 32,000 characters that a cell in Excel holds",
                 too_long),
         .remedy = say("Write CSV or JSON, which keep all.")});
  book.finish(sink);
}

}  // namespace basiscope
