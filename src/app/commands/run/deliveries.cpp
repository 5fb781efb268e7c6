#include "commands/run/deliveries.hpp"

#include <algorithm>
#include <set>

#include "analysis/data_age.hpp"
#include "history/observations.hpp"
#include "read/bytes/left_out.hpp"
#include "sap/coverage.hpp"
#include "sap/recognise.hpp"

namespace basiscope {
namespace {

/// Lately, the table came twice with no other addition in between. One that is added only now and then is not
/// expected.
bool comes_with_each_addition(const std::set<UtcTime>& times, const std::set<UtcTime>& additions) {
  constexpr Seconds same_morning = 6 * one_hour;
  constexpr std::size_t lately = 3;
  auto later = times.rbegin();
  for (std::size_t i = 1; i <= lately && i < times.size(); ++i, ++later) {
    const auto next = additions.upper_bound(*std::next(later) + same_morning);
    if (next == additions.end() || *next >= *later - same_morning) return true;
  }
  return false;
}

}  // namespace

UtcTime time_of_stored_data(const HistoryStore& store, const StoredSystem& system) {
  const UtcTime of_jobs = latest_observation(store, system, "jobs");
  return of_jobs ? of_jobs : latest_observation(store, system);
}

void check_deliveries(const Request& request, const Context& context, Report& report) {
  const auto history = std::find_if(request.files.begin(), request.files.end(), is_history);
  const auto is_input = [](const Source& file) { return why_left_out(file) == nullptr; };
  if (history == request.files.end() ||
      std::count_if(request.files.begin(), request.files.end(), is_input) > 1)
    return;
  const HistoryStore store(*history);
  Query exports(store, R"(SELECT source, max(export.as_of) OVER (PARTITION BY entry), rows, claim
      FROM export JOIN entry ON entry.id = entry WHERE system = ? AND place > 0 AND export.as_of IS NOT NULL)");
  std::set<UtcTime> additions;
  std::map<TableId, std::set<UtcTime>> sent;
  for (exports.with(store.system(report.system).id); exports.next();) {
    const Result<const TableSpec*> spec = find_spec(exports.text(0));
    const auto is_of = [&](TableId table) { return spec && table_behind((*spec)->id) == table; };
    for (const TableId table : {TableId::jobs, TableId::idocs, TableId::messages, TableId::abap_messages}) {
      if (!is_of(table)) continue;
      additions.insert(exports.time(1));
      // An empty export shows an empty table only if its source or the user says what it covers.
      const Coverage claim = Coverage::parse(exports.text(3));
      if (exports.number(2) > 0 || claim.is_whole() || claim.is_selection())
        sent[table].insert(exports.time(1));
    }
  }
  std::map<std::string, UtcTime> expected;
  for (const auto& [table, times] : sent) {
    if (comes_with_each_addition(times, additions)) expected.emplace(spec_of(table).name, *times.rbegin());
  }
  if (!expected.empty())
    check_lacking_tables(expected, *additions.rbegin(), context.data.zone, context.facts.thresholds, report);
}

}  // namespace basiscope
