#include "render/xlsx/native_chart.hpp"

#include <fmt/core.h>

#include "render/xlsx/sheets.hpp"
#include "util/utf8.hpp"

namespace basiscope {
namespace {

std::uint8_t chart_type(Chart::Kind kind) {
  switch (kind) {
    case Chart::Kind::bars: return LXW_CHART_COLUMN_STACKED;
    case Chart::Kind::tornado: return LXW_CHART_BAR;
    case Chart::Kind::points: return LXW_CHART_SCATTER;
    default: return LXW_CHART_SCATTER_STRAIGHT;
  }
}

void paint_series(lxw_chart_series* series, Chart::Kind kind, const Plot::Series& look) {
  lxw_chart_fill fill{.color = look.colour};
  lxw_chart_line line{.color = look.colour, .width = static_cast<float>(look.width)};
  if (kind == Chart::Kind::points) {
    chart_series_set_marker_type(series, LXW_CHART_MARKER_CIRCLE);
    chart_series_set_marker_size(series, 3);
    chart_series_set_marker_fill(series, &fill);
    chart_series_set_marker_line(series, &line);
  } else if (kind == Chart::Kind::bars || kind == Chart::Kind::tornado) {
    chart_series_set_fill(series, &fill);
  } else {
    chart_series_set_line(series, &line);
  }
}

void set_up_axis(lxw_chart_axis* native, const Axis& axis, bool fixed) {
  lxw_chart_font font{.size = 9, .bold = LXW_EXPLICIT_FALSE, .color = colours::muted};
  // libxlsxwriter takes a name that starts with = as a reference.
  if (!axis.label.empty()) chart_axis_set_name(native, (' ' + printable(axis.label)).c_str());
  chart_axis_set_name_font(native, &font);
  chart_axis_set_num_font(native, &font);
  chart_axis_set_num_format(native,
                            fixed || axis.unit == Unit::share ? axis.number_format().c_str() : "General");
  if (!fixed) return;
  chart_axis_set_min(native, axis.least);
  chart_axis_set_max(native, axis.most);
  chart_axis_set_major_unit(native, axis.unit == Unit::time ? 2 * axis.step : axis.step);
}

}  // namespace

void write_plot_data(Book& book, CellAt first, const Plot& plot,
                     const std::vector<std::vector<LiveCell>>& live) {
  std::vector<TableColumn> columns{{"", verbatim(plot.across.label.empty() ? " " : plot.across.label)}};
  for (const Plot::Series& series : plot.series) columns.push_back({"", verbatim(series.label)});
  write_header(book, first, columns);
  if (!plot.has_categories()) columns.front().unit = plot.across.unit;
  for (std::size_t i = 1; i < columns.size(); ++i) columns[i].unit = plot.value.unit;

  for (std::size_t point = 0; point < plot.points(); ++point) {
    Row row{plot.has_categories() ? Value(plot.categories[point]) : Value(plot.places[point])};
    std::vector<LiveCell> cells = live.empty() ? std::vector<LiveCell>() : live[point];
    for (const Plot::Series& series : plot.series) {
      // A line would drop to 0 for text, but skips #N/A.
      if (!live.empty() && !plot.has_categories())
        cells[row.size()].formula = fmt::format("IF(ISNUMBER({0}),{0},NA())", cells[row.size()].formula);
      row.push_back(series.values[point] ? Value(*series.values[point]) : Value());
    }
    write_row(book, {first.sheet, first.row + 1 + point, 0}, columns, row, cells);
  }
}

void add_native_chart(Book& book, CellAt place, const Plot& plot, CellAt data, bool live) {
  lxw_chart* const chart = workbook_add_chart(book.workbook(), chart_type(plot.kind));
  if (chart == nullptr) throw std::bad_alloc();
  const auto last = static_cast<lxw_row_t>(data.row + plot.points());
  for (std::size_t i = 0; i < plot.series.size(); ++i) {
    const auto column = static_cast<lxw_col_t>(i + 1);
    lxw_chart_series* const series = chart_add_series(chart, "=A!$A$1", "=A!$A$1");
    chart_series_set_categories(series, data.sheet->name, data.y() + 1, 0, last, 0);
    chart_series_set_values(series, data.sheet->name, data.y() + 1, column, last, column);
    chart_series_set_name_range(series, data.sheet->name, data.y(), column);
    paint_series(series, plot.kind, plot.series[i]);
  }

  lxw_chart_font title_font{.size = 11, .bold = LXW_TRUE};
  chart_title_set_name(chart, printable(plot.title).c_str());
  chart_title_set_name_font(chart, &title_font);
  chart_legend_set_position(chart, plot.series.size() > 1 ? LXW_CHART_LEGEND_BOTTOM : LXW_CHART_LEGEND_NONE);
  const bool sideways = plot.kind == Chart::Kind::tornado;
  lxw_chart_axis* const values = sideways ? chart->x_axis : chart->y_axis;
  lxw_chart_axis* const across = sideways ? chart->y_axis : chart->x_axis;
  set_up_axis(values, plot.value, !live);
  set_up_axis(across, plot.across, !live && !plot.has_categories());
  lxw_chart_line gridline{.color = colours::line};
  chart_axis_major_gridlines_set_line(values, &gridline);
  if (plot.has_categories()) {
    chart_set_series_gap(chart, 40);
    chart_axis_set_interval_unit(across, static_cast<std::uint16_t>(plot.label_stride()));
  }
  if (sideways) {
    chart_set_series_overlap(chart, 100);
    chart_axis_set_reverse(across);
    chart_axis_set_crossing_max(across);
    chart_axis_set_label_position(across, LXW_CHART_AXIS_LABEL_POSITION_LOW);
  }
  lxw_chart_options size{.x_scale = 1.3, .y_scale = 1.15};
  require(worksheet_insert_chart_opt(place.sheet, place.y(), place.x(), chart, &size));
}

std::string plot_workbook(const Plot& plot) {
  Book book(false);
  book.mark_as_report(plot.title);
  lxw_worksheet* const sheet = book.add_sheet("Data");
  write_plot_data(book, {sheet, 0, 0}, plot);
  book.set_width(sheet, 0, 24);
  std::string bytes;
  book.finish([&](std::string_view part) { bytes += part; });
  return bytes;
}

}  // namespace basiscope
