#include "render/document/timeline.hpp"

#include <algorithm>
#include <cmath>

#include "render/document/typeface.hpp"
#include "render/phrases.hpp"
#include "util/utf8.hpp"

namespace basiscope {
namespace {

/// A table in Word has at most 63 columns.
constexpr Seconds slots = 60;
constexpr double lane_width = 95;

struct Bar {
  std::string job;
  /// A cell shows the run that ranks highest: by its kind, which is an index of `bar_colours`, and then by
  /// its runtime.
  std::pair<std::size_t, double> rank;
};
constexpr std::array<Colour, 4> bar_colours{0xE9EFFA, 0x9DBCF2, 0xF7D27E, 0xF0918A};

/// From a whole hour, and in whole minutes to a slot.
TimeSpan shown_time(TimeSpan known, TimeSpan focus) {
  const bool has_focus = focus.from && focus.to >= known.from && focus.from <= known.to;
  const LocalTime to = has_focus ? std::min(known.to, focus.to + 2 * one_hour) : known.to;
  LocalTime from = std::max({known.from, to - one_day, has_focus ? focus.from - 2 * one_hour : known.from});
  from = from - from.seconds() % one_hour;
  Seconds minutes = std::max<Seconds>(1, (to - from + slots * one_minute - 1) / (slots * one_minute));
  if (minutes > 3) minutes += (3 - minutes % 3) % 3;
  return {from, from + minutes * slots * one_minute};
}

}  // namespace

Grid timeline_grid(const Chart& chart, TimeSpan focus, Message& note) {
  constexpr std::size_t most_lanes = 50;
  constexpr Seconds labelled_every = 10;
  constexpr double late = 120;
  const TimeSpan time = shown_time(chart.span, focus);
  const Seconds step = (time.to - time.from) / slots;
  const double origin = serial_of(format_iso(time.from)).value_or(0);
  std::vector<Bar> bars;
  bars.reserve(chart.rows.size());
  std::vector<std::pair<std::string, std::array<const Bar*, slots>>> lanes;
  for (const Row& row : chart.rows) {
    const Seconds start = std::llround((serial_of(row[1].exact()).value_or(0) - origin) * one_day);
    const Seconds end = start + std::max<Seconds>(1, std::llround(row[2].number().value_or(0)));
    if (end <= 0 || start >= slots * step) continue;
    const Bar& bar = bars.emplace_back(Bar{printed(row[3]),
                                           {row[4].exact() == "aborted"           ? 3
                                            : row[5].number().value_or(0) >= late ? 2
                                            : (end - start) * 2 >= step           ? 1
                                                                                  : 0,
                                            end - start}});
    auto lane = std::find_if(lanes.begin(), lanes.end(), [&](const auto& each) {
      return each.first == row[0].exact(Audience::document);
    });
    if (lane == lanes.end()) lane = lanes.insert(lane, {row[0].exact(Audience::document), {}});
    for (Seconds slot = std::max<Seconds>(0, start / step); slot < slots && slot * step < end; ++slot) {
      const Bar*& shown = lane->second[static_cast<std::size_t>(slot)];
      if (shown == nullptr || shown->rank < bar.rank) shown = &bar;
    }
  }
  Grid grid{.columns = std::vector<Grid::Column>(slots + 1, {.width = (a4::text_width - lane_width) / slots}),
            .padding = 0.5,
            .is_picture = true,
            .has_header = false,
            .style = &styles::tiny,
            .inset = 1.5};
  grid.columns.front().width = lane_width;
  std::vector<Grid::Cell>& hours = grid.rows.emplace_back(1, Grid::Cell{"", colours::calm});
  for (Seconds slot = 0; slot < slots; slot += labelled_every)
    hours.push_back(
        {'|' + format_hour_minute((time.from + slot * step).time_of_day()), colours::calm, labelled_every});
  const Typeface face(false);
  for (const auto& [lane, cells] : std::span(lanes).first(std::min(lanes.size(), most_lanes))) {
    std::vector<Grid::Cell>& row =
        grid.rows.emplace_back(1, Grid::Cell{face.fit(printable(lane), styles::tiny.size, lane_width - 2)});
    for (auto first = cells.begin(); first != cells.end();) {
      const Bar* const bar = *first;
      const auto span = static_cast<std::size_t>(
          std::find_if(first, cells.end(), [&](const Bar* each) { return each != bar; }) - first);
      const bool is_named = bar != nullptr && span >= 3;
      row.push_back({is_named ? face.fit(bar->job, styles::tiny.size, grid.width_of(1, span) - 2) : "",
                     bar == nullptr ? colours::white : bar_colours[bar->rank.first], span});
      first += span;
    }
  }
  note =
      say("From {from} to {to}, in steps of {step}. A pale step has only short runs. Yellow runs started "
          "late, and red ones were cancelled.",
          time.from, time.to, Value::seconds(step));
  if (lanes.size() > most_lanes)
    note.add(say("The first {shown} of {all} work processes.", most_lanes, lanes.size()));
  return grid;
}

}  // namespace basiscope
