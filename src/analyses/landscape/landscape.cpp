#include "landscape/landscape.hpp"

#include "changes/clean_up.hpp"
#include "changes/stored.hpp"
#include "facts/as_of.hpp"
#include "facts/retention_settings.hpp"
#include "history/load.hpp"
#include "report/bounds.hpp"
#include "rulebook/rulebook.hpp"
#include "rules/jobs.hpp"
#include "schedule/deadline.hpp"
#include "schedule/job_group.hpp"

namespace basiscope {
namespace {

constexpr Phrase landscape_section = say("Landscape");

/// What the findings of a system were at one time.
struct Standing {
  std::int64_t critical = 0;
  std::int64_t warnings = 0;
  Message top_issue;
};

/// In the order in which systems are listed.
enum class SystemRating { red, yellow, no_data, not_rated, green };

Message trend_between(const Standing& before, const Standing& now) {
  const auto order = std::pair(now.critical, now.warnings) <=> std::pair(before.critical, before.warnings);
  if (std::is_eq(order)) return say("same");
  return std::is_gt(order) ? say("worse: was {critical} critical, {warnings:# warning|# warnings}",
                                 before.critical, before.warnings)
                           : say("better: was {critical} critical, {warnings:# warning|# warnings}",
                                 before.critical, before.warnings);
}

class LandscapeWriter {
 public:
  LandscapeWriter(const HistoryStore& store, const JobSettings& jobs, ImportOptions import)
      : store_(store), jobs_(jobs), import_(std::move(import)) {}

  void add(const StoredSystem& system, Interval period) {
    // Each area is compared from its last state before the period, or else from its first.
    std::vector<AreaStates> areas = states_at(store_, system, period.from, period.to);
    UtcTime latest;
    for (AreaStates& area : areas) {
      if (!area.before) area.before = area.first;
      latest = std::max(latest, area.after);
    }
    const Value as_of = latest ? Value::date(system.zone.to_local(latest).day()) : Value();
    if (latest < period.from) {
      by_rating_[SystemRating::no_data].push_back(
          {system.name, say("no data"), as_of, {}, {}, {}, {}, say("Nothing was added in this period.")});
      return;
    }
    const Standing before = standing(system, areas, &AreaStates::before);
    Standing now = standing(system, areas, &AreaStates::after);
    missed_lately_.clear();
    add_runs(system, period);
    // The exports may have been added without these deadlines.
    if (now.top_issue.empty() && !missed_lately_.empty())
      now = {0, 1, say("{rule}: {subject}", rules::job_deadline.title, missed_lately_)};
    const bool has_two_states = std::any_of(areas.begin(), areas.end(), [](const AreaStates& each) {
      return each.area != "growth" && each.before < each.after;
    });
    using enum SystemRating;
    const auto [rating, word] = now.critical > 0                   ? std::pair(red, say("red"))
                                : now.warnings > 0                 ? std::pair(yellow, say("yellow"))
                                : may_hide_failures(system, areas) ? std::pair(not_rated, say("not rated"))
                                                                   : std::pair(green, say("green"));
    by_rating_[rating].push_back({system.name, word, as_of, now.critical, now.warnings,
                                  has_two_states ? trend_between(before, now) : say("one state only"),
                                  growth(system, period), now.top_issue});
    for (const AreaStates& area : areas) {
      const std::optional<Freed> freed = freed_between(store_, system, area);
      const auto [rows, bytes, is_bound] = freed.value_or(Freed());
      const Result<Area> family = RetentionSettings().find_family(area.area);
      const std::int64_t promised =
          store_.number("SELECT sum(rows) FROM promise WHERE system = ? AND area = ? AND as_of = ?",
                        system.id, area.area, area.before);
      if (rows == 0 && (promised == 0 || area.before == area.after)) continue;
      freed_.rows.push_back({system.name, family ? family_of(*family).label : area.area,
                             when(freed.has_value(), rows), when(bytes.count > 0, at_most(is_bound, bytes)),
                             when(promised > 0, promised),
                             Value::date(system.zone.to_local(area.before).day()),
                             Value::date(system.zone.to_local(area.after).day())});
      freed_bytes_ += bytes;
      is_freed_bound_ = is_freed_bound_ || is_bound;
    }
  }

