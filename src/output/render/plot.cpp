#include "render/plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "render/phrases.hpp"
#include "util/scale.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

constexpr std::int64_t serial_of_1970 = 25'569;

/// The unit in which `largest` reads best, and how many of `unit` make one of it.
std::pair<Unit, double> display_unit(Unit unit, double largest) {
  using Choice = std::pair<Unit, double>;
  std::vector<Choice> larger;
  if (unit == Unit::seconds) larger = {{Unit::minutes, 60}, {Unit::hours, 3600}};
  if (unit == Unit::bytes)
    larger = {{Unit::kilobytes, 0x1p10},
              {Unit::megabytes, 0x1p20},
              {Unit::gigabytes, 0x1p30},
              {Unit::terabytes, 0x1p40}};
  Choice best{unit, 1};
  for (const Choice& choice : larger) {
    if (largest >= 3 * choice.second) best = choice;
  }
  return best;
}

void enclose(Axis& axis, double least, double most) {
  constexpr double most_steps = 7;
  const double fewest = (most - least) / most_steps;
  axis.step = round_step(fewest);
  if (axis.unit == Unit::count) axis.step = std::max(axis.step, 1.0);
  if (axis.unit == Unit::time && fewest < 1) {
    const std::array<double, 6> hours{1, 2, 3, 6, 12, 24};
    axis.step = *std::lower_bound(hours.begin(), hours.end(), fewest * 24) / 24;
  }
  const double grain = axis.unit == Unit::time ? std::min(axis.step, 1.0) : axis.step;
  axis.least = std::floor(least / grain + 1e-9) * grain;
  axis.most = std::max(std::ceil(most / grain - 1e-9) * grain, axis.least + axis.step);
}

/// Bars are stacked.
std::pair<double, double> extent_of(const Chart& chart) {
  double least = 0;
  double most = 0;
  for (const Row& row : chart.rows) {
    double top = 0;
    for (std::size_t column = 1; column < row.size(); ++column) {
      top = row[column].number().value_or(0) + (chart.kind == Chart::Kind::bars ? top : 0);
      least = std::min(least, top);
      most = std::max(most, top);
    }
  }
  return {least, most};
}

Chart bars_by_group(const Chart& treemap) {
  constexpr std::size_t most_bars = 12;
  const bool has_one_group = treemap.rows.front()[2].exact() == treemap.rows.back()[2].exact();
  const std::size_t by = has_one_group ? 0 : 2;
  Chart bars{{.title = treemap.title, .columns = {treemap.columns[by], treemap.columns[1]}},
             Chart::Kind::tornado};
  for (const Row& row : treemap.rows) {
    if (bars.rows.empty() ||
        (bars.rows.back()[0].exact() != row[by].exact() && bars.rows.size() <= most_bars))
      bars.rows.push_back({bars.rows.size() < most_bars ? row[by] : say("All others"), Bytes()});
    std::get<std::int64_t>(bars.rows.back()[1].data) += std::get<std::int64_t>(row[1].data);
  }
  return bars;
}

int decimals_of(const Axis& axis) {
  const double step = axis.step * (axis.unit == Unit::share ? 100 : 1);
  return std::clamp(static_cast<int>(-std::floor(std::log10(step) + 1e-9)), 0, 12);
}

}  // namespace

std::vector<double> Axis::ticks() const {
  std::vector<double> all(static_cast<std::size_t>((most - least) / step + 1e-6) + 1);
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = least + static_cast<double>(i) * step;
  return all;
}

std::string Axis::tick_label(double value) const {
  if (unit == Unit::share) return format_number(value * 100, decimals_of(*this)) + " %";
  if (unit != Unit::time) return format_number(value, decimals_of(*this));
  const std::string time = format_time(LocalTime(std::llround((value - serial_of_1970) * one_day)));
  return written_date(step < 1 ? "" : time.substr(0, 4), time.substr(5, 2), time.substr(8, 2)) +
         (step < 1 ? time.substr(10) : "");
}

std::string Axis::number_format() const {
  if (unit == Unit::time) return step < 1 ? date_format(false) + " hh:mm" : date_format(true);
  const auto decimals = static_cast<std::size_t>(decimals_of(*this));
  return "#,##0" + (decimals > 0 ? '.' + std::string(decimals, '0') : "") + (unit == Unit::share ? "%" : "");
}

