#include "jobs/views/late_end.hpp"

#include "analysis/schedule_words.hpp"
#include "jobs/views/views.hpp"
#include "schedule/job_group.hpp"
#include "schedule/lanes.hpp"
#include "schedule/operation_modes.hpp"
#include "schedule/shortage.hpp"

namespace basiscope {
namespace {

constexpr Phrase late_end_section = say("Why it ended when it did");

enum class WaitCause { none, unknown, shortage, downtime };

WaitCause cause_of_wait(const ChainLeg& leg, const Facts& facts) {
  if (leg.start - leg.ready < late_delay(facts)) return WaitCause::none;
  if (facts.get<Downtimes>().held_up.contains(leg.run)) return WaitCause::downtime;
  return full_while_waiting(*leg.run, {leg.ready, leg.start}, facts.get<Occupancy>()) ? WaitCause::shortage
                                                                                      : WaitCause::unknown;
}

/// Less lost time than `least` is not worth a sentence.
Message describe_leg(const ChainLeg& leg, Seconds least, const Context& context) {
  const Value job = context.text(leg.run->name);
  const Value longer = Value::seconds(leg.extra_wait());
  const WaitCause cause = cause_of_wait(leg, context.facts);
  Message text;
  if (leg.extra_wait() >= least) {
    text = cause == WaitCause::shortage ? say("{job} waited {span} longer for a free process.", job, longer)
           : cause == WaitCause::downtime
               ? say("{job} waited {span} longer, since no job started then.", job, longer)
               : say("{job} waited {span} longer to start.", job, longer);
  } else if (cause == WaitCause::shortage) {
    text = say("{job} waited {span} for a free process, as it usually does.", job,
               Value::seconds(leg.start - leg.ready));
  }
  if (leg.extra_runtime() >= least)
    text.add(say("{job} ran {span} longer.", job, Value::seconds(leg.extra_runtime())));
  return text;
}

Table legs_table(const LateEnd& late, const Context& context) {
  constexpr std::array causes{Phrase(), say("not known"), say("no free process"), say("downtime")};
  Table table{"late_end",
              late_end_section,
              say("Its run of {time}, step by step", context.time(late.legs.back().start)),
              {{"job", say("Job")},
               {"ready", say("Could start"), Unit::time},
               {"wait_s", say("Waited"), Unit::seconds},
               {"usual_wait_s", say("Usually"), Unit::seconds},
               {"runtime_s", say("Ran"), Unit::seconds},
               {"usual_runtime_s", say("Usually"), Unit::seconds},
               {"cause", say("Why it waited")}},
              describe_late_end(late, context)
                  .add(say("Usual means the median of up to twenty runs before this one."))};
  for (const ChainLeg& leg : late.legs) {
    table.rows.push_back({context.text(leg.run->name), context.time(leg.ready),
                          Value::seconds(leg.start - leg.ready), Value::seconds(leg.usual_wait),
                          Value::seconds(leg.end - leg.start), Value::seconds(leg.usual_runtime),
                          causes[static_cast<std::size_t>(cause_of_wait(leg, context.facts))]});
  }
  return table;
}

Table holders_table(std::vector<Holder> holders, const Context& context) {
  Table table{"late_end_holders",
              late_end_section,
              say("What held the processes while it waited"),
              {{"job", say("Job")},
               {"scheduler", say("Scheduled by")},
               {"user", say("Ran as")},
               {"runs", say("Runs"), Unit::count},
               {"held_s", say("Process time"), Unit::seconds}}};
  keep_first(holders, context.row_limit, table, [](const Holder& a, const Holder& b) {
    return std::tie(b.held, a.runs) < std::tie(a.held, b.runs);
  });
  for (const Holder& each : holders)
    table.rows.push_back({each.job, context.text(each.scheduler), context.text(each.user),
                          std::ssize(each.runs), Value::seconds(each.held)});
  return table;
}

Chart chart_of(const LateEnd& late, const std::vector<Holder>& holders, const Context& context) {
  constexpr std::size_t most_holders = 40;
  const Snapshot& data = context.data;
  Chart chart{{late_end_chart, late_end_section, say("This run beside a usual one"), timeline_columns(),
               say("Shaded: a job of the chain waited for a free process.")},
              Chart::Kind::timeline};
  const auto add_bar = [&](const Message& lane, const JobRun& run, Interval busy, JobStatus status,
                           Seconds wait) {
    chart.rows.push_back({lane, context.time(busy.from), Value::seconds(busy.to - busy.from),
                          context.text(run.name), status_term(status), Value::seconds(wait)});
  };
  const UtcTime usual_start = late.legs.front().ready - late.planning;
  UtcTime at = usual_start;
  for (const ChainLeg& leg : late.legs) {
    const UtcTime start = at + leg.usual_wait;
    at = start + leg.usual_runtime;
    add_bar(say("Usually"), *leg.run, {start, at}, JobStatus::finished, leg.usual_wait);
  }
  for (const ChainLeg& leg : late.legs) {
    add_bar(say("This run"), *leg.run, {leg.start, leg.end}, leg.run->status, leg.start - leg.ready);
    if (cause_of_wait(leg, context.facts) == WaitCause::shortage)
      chart.bands.push_back({data.local(leg.ready), data.local(leg.start)});
  }
  chart.span = {data.local(std::min(usual_start, late.legs.front().ready)),
                data.local(std::max(at, late.legs.back().end))};

  const Occupancy& occupancy = context.facts.get<Occupancy>();
  std::vector<const JobRun*> runs;
  for (const Holder& each : holders) runs.insert(runs.end(), each.runs.begin(), each.runs.end());
  runs.resize(std::min(runs.size(), most_holders));
  std::stable_sort(runs.begin(), runs.end(),
                   [](const JobRun* a, const JobRun* b) { return a->start < b->start; });
  LanePacker packer;
  std::multimap<std::int32_t, std::pair<const JobRun*, Interval>> lanes;
  for (const JobRun* run : runs) {
    const Interval busy = occupancy.busy(*run).value_or(Interval());
    lanes.insert({packer.lane_for(busy), {run, busy}});
  }
  for (const auto& [lane, bar] : lanes)
    add_bar(say("Held process {number}", Value::id(lane)), *bar.first, bar.second, bar.first->status, 0);
  return chart;
}

}  // namespace

std::optional<LateEnd> selected_late_end(const JobCase& jobs) {
  if (jobs.filter.job.empty() || jobs.selection.jobs().empty()) return std::nullopt;
  const JobRuns runs = jobs.selection.jobs().front();
  for (auto run = runs.rbegin(); run != runs.rend(); ++run) {
    const bool is_active = run->status == JobStatus::running;
    if (!jobs.selection.has(*run) || !run->is_exact() || !run->start ||
        !(is_active || (run->status == JobStatus::finished && run->end)))
      continue;
    std::optional<LateEnd> late = explain_end(*run, jobs.context.now, jobs.context.facts);
    if (!is_active || (late && late->total() > 0)) return late;
  }
  return std::nullopt;
}

Message describe_late_end(const LateEnd& late, const Context& context) {
  const Value total = Value::seconds(std::abs(late.total()));
  const bool is_late = late.total() >= late_delay(context.facts);
  Message text = !is_late ? (-late.total() < late_delay(context.facts)
                                 ? say("That is about its usual time.")
                                 : say("That is {span} earlier than usual.", total))
                          : say("That is {span} later than usual.", total);
  const JobRun& run = *late.legs.back().run;
  text = (run.status == JobStatus::running ? say("It is still active at {time}.", context.time(context.now))
                                           : say("It ended at {time}.", context.time(run.end)))
             .add(text);
  const Seconds least =
      is_late ? std::max(one_minute, late.total() / 20) : std::numeric_limits<Seconds>::max();
  if (late.planning >= least)
    text.add(say("{job} was planned or submitted {span} later.", context.text(late.legs.front().run->name),
                 Value::seconds(late.planning)));
  for (const ChainLeg& leg : late.legs) text.add(describe_leg(leg, least, context));
  const std::vector<Holder> holders = holders_of(late, context.facts);
  std::vector<Value> names;
  for (const Holder& each : holders) {
    if (each.held * 10 < holders.front().held) break;
    const Name user = each.scheduler != Name::none ? each.scheduler : each.user;
    names.emplace_back(user == Name::none ? verbatim(each.job)
                                          : say("{job} of {user}", each.job, context.text(user)));
  }
  return names.empty() ? text : text.add(say("The processes were held by {jobs}.", listed(names, 3)));
}

std::vector<Holder> holders_of(const LateEnd& late, const Facts& facts) {
  const Snapshot& data = facts.data;
  const Occupancy& occupancy = facts.get<Occupancy>();
  std::map<std::tuple<std::string, std::string_view, std::string_view>, Holder> found;
  for (const ChainLeg& leg : late.legs) {
    const WaitCause cause = cause_of_wait(leg, facts);
    // A job without a target server could have started on any.
    const bool has_target = data.definition(*leg.run).target != Name::none;
    const Name group = data.definition(*leg.run).group;
    for (const JobRun& run : cause == WaitCause::shortage ? JobRuns(data.runs) : JobRuns()) {
      const std::optional<Interval> busy = occupancy.busy(run);
      const Seconds held = busy ? std::min(busy->to, leg.start) - std::max(busy->from, leg.ready) : 0;
      if (held <= 0) continue;
      const ServerLoad& server = occupancy.server_of(run);
      if (&server != &occupancy.server_of(*leg.run) &&
          (has_target || (group != Name::none && !is_in_server_group(server.server, group, data))))
        continue;
      const JobDefinition& job = data.definition(run);
      // Parallel runs of one user often differ by a counter.
      const std::string pattern = pattern_of(data.names[run.name]).text;
      Holder& holder = found[{pattern, data.names[job.scheduler], data.names[job.user]}];
      const bool is_one_name = holder.runs.empty() || holder.job == data.names[run.name];
      holder = {is_one_name ? data.text(run.name) : pattern, job.scheduler, job.user, std::move(holder.runs),
                holder.held + held};
      if (std::count(holder.runs.begin(), holder.runs.end(), &run) == 0) holder.runs.push_back(&run);
    }
  }
  std::vector<Holder> holders;
  holders.reserve(found.size());
  for (auto& [key, holder] : found) holders.push_back(std::move(holder));
  std::stable_sort(holders.begin(), holders.end(),
                   [](const Holder& a, const Holder& b) { return a.held > b.held; });
  return holders;
}

void add_late_end(const JobCase& jobs, Report& report) {
  const std::optional<LateEnd>& late = jobs.get<selected_late_end>();
  if (!late) return;
  const Context& context = jobs.context;
  const bool is_late = late->total() >= late_delay(context.facts);
  for (const auto& [key, label, span] :
       {std::tuple("jobs.late_end_s", say("Later than usual"), late->total()),
        {"jobs.late_end_waiting_s", say("Of that, waiting"), late->waiting},
        {"jobs.late_end_runtime_s", say("Of that, runtime"), late->runtime},
        {"jobs.late_end_planning_s", say("Of that, a later planned start"), late->planning}})
    report.metrics.push_back({{key, label, Value::seconds(span)},
                              late_end_section,
                              is_late && span > 0 ? Metric::Rank::headline : Metric::Rank::detail});
  const std::vector<Holder> holders = holders_of(*late, context.facts);
  report.key_parts.insert(report.key_parts.end(), {late_end_chart, "late_end", "late_end_holders"});
  if (is_late || !holders.empty()) report.main_tables.emplace_back("late_end");
  if (!holders.empty()) report.main_tables.emplace_back("late_end_holders");
  report.add(chart_of(*late, holders, context));
  report.add(legs_table(*late, context));
  report.add(holders_table(holders, context));
}

}  // namespace basiscope
