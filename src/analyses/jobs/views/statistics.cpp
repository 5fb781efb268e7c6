#include <set>

#include "analysis/shortlist.hpp"
#include "jobs/survey.hpp"
#include "jobs/views/views.hpp"
#include "util/parallel.hpp"
#include "util/sample.hpp"

namespace basiscope {
namespace {

/// One job, or the members of a group.
struct JobTotal {
  std::string_view name;
  std::span<const JobRuns> members;
  std::int64_t runs = 0;
  Seconds runtime = 0;
};

JobTotal total_of(std::string_view name, std::span<const JobRuns> members, const Survey& survey) {
  JobTotal total{name, members};
  for (const JobRuns job_runs : members) {
    const JobWeight& weight = survey.weights[index_of(job_runs.front().name)];
    total.runs += weight.runs;
    total.runtime += weight.runtime;
  }
  return total;
}

bool is_heavier(const JobTotal& a, const JobTotal& b) {
  return std::tie(b.runtime, b.runs, a.name) < std::tie(a.runtime, a.runs, b.name);
}

struct GroupFigures {
  std::int64_t failures = 0;
  bool timed = false;
  Sample runtimes;
  Sample delays;
  UtcTime last_start;
  std::set<Name> schedulers;
  std::set<Name> users;
  std::set<Name> programs;
  std::set<Name> clients;
  bool on_event = false;

  void add(const JobRun& run, const Snapshot& data) {
    if (run.status == JobStatus::aborted) failures += run.weight;
    if (run.has_runtime()) {
      timed = true;
      if (!run.counted) runtimes.add(run.runtime());
    }
    if (run.has_delay() && !run.counted) delays.add(run.delay());
    last_start = std::max(last_start, run.start);
    if (const std::uint32_t index = data.origins[run.origin].definition; index != definition_)
      add_definition(index, data);
    if (!data.steps.empty()) add_steps(run, data);
  }

 private:
  void add_steps(const JobRun& run, const Snapshot& data) {
    const std::span<const JobStep> steps = steps_of(run, data);
    if (steps.empty() || std::exchange(steps_, steps.data()) == steps.data()) return;
    for (const JobStep& step : steps) {
      users.insert(step.user);
      programs.insert(step.program);
    }
  }

  [[gnu::noinline]] void add_definition(std::uint32_t index, const Snapshot& data) {
    const JobDefinition& definition = data.definitions[definition_ = index];
    schedulers.insert(definition.scheduler);
    clients.insert(definition.client);
    on_event = on_event || definition.event != Name::none;
  }