  Report report(Message title) && {
    for (const auto& [rating, rows] : by_rating_)
      systems_.rows.insert(systems_.rows.end(), rows.begin(), rows.end());
    const std::size_t all = systems_.rows.size();
    const std::size_t red = by_rating_[SystemRating::red].size();
    const std::size_t yellow = by_rating_[SystemRating::yellow].size();
    const std::size_t green = by_rating_[SystemRating::green].size();
    const std::size_t unknown = all - red - yellow - green;
    Report report{
        .title = std::move(title),
        .rating = red > 0                   ? Rating::red
                  : yellow > 0              ? Rating::yellow
                  : unknown > 0 || all == 0 ? Rating::unrated
                                            : Rating::green,
        .verdict = unknown > 0
                       ? say("{systems:# system|# systems}: {red} red, {yellow} yellow, {green} green, "
                             "{others} not rated.",
                             all, red, yellow, green, unknown)
                       : say("{systems:# system|# systems}: {red} red, {yellow} yellow, {green} green.", all,
                             red, yellow, green),
        .metrics =
            {{{"landscape.systems", say("Systems"), std::ssize(systems_.rows)}, {}, Metric::Rank::in_a_table},
             {{"landscape.freed_bytes", say("Freed by clean-up"), at_most(is_freed_bound_, freed_bytes_)},
              {},
              Metric::Rank::in_a_table}},
        .layout = Layout::paper};
    for (Table* table : {&systems_, &runs_, &failures_, &deadlines_, &freed_}) {
      table->printed_rows = table->rows.size();
      report.main_tables.push_back(table->id);
      report.add(std::move(*table));
    }
    report.key_parts = report.main_tables;
    return report;
  }

 private:
  /// What can stop a whole system comes before what concerns one job. The alphabet decides the rest.
  Standing standing(const StoredSystem& system, const std::vector<AreaStates>& areas,
                    UtcTime AreaStates::*time) const {
    Standing standing;
    std::optional<std::tuple<bool, bool, std::string>> top;
    for (const AreaStates& area : areas) {
      for (const StoredFinding& finding : findings_at(store_, system, area.area, area.*time)) {
        if (severity_of(finding) == Severity::info || finding.is_accepted) continue;
        const bool is_critical = severity_of(finding) == Severity::critical;
        ++(is_critical ? standing.critical : standing.warnings);
        const Rule* const rule = find_rule(finding.rule);
        const std::tuple rank(!is_critical,
                              rule != nullptr && (rule->is_about_jobs || rule->area == "buffering"),
                              heading_of(finding).text());
        if (top && *top <= rank) continue;
        top = rank;
        standing.top_issue = heading_of(finding);
      }
    }
    return standing;
  }

  bool may_hide_failures(const StoredSystem& system, const std::vector<AreaStates>& areas) const {
    return std::any_of(areas.begin(), areas.end(), [&](const AreaStates& area) {
      return store_.number(
                 "SELECT may_hide_failures FROM observation WHERE system = ? AND area = ? AND as_of = ?",
                 system.id, area.area, area.after) != 0;
    });
  }

  /// Of the tables that have two sizes of the same kind.
  Value growth(const StoredSystem& system, Interval period) const {
    Query query(
        store_,
        R"(WITH ends AS (SELECT name, coalesce(max(CASE WHEN as_of <= ?2 THEN day END), min(day)) AS first, max(day) AS last FROM table_size
          WHERE system = ?1 AND as_of <= ?3 AND (system, name, day) NOT IN memory_size GROUP BY name)
        SELECT sum(b.bytes - a.bytes), max(julianday(last) - julianday(first)) FROM ends JOIN table_size AS a ON (a.system, a.name, a.day) = (?1, ends.name, first)
        JOIN table_size AS b ON (b.system, b.name, b.day) = (?1, ends.name, last) WHERE first < last AND b.as_of > ?2)");
    if (!query.with(system.id, period.from, period.to).next() || query.number(1) == 0) return {};
    return Bytes{query.number(0) / query.number(1) * 30 +
                 query.number(0) % query.number(1) * 30 / query.number(1)};
  }

