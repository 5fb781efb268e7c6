#pragma once

#include <optional>
#include <string>
#include <vector>

#include "render/colours.hpp"

namespace basiscope {

struct Axis {
  /// With the unit.
  std::string label;
  Unit unit = Unit::number;
  /// Round numbers that enclose the values.
  double least = 0;
  double most = 1;
  double step = 1;

  std::vector<double> ticks() const;
  std::string tick_label(double value) const;
  /// The same, as a spreadsheet's number format.
  std::string number_format() const;
};

/// A chart as documents draw it: in the unit that reads best, with times as a spreadsheet's serial days.
struct Plot {
  struct Series {
    std::string label;
    Colour colour;
    /// Of its line, in points.
    double width;
    std::vector<std::optional<double>> values;
  };

  /// A table of a treemap.
  struct Tile {
    std::string label;
    std::string group;
    double value;
    Colour colour;
  };

  /// Word and Excel have no treemap that all their versions draw, so such a chart is also bars by group.
  /// The chart must be one that `can_be_plotted`. A live one keeps its units, for its formulas' sake.
  explicit Plot(const Chart& chart);

  bool has_categories() const { return kind == Chart::Kind::bars || kind == Chart::Kind::tornado; }
  /// A native chart labels every so many categories.
  std::size_t label_stride() const {
    return across.unit == Unit::date || across.unit == Unit::days ? (points() + 6) / 7 : 1;
  }
  std::size_t points() const { return series.front().values.size(); }

  Chart::Kind kind;
  std::string title;
  /// Of the points: either their names, or their places on `across`.
  std::vector<std::string> categories;
  std::vector<double> places;
  Axis across;
  Axis value;
  /// Some values lie beyond the end of their axis.
  bool is_cut_off = false;
  /// The place on `across` that the user has chosen.
  std::optional<double> mark;
  std::vector<Series> series;
  /// Of a treemap, group by group; and what their colours mean.
  std::vector<Tile> tiles;
  std::vector<Series> legend;
};

inline bool can_be_plotted(const Chart& chart) {
  return chart.kind != Chart::Kind::heatmap && chart.kind != Chart::Kind::timeline &&
         chart.kind != Chart::Kind::states;
}

/// With its group.
Message full_title(const Chart& chart);

/// A spreadsheet's number for an ISO date, date and time, or time of day. Nothing for other text, and for a
/// day that spreadsheets cannot hold.
std::optional<double> serial_of(std::string_view iso);

/// "Spool (MB)".
std::string with_unit(const Value& label, Unit unit);

/// The number format of Excel that shows a date as `written_date` does.
std::string date_format(bool with_year);

}  // namespace basiscope