Plot::Plot(const Chart& chart) : kind(chart.kind), title(printed(full_title(chart))) {
  if (kind == Chart::Kind::treemap) {
    *this = Plot(bars_by_group(chart));
    for (const Row& row : chart.rows) {
      const std::string risk = printed(row[3]);
      const auto known = std::find_if(colours::risks.begin(), colours::risks.end() - 1,
                                      [&](const auto& each) { return each.first == row[3].english(); });
      tiles.push_back({printed(row[0]), printed(row[2]), row[1].number().value_or(0), known->second});
      if (std::none_of(legend.begin(), legend.end(), [&](const Series& each) { return each.label == risk; }))
        legend.push_back({risk, known->second});
    }
    return;
  }
  const auto [least, largest] = extent_of(chart);
  const double most = chart.ceiling.value_or(largest);
  is_cut_off = chart.ceiling.has_value();
  mark = chart.mark.number();
  const Unit own = chart.columns.at(1).unit;
  const auto [unit, divisor] = display_unit(own, chart.live.empty() ? std::max(most, -least) : 0);
  value = {std::string(unit == Unit::share ? "" : symbol_of(unit)), unit};
  enclose(value, least / divisor, most / divisor);

  Colour colour = colours::text;
  for (std::size_t column = 1, lines = 0; column < chart.columns.size(); ++column) {
    const std::string& key = chart.columns[column].key;
    const bool bad = key == "aborted" || key == "blocked" || key == "processes";
    const bool is_band = kind == Chart::Kind::lines && (key.ends_with("_low") || key.ends_with("_high"));
    if (!is_band) colour = bad ? colours::bad : colours::series[lines++ % colours::series.size()];
    // The ends of a band are a pale form of the line before them.
    Series& each = series.emplace_back(Series{printed(chart.columns[column].label),
                                              is_band ? 0xBFBFBFU + (colour >> 2U & 0x3F3F3FU) : colour,
                                              is_band || kind != Chart::Kind::lines ? 0.75 : 2});
    for (const Row& row : chart.rows) {
      std::optional<double>& number = each.values.emplace_back(row[column].number());
      if (number) *number /= divisor;
    }
  }

  const TableColumn& first = chart.columns.front();
  across = {is_numeric(first.unit) ? with_unit(first.label, first.unit) : "", first.unit};
  for (const Row& row : chart.rows) {
    if (has_categories()) {
      categories.push_back(printed(row.front()));
    } else {
      places.push_back(row.front().number().value_or(serial_of(row.front().exact()).value_or(0)));
    }
  }
  if (!places.empty())
    enclose(across, *std::min_element(places.begin(), places.end()),
            *std::max_element(places.begin(), places.end()));
}

Message full_title(const Chart& chart) {
  return joined({chart.group, chart.title}, ": ");
}

std::optional<double> serial_of(std::string_view iso) {
  std::string shape(iso);
  std::replace_if(
      shape.begin(), shape.end(), [](char c) { return c >= '0' && c <= '9'; }, '0');
  const auto at = [&](std::size_t first, std::size_t digits = 2) {
    int number = 0;
    std::from_chars(&iso[first], &iso[first] + digits, number);
    return number;
  };
  const auto clock_at = [&](std::size_t first) {
    return (at(first) * 3600 + at(first + 3) * 60 + at(first + 6)) / 86'400.0;
  };
  if (shape == "00:00:00") return at(0) < 24 ? std::optional(clock_at(0)) : std::nullopt;
  if (shape != "0000-00-00" && shape != "0000-00-00T00:00:00") return std::nullopt;
  const CalendarDate date{at(0, 4), at(5), at(8)};
  if (!exists(date) || date.year <= 1900) return std::nullopt;
  return static_cast<double>(day_number(date) + serial_of_1970) + (iso.size() > 10 ? clock_at(11) : 0);
}

std::string date_format(bool with_year) {
  std::string format;
  for (const char c : written_date(with_year ? "yyyy" : "", "mm", "dd"))
    format.append(c > ' ' && c <= '~' && !is_letter(c) ? "\\" : "").push_back(c);
  return format;
}

std::string with_unit(const Value& label, Unit unit) {
  const std::string_view symbol = symbol_of(unit);
  return symbol.empty() || unit == Unit::share ? printed(label)
                                               : fmt::format("{} ({})", printed(label), symbol);
}

}  // namespace basiscope
