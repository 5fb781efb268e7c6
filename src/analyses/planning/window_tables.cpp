#include "planning/window_tables.hpp"

#include "analysis/schedule_words.hpp"
#include "planning/day_names.hpp"

namespace basiscope {
namespace {

constexpr std::array harm_labels{say("cut"), say("delayed"), say("missed")};

Table table_of_windows() {
  return {
      "windows",
      window_section,
      {},
      {{"window", say("Window"), Unit::id},
       {"weekday", say("Weekday")},
       {"expected_start", say("From"), Unit::time},
       {"expected_end", say("To"), Unit::time},
       {"stop", say("Start no job from"), Unit::time},
       {"cut", say("Runs cut"), Unit::count},
       {"critical", say("Critical jobs"), Unit::count},
       {"delayed", say("Delayed"), Unit::count},
       {"missed", say("Missed"), Unit::count}},
      say("A run is cut if it may still be active, by its longer runtimes. If no job starts from the time "
          "given, it is delayed instead. That a periodic job makes up only one of its runs is unconfirmed.")};
}

Table table_of_window_jobs() {
  return {
      "window_jobs",
      window_section,
      say("The jobs that each window hits, critical ones first"),
      {{"window", say("Window"), Unit::id},
       {"job", say("Job")},
       {"effect", say("Effect")},
       {"runs", say("Runs"), Unit::count},
       {"weekday", say("Weekday")},
       {"expected_start", say("First due"), Unit::time},
       {"critical", say("Critical")},
       {"owner", say("Owner")},
       {"remark", say("Remark")}},
      say("A job is critical if it, or one that follows it, is marked so or has a deadline. So is class A.")};
}

/// The cells of `table_of_windows`, by the clock of one system.
Row window_row(std::int64_t number, Interval window, UtcTime stop, const std::array<std::int64_t, 3>& runs,
               std::int64_t critical_jobs, const Context& clock) {
  const auto [cut, delayed, missed] = runs;
  const LocalTime start = clock.data.local(window.from);
  return {Value::id(number),
          day_name_of(start),
          start,
          clock.time(window.to),
          clock.time(stop - stop.seconds() % one_minute),
          cut,
          critical_jobs,
          delayed,
          missed};
}

}  // namespace

Downtime::Downtime(Interval time, const std::vector<WindowFinder>& finders) : window(time) {
  for (const WindowFinder& finder : finders) {
    const Harms& harms = by_system.emplace_back(finder.harms_of(window));
    std::transform(runs.begin(), runs.end(), harms.runs.begin(), runs.begin(), std::plus());
    critical_jobs += std::ssize(harms.critical_jobs);
    stop = std::min(stop, harms.stop);
  }
}

WindowTables::WindowTables(const std::vector<WindowSystem>& systems, const WindowQuestion& question)
    : systems_(systems),
      windows_(table_of_windows()),
      by_system_{"window_systems", window_section, say("Each window in each system, by that system's clock"),
                 windows_.columns},
      jobs_(table_of_window_jobs()) {
  const Value length = Value::seconds(question.length);
  windows_.title = question.proposed
                       ? say("The proposed window (0), and the best windows of {length}", length)
                       : say("The best windows of {length}", length);
  if (systems.size() == 1) return;
  for (Table* table : {&by_system_, &jobs_})
    table->columns.insert(table->columns.begin() + 1, {"system", say("System")});
  jobs_.note.add(say("Times are by each system's clock."));
}

void WindowTables::add(std::int64_t number, const Downtime& downtime) {
  windows_.rows.push_back(window_row(number, downtime.window, downtime.stop, downtime.runs,
                                     downtime.critical_jobs, systems_.front().context));
  std::vector<Row> ordinary;
  for (std::size_t i = 0; i < systems_.size(); ++i) {
    const Context& context = systems_[i].context;
    const Harms& harms = downtime.by_system[i];
    const auto with_system = [&](Row row) {
      if (systems_.size() > 1) row.insert(row.begin() + 1, systems_[i].name);
      return row;
    };
    by_system_.rows.push_back(with_system(
        window_row(number, harms.window, harms.stop, harms.runs, std::ssize(harms.critical_jobs), context)));
    for (const auto& [key, entry] : harms.jobs) {
      const auto& [is_ordinary, harm, job] = key;
      const auto [first, runs] = entry;
      const LocalTime due = context.data.local(first->busy.from);
      (is_ordinary ? ordinary : jobs_.rows)
          .push_back(with_system(
              {Value::id(number), job, harm_labels[static_cast<std::size_t>(harm)], runs, day_name_of(due),
               due, when(!is_ordinary, say("yes")),
               duty_of(context.data.names[first->like->name], context.facts.system.jobs.duties).owner,
               when(first->lacks_runtime, say("runtime unknown"))}));
    }
  }
  jobs_.rows.insert(jobs_.rows.end(), ordinary.begin(), ordinary.end());
}

void WindowTables::put_into(Report& report) && {
  report.main_tables.clear();
  for (Table* table : {&windows_, &by_system_, &jobs_}) {
    if (table == &by_system_ && systems_.size() == 1) continue;
    report.main_tables.push_back(table->id);
    report.add(std::move(*table));
  }
}

}  // namespace basiscope
