#include <algorithm>
#include <cmath>

#include "database/parts.hpp"
#include "facts/database_sizes.hpp"
#include "facts/stock.hpp"
#include "facts/table_sizes.hpp"
#include "rules/analysis.hpp"

namespace basiscope {
namespace {

/// The plan does not show these limits.
Rule limit_of_the_database() {
  Rule rule = rules::growth_limit;
  rule.link = {say("Open the database"), "database"};
  return rule;
}

class LimitWriter {
 public:
  LimitWriter(const Context& context, Report& report) : context_(context), report_(report) {}

  /// Notes it if `present`, with `per_day` more each day, passes `limit` within 24 months. `today` is 0 if it
  /// is not known.
  void add(const Message& name, const Value& present, const Value& limit, double per_day, std::int64_t today,
           Phrase action) {
    constexpr double horizon_days = 730;
    constexpr double urgent_days = 90;
    const double room = limit.number().value_or(0) - present.number().value_or(0);
    if (room > per_day * horizon_days && room > 0) return;
    const double days = room > 0 ? room / per_day : 0;
    if (today == 0 && context_.now) today = context_.data.local(context_.now).day();
    const Value date = when(today > 0, Value::date(today + std::llround(days)));
    const Value monthly = Value::of(std::int64_t{std::llround(per_day * days_of_a_month)}, limit.unit);
    Message summary = say("It is at {present}, and the limit of {limit} is passed already.", present, limit);
    if (room > 0) {
      summary = say("It is at {present}, and grows by {growth} a month.", present, monthly);
      summary.add(date.empty()
                      ? say("At that rate the limit of {limit} is reached in {days:# day|# days}.", limit,
                            std::llround(days))
                      : say("At that rate the limit of {limit} is reached about {day}.", limit, date));
    }
    report_.findings.push_back({.rule = limit_of_the_database(),
                                .severity = days <= urgent_days ? Severity::critical : Severity::warning,
                                .subject = name.text(),
                                .summary = summary,
                                .evidence = {{"limit", say("Limit"), limit},
                                             {"present", say("Now"), present},
                                             {"per_month", say("Growth a month"), when(per_day > 0, monthly)},
                                             {"date", say("As things are"), date}},
                                .action = action,
                                .impact = -days,
                                .subject_words = name});
  }

  void check_rows(const TableSize& size, const std::optional<Growth>& growth) {
    constexpr std::int64_t worth_a_look = 10'000'000;
    if (size.rows < worth_a_look) return;
    const std::string_view table = context_.data.names[size.table];
    const std::optional<std::int64_t> limit = hana_row_limit(context_.data, table);
    // With more rows it is partitioned, or not on HANA.
    if (!limit || size.rows >= *limit) return;
    const Message name = say("Rows of {table} on HANA", table);
    constexpr Phrase action =
        say("Clean it up or archive it, or have the database team partition it. The limit holds for each "
            "partition.");
    if (growth && growth->rows && growth->is_a_trend()) {
      add(name, size.rows, *limit, ratio(*growth->rows, growth->days), size.day, action);
    } else if (size.weekly_growth >= 0) {
      add(name, size.rows, *limit, static_cast<double>(size.rows) * size.weekly_growth / 7, size.day, action);
    } else if (size.rows >= *limit / 10 * 9) {
      report_.findings.push_back(
          {.rule = limit_of_the_database(),
           .subject = name.text(),
           .summary = say("It has {rows:# row|# rows}, and the limit is {limit}. A second list would show "
                          "when that is reached.",
                          size.rows, *limit),
           .evidence = {{"limit", say("Limit"), *limit}, {"present", say("Now"), size.rows}},
           .action = action,
           .subject_words = name});
    }
  }

