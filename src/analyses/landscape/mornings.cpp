#include "landscape/mornings.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "jobs/morning.hpp"
#include "report/conclude.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

Table line_for_each(const std::vector<SystemMorning>& mornings) {
  Table table{"morning_systems",
              overview_section,
              say("Systems"),
              {{"system", say("System")},
               {"state", say("Rating")},
               {"group", say("Group")},
               {"as_of", say("Data from"), Unit::time},
               {"critical", say("Critical"), Unit::count},
               {"warnings", say("Warnings"), Unit::count},
               {"new", say("New"), Unit::count},
               {"resolved", say("Resolved"), Unit::count},
               {"top_issue", say("Most urgent")}}};
  for (const SystemMorning& each : mornings) {
    const Report& own = each.report;
    const auto figure = [&](const char* key) {
      return own.metric(key) != nullptr ? own.metric(key)->value : Value();
    };
    table.rows.push_back({own.system, word_of(own.rating), each.group, each.exported,
                          own.count(Severity::critical), own.count(Severity::warning), figure("morning.new"),
                          figure("morning.resolved"),
                          !own.findings.empty() ? own.findings.front().heading() : Message()});
  }
  table.printed_rows = table.rows.size();
  return table;
}

void add_counts(const Report& own, Report& all) {
  for (const Metric& metric : own.metrics) {
    if (metric.rank != Metric::Rank::headline || metric.value.unit != Unit::count) continue;
    const auto sum = std::find_if(all.metrics.begin(), all.metrics.end(),
                                  [&](const Metric& each) { return each.key == metric.key; });
    if (sum == all.metrics.end()) {
      all.metrics.push_back(metric);
    } else {
      std::get<std::int64_t>(sum->value.data) += std::get<std::int64_t>(metric.value.data);
    }
  }
}

/// The rows of all systems' tables of that id, each after the name of its system.
Table rows_of_all(const std::vector<SystemMorning>& mornings, const char* id) {
  Table all;
  for (const SystemMorning& each : mornings) {
    const Table* const own = each.report.table(id);
    if (own == nullptr) continue;
    if (all.id.empty()) {
      all = {own->id, own->section, own->title, own->columns, own->note};
      all.columns.insert(all.columns.begin(), {"system", say("System")});
    }
    for (const Row& row : own->rows) {
      Row& added = all.rows.emplace_back(row);
      added.insert(added.begin(), each.report.system);
    }
  }
  return all;
}

/// What several systems say in the same words is said once, after their names.
template <class Item, class Words>
void say_once(const std::vector<SystemMorning>& mornings, std::vector<Item> Report::*list, Words words_of,
              Report& all) {
  std::map<std::string, std::pair<Item, std::vector<std::string>>> distinct;
  for (const SystemMorning& each : mornings) {
    for (Item item : each.report.*list) {
      const std::string text = std::invoke(words_of, item).text();
      distinct.try_emplace(text, std::move(item), std::vector<std::string>())
          .first->second.second.push_back(each.report.system);
    }
  }
  for (auto& [text, said] : distinct) {
    Message& words = std::invoke(words_of, said.first);
    if (said.second.size() < mornings.size())
      words = say("{systems}: {text}", listed(said.second, 10), words);
    (all.*list).push_back(std::move(said.first));
  }
}

void take_findings(Report& own, Report& all) {
  for (const auto list : {&Report::findings, &Report::accepted}) {
    for (Finding& finding : own.*list) {
      finding.system = own.system;
      if (!finding.under.empty()) finding.under = own.system + '/' + finding.under;
      (all.*list).push_back(std::move(finding));
    }
  }
  for (const auto list : {&Report::warnings, &Report::skipped_files}) {
    for (Diagnostic& each : own.*list) {
      if (!contains(each.file, own.system)) each.file = joined({own.system, each.file}, ", ").text();
      (all.*list).push_back(std::move(each));
    }
  }
  all.inputs.insert(all.inputs.end(), own.inputs.begin(), own.inputs.end());
}

}  // namespace

void join_mornings(std::vector<SystemMorning> mornings, Report& all) {
  const auto urgency = [](const SystemMorning& each) {
    return std::pair(each.report.rating != Rating::green, each.report.rating);
  };
  std::stable_sort(mornings.begin(), mornings.end(),
                   [&](const SystemMorning& a, const SystemMorning& b) { return urgency(a) > urgency(b); });
  all.layout = Layout::brief;
  all.metrics.insert(
      all.metrics.begin(),
      {{"landscape.systems", say("Systems"), std::ssize(mornings)}, {}, Metric::Rank::headline});
  all.add(line_for_each(mornings));
  say_once(mornings, &Report::gaps, &Gap::question, all);
  say_once(mornings, &Report::assumptions, std::identity(), all);
  for (SystemMorning& each : mornings) {
    all.scrutiny.note_check(true);
    all.scrutiny.note_blind_spot(each.report.rating == Rating::unrated);
    if (!each.is_silent) add_counts(each.report, all);
    take_findings(each.report, all);
  }
  conclude(all, {}, all.scrutiny.allows_green());
  all.main_tables = {brief_table};
  all.add(morning_list(all, true));
  for (const char* id : {resolved_table, excused_table, backlog_table, "deadlines"})
    all.add(rows_of_all(mornings, id));
  if (all.table(resolved_table) != nullptr) all.main_tables.emplace_back(resolved_table);
}

}  // namespace basiscope