  std::uint32_t definition_ = std::numeric_limits<std::uint32_t>::max();
  const JobStep* steps_ = nullptr;
};

Message list_of(const std::set<Name>& names, const Snapshot& data) {
  constexpr std::size_t most = 8;
  std::vector<std::string> texts;
  for (const Name name : names) {
    if (name != Name::none) texts.push_back(data.text(name));
  }
  std::sort(texts.begin(), texts.end());
  return listed(texts, most);
}

/// By the latest runs in the client that has most of them. Members that run more than once are jobs in
/// their own right, and the largest speaks for the group.
std::optional<Habit> group_habit(const JobTotal& group, const Facts& facts) {
  constexpr std::size_t own_history = 3;
  const JobRuns longest = *std::max_element(group.members.begin(), group.members.end(),
                                            [](JobRuns a, JobRuns b) { return a.size() < b.size(); });
  const JobRuns recent = longest.last(std::min(runs_to_learn_from, longest.size()));
  const std::span<const JobRuns> latest =
      longest.size() < own_history ? group.members : std::span(&recent, 1);
  const std::vector<ClientJob> all = jobs_by_client(latest, facts);
  const auto largest = std::max_element(all.begin(), all.end(), [](const ClientJob& a, const ClientJob& b) {
    return a.whole.runs.size() < b.whole.runs.size();
  });
  return largest == all.end() ? std::nullopt : std::optional(largest->whole.habit);
}

Message describe_period(const Habit& habit, const GroupFigures& figures) {
  if (habit.period == 0 || habit.kind == JobKind::triggered)
    return figures.on_event ? say("on event") : Phrase();
  const Message period = format_period(habit.period);
  return habit.is_inferred() ? say("about {period}", period) : period;
}

Row statistics_row(const JobTotal& group, const Selection& selection, const Context& context) {
  const Snapshot& data = context.data;
  GroupFigures figures;
  for (const JobRuns job_runs : group.members)
    selection.for_each(job_runs, [&](const JobRun& run) { figures.add(run, data); });
  Row row{group.name, group.runs, figures.failures, when(figures.timed, Value::seconds(group.runtime))};
  for (Sample* sample : {&figures.runtimes, &figures.delays}) {
    for (const unsigned percent : {50U, 95U, 100U})
      row.push_back(when(!sample->empty(), Value::seconds(sample->percentile(percent))));
  }
  const std::optional<Habit> habit = group_habit(group, context.facts);
  row.insert(row.end(),
             {describe_period(habit.value_or(Habit()), figures), context.time(figures.last_start),
              list_of(figures.clients, data), list_of(figures.schedulers, data), list_of(figures.users, data),
              list_of(figures.programs, data), habit ? label_of(habit->kind) : Phrase()});
  return row;
}

Table statistics_table(const char* id, Phrase title, TableColumn first) {
  return {id,
          jobs_section,
          title,
          {std::move(first),
           {"runs", say("Runs"), Unit::count},
           {"failures", say("Cancelled"), Unit::count},
           {"runtime_total_s", say("Total runtime"), Unit::seconds},
           {"runtime_median_s", say("Runtime median"), Unit::seconds},
           {"runtime_p95_s", say("Runtime 95 %"), Unit::seconds},
           {"runtime_max_s", say("Runtime max"), Unit::seconds},
           {"delay_median_s", say("Delay median"), Unit::seconds},
           {"delay_p95_s", say("Delay 95 %"), Unit::seconds},
           {"delay_max_s", say("Delay max"), Unit::seconds},
           {"period", say_as("of a periodic job", "Period")},
           {"last_start", say("Latest start"), Unit::time},
           {"clients", say("Clients")},
           {"schedulers", say("Scheduled by")},
           {"step_users", say("Step users")},
           {"programs", say("Programs")},
           {"kind", say("Kind")}},
          say("Runs include those still waiting. Runtimes are of finished and cancelled runs, and delay is "
              "actual minus planned start.")};
}

/// Fills `table` with the heaviest of `count` groups, and returns them.
std::vector<JobTotal> fill_statistics(Table& table, std::size_t count,
                                      const std::function<JobTotal(std::size_t)>& group_at,
                                      const JobCase& jobs) {
  const Context& context = jobs.context;
  auto heaviest = shortlist<JobTotal>(context.row_limit, is_heavier);
  for (std::size_t i = 0; i < count; ++i) heaviest.add(group_at(i));
  std::vector<JobTotal> groups = heaviest.take(table);
  table.rows.resize(groups.size());
  parallel_for(groups.size(), context.threads,
               [&](std::size_t i) { table.rows[i] = statistics_row(groups[i], jobs.selection, context); });
  return groups;
}

}  // namespace

std::vector<std::string_view> add_statistics(const JobCase& jobs, Report& report) {
  const Survey& survey = jobs.get<Survey>();
  const auto job_at = [&](std::size_t i) {
    const JobRuns& job_runs = jobs.selection.jobs()[i];
    return total_of(jobs.context.data.names[job_runs.front().name], {&job_runs, 1}, survey);
  };
  Table by_job = statistics_table("jobs", say("Jobs by total runtime"), {"job", say("Job")});
  std::vector<std::string_view> heaviest;
  for (const JobTotal& job : fill_statistics(by_job, jobs.selection.jobs().size(), job_at, jobs))
    heaviest.push_back(job.name);
  report.add(std::move(by_job));

  const std::vector<JobGroup>& all = jobs.get<selected_groups>();
  const auto group_at = [&](std::size_t i) { return total_of(all[i].pattern.text, all[i].members, survey); };
  Table table = statistics_table("families", say("Groups of names that differ by a date or counter"),
                                 {"family", say("Group")});
  const std::vector<JobTotal> groups = fill_statistics(table, all.size(), group_at, jobs);
  table.columns.insert(table.columns.begin() + 1, {"names", say("Names"), Unit::count});
  for (std::size_t i = 0; i < groups.size(); ++i)
    table.rows[i].insert(table.rows[i].begin() + 1, std::ssize(groups[i].members));
  report.add(std::move(table));
  return heaviest;
}

}  // namespace basiscope