 private:
  const Context& context_;
  Report& report_;
};

/// How large they were before is not known, since a list has only the largest tables.
void add_newcomers(std::vector<const TableSize*> tables, Metric::Rank rank, const Snapshot& data,
                   Report& report) {
  constexpr std::size_t most_named = 4;
  if (tables.empty()) return;
  std::stable_sort(tables.begin(), tables.end(),
                   [](const TableSize* a, const TableSize* b) { return a->size > b->size; });
  Bytes sum;
  std::vector<Value> names;
  names.reserve(tables.size());
  for (const TableSize* table : tables) {
    sum += table->size;
    names.emplace_back(say("{table} ({size})", data.names[table->table], table->size));
  }
  report.metrics.push_back(
      {{"database.new_bytes", say("New to the list, as {table}", data.names[tables.front()->table]), sum},
       database_section,
       rank});
  report.assumptions.push_back(
      say("These tables are in no earlier list, so up to {size} of growth is not in the rate or the limits: "
          "{tables}.",
          sum, listed(std::move(names), most_named)));
}

}  // namespace

void add_growth(const Context& context, const DatabaseQuestion& question, Report& report) {
  const DatabaseSizes& sizes = context.facts.get<DatabaseSizes>();
  LimitWriter limits(context, report);
  std::vector<std::pair<const DatabaseSizes::Entry*, Growth>> grown;
  Bytes total;
  Bytes change;
  std::vector<const TableSize*> newcomers;
  double per_day = 0;
  std::int64_t days = 0;
  std::int64_t today = 0;
  for (const DatabaseSizes::Entry& entry : sizes.tables) {
    if (question.family && entry.area != question.family) continue;
    const std::optional<Growth> growth = sizes.growth_of(*entry.size);
    limits.check_rows(*entry.size, growth);
    total += sizes.size_of(entry);
    today = std::max<std::int64_t>(today, entry.size->day);
    if (sizes.size_of(entry).count == 0) continue;
    if (!growth) newcomers.push_back(entry.size);
    if (!growth) continue;
    grown.emplace_back(&entry, *growth);
    change += growth->bytes;
    per_day += growth->bytes_per_day();
    days = std::max(days, growth->days);
  }
  if (const std::optional<Bytes> limit = context.facts.settings.database_limit; limit && !question.family)
    limits.add(sizes.space == Space::memory ? say("Database, in memory") : say("Database"), total, *limit,
               Growth{days}.is_a_trend() ? per_day : 0, today,
               say("Clean up or archive the families that grow most, or provide more space."));
  if (grown.empty()) {
    if (question.asked_for)
      report.gaps.push_back(
          {say("What grows, and how fast?"), "SIZES",
           say("Add an older list with its date in its name, as in sizes-2026-01-15.csv, or "
               "keep the lists in a history.")});
    return;
  }
  const bool is_disk = sizes.space == Space::disk;
  const auto monthly = [](double daily) { return Bytes{std::llround(daily * days_of_a_month)}; };
  const Metric::Rank rank = question.asked_for ? Metric::Rank::headline : Metric::Rank::detail;
  report.metrics.push_back({{"database.growth_bytes",
                             is_disk ? say("Growth on disk in {days:# day|# days}", days)
                                     : say("Growth in memory in {days:# day|# days}", days),
                             change},
                            database_section,
                            rank});
  report.metrics.push_back(
      {{"database.growth_bytes_per_month",
        is_disk ? say("Growth on disk a month") : say("Growth in memory a month"), monthly(per_day)},
       database_section});
  add_newcomers(std::move(newcomers), rank, context.data, report);
  Table table{"database_growth",
              database_section,
              is_disk ? say("What grew on disk") : say("What grew in memory"),
              {{"table", say("Table")},
               {"change_bytes", say("Change"), Unit::bytes},
               {"monthly_bytes", say("A month"), Unit::bytes},
               {"bytes", say("Now"), Unit::bytes},
               {"change_rows", say("Change in rows"), Unit::count},
               {"days", say("Days"), Unit::count},
               {"family", say("Family")}},
              say("Since the oldest list of the last year. A table that is new to the list is not counted.")};
  keep_first(grown, context.row_limit, table, [](const auto& a, const auto& b) {
    return std::tie(b.second.bytes, a.first) < std::tie(a.second.bytes, b.first);
  });
  for (const auto& [entry, growth] : grown) {
    table.rows.push_back({context.text(entry->size->table), growth.bytes, monthly(growth.bytes_per_day()),
                          entry->size->size, when(growth.rows.has_value(), growth.rows.value_or(0)),
                          growth.days,
                          entry->area ? Value(family_of(*entry->area).label) : say("Other tables")});
  }
  report.add(std::move(table));
}

}  // namespace basiscope