  void add_runs(const StoredSystem& system, Interval period) {
    constexpr std::size_t most_failures = 5;
    std::map<std::string, std::pair<std::int64_t, UtcTime>> failing;
    std::int64_t runs = 0;
    std::int64_t cancelled = 0;
    Query query(
        store_,
        R"(SELECT job, sum(runs), sum(runs * (status = 'aborted')), max(CASE status WHEN 'aborted' THEN coalesce(ended, nullif(started, 0), planned) END) FROM job_run
        WHERE system = ? AND status IN ('finished', 'aborted') AND coalesce(ended, nullif(started, 0), planned) BETWEEN ? AND ? GROUP BY job)");
    for (query.with(system.id, period.from, period.to); query.next();) {
      runs += query.number(1);
      cancelled += query.number(2);
      if (query.number(2) == 0) continue;
      const NamePattern pattern = pattern_of(query.text(0));
      auto& [count, latest] = failing[pattern.dated ? pattern.text : std::string(query.text(0))];
      count += query.number(2);
      latest = std::max(latest, query.time(3));
    }
    if (runs == 0) return;
    runs_.rows.push_back(
        {system.name, runs, cancelled, Value::share(ratio(cancelled, runs)), std::ssize(failing)});
    std::vector<std::pair<std::string, std::pair<std::int64_t, UtcTime>>> worst(failing.begin(),
                                                                                failing.end());
    std::stable_sort(worst.begin(), worst.end(),
                     [](const auto& a, const auto& b) { return a.second > b.second; });
    worst.resize(std::min(worst.size(), most_failures));
    for (const auto& [job, failures] : worst)
      failures_.rows.push_back({system.name, job, failures.first, system.zone.to_local(failures.second)});
    add_deadlines(system, period);
  }

  void add_deadlines(const StoredSystem& system, Interval period) {
    if (std::none_of(jobs_.duties.begin(), jobs_.duties.end(),
                     [](const JobDuty& each) { return each.deadline; })) {
      deadlines_.note =
          say("No deadlines were given, so these are only the findings that were stored when exports were "
              "added.");
      Query query(store_,
                  "SELECT subject, count(DISTINCT summary), max(as_of) FROM finding WHERE system = ? AND "
                  "rule = ? AND as_of BETWEEN ? AND ? GROUP BY subject");
      for (query.with(system.id, rules::job_deadline.id, period.from, period.to); query.next();)
        deadlines_.rows.push_back({system.name,
                                   query.text(0),
                                   {},
                                   {},
                                   query.number(1),
                                   Value::date(system.zone.to_local(query.time(2)).day()),
                                   {}});
      return;
    }
    import_.zone = system.zone;
    const Snapshot data = load_with_history(store_, system, {}, import_);
    const SystemSettings settings{jobs_};
    const Facts facts(data, settings, {});
    const UtcTime now = std::min(period.to, facts.as_of.of(Area::jobs));
    for (const WatchedJob& job : jobs_with_deadlines(data.jobs, facts)) {
      std::int64_t days = 0;
      std::int64_t missed = 0;
      UtcTime latest;
      for (const DeadlineState& state : judge_deadlines(
               job, {std::max(period.from, job.runs.whole.runs.front()->when()), now}, now, facts)) {
        // A day that no export covers says nothing.
        const bool is_covered =
            state.run != nullptr || store_.number(
                                        "SELECT count(*) FROM observation WHERE system = ?1 AND area = "
                                        "'jobs' AND covers_from <= ?2 AND as_of >= ?3",
                                        system.id, state.deadline - one_day, state.deadline) > 0;
        if (state.deadline < period.from || state.deadline > now || !is_covered) continue;
        ++days;
        if (state.outcome != DeadlineState::Outcome::missed) continue;
        if (now - state.deadline < one_day) missed_lately_ = job.name;
        ++missed;
        latest = state.deadline;
      }
      if (days > 0)
        deadlines_.rows.push_back({system.name, job.name, Value::clock(job.duty.deadline.value_or(0)), days,
                                   missed, when(missed > 0, Value::date(data.local(latest).day())),
                                   job.duty.owner});
    }
  }

