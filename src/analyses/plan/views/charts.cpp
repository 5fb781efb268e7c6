#include <utility>

#include "plan/views.hpp"

namespace basiscope {
namespace {

/// Memory is what HANA runs out of.
Space chart_space(const Stock& stock) {
  return stock.has_memory ? Space::memory : Space::disk;
}

Message removable_label(const Stock& stock) {
  const Message label = !stock.sized()                        ? say("Removable")
                        : chart_space(stock) == Space::memory ? say("Removable in memory")
                                                              : say("Removable on disk");
  const bool is_bound = chart_space(stock) == Space::memory ? stock.has_bound_memory : stock.has_bound_sizes;
  return is_bound ? say("{removable}, at most", label) : label;
}

/// Without sizes, a chart shows rows.
Value chart_value(const Stock& stock, const Mass& mass) {
  return stock.sized() ? Value(mass.in(chart_space(stock))) : Value(mass.rows);
}

}  // namespace

void add_removal_curve(const Stock& stock, Report& report) {
  constexpr std::int64_t most_points = 150;
  const Unit unit = stock.sized() ? Unit::bytes : Unit::count;
  Chart chart{{"curve:" + std::string(stock.family().id),
               plan_section,
               say("{family}: what each retention would remove", stock.family().label),
               {{"days", say("Retention"), Unit::days},
                {"removable", removable_label(stock), unit},
                {"blocked", say("Blocked or protected"), unit}}},
              Chart::Kind::lines};
  const std::int64_t oldest = std::ssize(stock.by_age()) - 1;
  const std::int64_t step = oldest / most_points + 1;
  std::vector<Holding> points(static_cast<std::size_t>((oldest + step - 1) / step + 1));
  for (const ClassStock& its : stock.classes) {
    std::vector<Holding> from_age(its.by_age.size() + 1);
    for (std::size_t age = its.by_age.size(); age-- > 0;)
      (from_age[age] = from_age[age + 1]) += its.by_age[age];
    const auto older_than = [&](std::int64_t days) {
      return from_age[static_cast<std::size_t>(std::min<std::int64_t>(days + 1, std::ssize(its.by_age)))];
    };
    for (std::int64_t days = 0; Holding & point : points) {
      const std::optional<std::int64_t> kept = Decision{&stock, &its, days}.days();
      if (kept) point.removable += older_than(*kept).taken;
      if (kept && *kept < stock.oldest_expired)
        point.removable += older_than(-1).expired.without(older_than(*kept).expired);
      point.blocked += older_than(days).all().without(kept ? older_than(*kept).due() : Mass());
      days += step;
    }
  }
  for (std::int64_t days = 0; const Holding& point : points) {
    chart.rows.push_back({Days{static_cast<double>(days)}, chart_value(stock, point.removable),
                          chart_value(stock, point.blocked)});
    days += step;
  }
  report.add(std::move(chart));
}

void add_age_histogram(const Decision& decision, Report& report) {
  constexpr std::size_t most_bars = 120;
  const Stock& stock = *decision.stock;
  const Unit unit = stock.sized() ? Unit::bytes : Unit::count;
  Chart chart{{"ages:" + decision.key(),
               plan_section,
               label_of(decision),
               {{"days", say("Age up to"), Unit::days},
                {"kept", say("Kept"), unit},
                {"removable", removable_label(stock), unit},
                {"blocked", say("Blocked by status"), unit}}},
              Chart::Kind::bars,
              say("By age")};
  const std::vector<Holding>& by_age = decision.its->by_age;
  const std::size_t step = by_age.size() / most_bars + 1;
  for (std::size_t first = 0; first < by_age.size(); first += step) {
    Mass kept;
    Holding older;
    for (std::size_t age = first; age < std::min(by_age.size(), first + step); ++age) {
      const auto is_past = [&](std::optional<std::int64_t> days) {
        return days && std::cmp_greater(age, *days);
      };
      const Holding& day = by_age[age];
      const Mass goes = is_past(decision.days())   ? day.taken
                        : decision.takes_expired() ? day.expired
                                                   : Mass();
      older.removable += goes;
      kept += (day.removable.without(day.due()) += day.taken).without(goes);
      (is_past(decision.wanted_days) ? older.blocked : kept) += by_age[age].blocked;
    }
    chart.rows.push_back({Days{static_cast<double>(first + step - 1)}, chart_value(stock, kept),
                          chart_value(stock, older.removable), chart_value(stock, older.blocked)});
  }
  report.add(std::move(chart));
}

}  // namespace basiscope