  const HistoryStore& store_;
  const JobSettings& jobs_;
  ImportOptions import_;
  /// The rows of `systems_`.
  std::map<SystemRating, std::vector<Row>> by_rating_;
  Bytes freed_bytes_;
  bool is_freed_bound_ = false;
  /// A job of the system at hand that has missed its latest deadline.
  std::string missed_lately_;
  Table systems_{
      "systems",
      landscape_section,
      say("All systems"),
      {{"system", say("System")},
       {"state", say("Rating")},
       {"as_of", say("As of"), Unit::date},
       {"critical", say("Critical"), Unit::count},
       {"warnings", say("Warnings"), Unit::count},
       {"trend", say("Trend")},
       {"growth_bytes", say("Growth in 30 days"), Unit::bytes},
       {"top_issue", say("Top issue")}},
      say("Green means no finding in the areas that were added. Findings with the same cause count "
          "one by one. Trend, growth and clean-up count from the last state before the period, or "
          "else from the first within it.")};
  Table runs_{"landscape_runs",
              landscape_section,
              say("Job runs that ended in the period"),
              {{"system", say("System")},
               {"runs", say("Runs"), Unit::count},
               {"cancelled", say("Cancelled"), Unit::count},
               {"share", say("Share"), Unit::share},
               {"jobs", say("Jobs affected"), Unit::count}}};
  Table failures_{"landscape_failures",
                  landscape_section,
                  say("The jobs that were cancelled most often"),
                  {{"system", say("System")},
                   {"job", say("Job")},
                   {"cancelled", say("Cancelled"), Unit::count},
                   {"latest", say("Latest"), Unit::time}},
                  say("Up to five of each system.")};
  Table deadlines_{"landscape_deadlines",
                   landscape_section,
                   say("Deadlines"),
                   {{"system", say("System")},
                    {"job", say("Job")},
                    {"deadline", say("Deadline")},
                    {"days", say("Days"), Unit::count},
                    {"missed", say("Missed"), Unit::count},
                    {"latest", say("Last missed"), Unit::date},
                    {"owner", say("Owner")}}};
  Table freed_{
      "landscape_freed",
      landscape_section,
      say("What clean-up has really freed"),
      {{"system", say("System")},
       {"area", say("Area")},
       {"gone_rows", say("Rows gone"), Unit::count},
       {"freed_bytes", say("Their size"), Unit::bytes},
       {"promised_rows", say("Rows planned"), Unit::count},
       {"from", say("From"), Unit::date},
       {"to", say("To"), Unit::date}},
      say("Rows that an export had and a later whole one lacks. Without that, it is not known. The disk "
          "usually shrinks only after a reorganisation.")};
};

}  // namespace

Report landscape_report(const HistoryStore& store,
                        const std::function<Interval(const Zone&, UtcTime)>& period_of,
                        const JobSettings& jobs, const ImportOptions& import) {
  const UtcTime latest = store.time("SELECT max(as_of) FROM observation");
  LandscapeWriter writer(store, jobs, import);
  Message title = say("System landscape");
  for (const StoredSystem& system : store.systems()) {
    const Interval time = period_of(system.zone, latest);
    writer.add(system, time);
    title = say("System landscape, {from} to {to}", Value::date(system.zone.to_local(time.from).day()),
                Value::date(system.zone.to_local(time.to).day()));
  }
  Report report = std::move(writer).report(title);
  report.assumptions.emplace_back(size_convention);
  return report;
}

}  // namespace basiscope
