#include "jobs/limits.hpp"

#include "analysis/unjudged_rows.hpp"
#include "jobs/process_chain.hpp"
#include "jobs/survey.hpp"
#include "options/named.hpp"
#include "schedule/projection.hpp"

namespace basiscope {
namespace {

void add_job_gaps(const Snapshot& data, const RunningJobs& running, const JobFindings& findings,
                  Report& report) {
  const auto ask = [&](bool open, Gap question) {
    if (open) report.gaps.push_back(std::move(question));
  };
  const bool timed =
      data.has_job_field("STRTTIME") && (data.has_job_field("ENDTIME") || data.has_job_field("DURATION"));
  // Without times, no rule can tell whether a cancelled run is the latest of its job.
  report.scrutiny.note_blind_spot(!timed &&
                                  std::any_of(data.runs.begin(), data.runs.end(), [](const JobRun& run) {
                                    return !run.counted && run.status == JobStatus::aborted;
                                  }));
  const auto is_bw_step = [&](const JobDefinition& each) { return data.names[each.event] == "RSPROCESS"; };
  const bool is_blocked = std::any_of(findings.begin(), findings.end(), [&](const JobFinding& each) {
    return each.severity > Severity::info &&
           (each.run != nullptr ? is_bw_step(data.definition(*each.run))
                                : each.rule.id == rules::job_chain_blocked.id);
  });
  ask(is_blocked && !data.has(TableId::chain_logs),
      gap(say("Which process chain is affected?"), TableId::chain_logs));
  ask(is_blocked && !data.has(TableId::chain_steps),
      gap(say("Which step of the process chain has failed?"), TableId::chain_steps));
  if (!data.has_jobs())
    return ask(true, gap(say("Which other jobs fail, slow down or start late?"), TableId::jobs));
  ask(!timed, gap(say("How long do the jobs take, and which fail now?"), TableId::jobs,
                  say("STRTDATE, STRTTIME, ENDDATE and ENDTIME")));
  ask(!data.has_job_field("SDLSTRTTM"),
      gap(has_planned_starts(data) ? say("Which jobs are overdue?")
                                   : say("Which jobs start late or are overdue?"),
          TableId::jobs, say("SDLSTRTDT and SDLSTRTTM")));
  ask(timed && !data.has_job_field("REAXSERVER") && !data.has_job_field("BTCSYSREAX"),
      gap(say("Which server runs out of processes?"), TableId::jobs, say("REAXSERVER and WPNUMBER")));
  ask(!running.empty() && !data.has(TableId::processes),
      gap(say("Are the active jobs really running?"), TableId::processes));
  const bool has_successors =
      std::any_of(data.definitions.begin(), data.definitions.end(),
                  [&](const JobDefinition& each) { return data.names[each.event] == "SAP_END_OF_JOB"; });
  ask(has_successors && data.job_links.empty(),
      gap(say("Which jobs wait for one that was cancelled?"), TableId::jobs, "EVENTPARM"));
  const bool failing = std::any_of(findings.begin(), findings.end(), [](const Finding& finding) {
    return finding.rule.id == rules::job_failing.id;
  });
  ask(failing && !data.has(TableId::log_table) && !data.has(TableId::log_list),
      gap(say("Why were the jobs cancelled?"), TableId::log_list));
}

void note_runtimes(const RunTotals& totals, Report& report) {
  if (totals.timed > 0 && totals.timed < totals.ended()) {
    report.assumptions.push_back(
        say("{runs:# ended run has|# ended runs have} no start or end time, and no part in the runtimes.",
            totals.ended() - totals.timed));
  }
  if (totals.clock_ambiguous > 0) {
    report.assumptions.push_back(
        say("{runs:# run touches|# runs touch} the hour that comes twice when summer time ends. The shortest "
            "possible runtime is taken.",
            totals.clock_ambiguous));
  }
}

void note_processes(const Occupancy& occupancy, Report& report) {
  const auto is_assumed = [](const ServerLoad& load) {
    return load.runs() > 0 && load.source == ServerLoad::Source::peak;
  };
  if (!occupancy.window().from ||
      std::none_of(occupancy.servers().begin(), occupancy.servers().end(), is_assumed))
    return;
  report.assumptions.push_back(
      say("Where neither the operation modes, a process list nor {section} in the config gives a server's "
          "background processes, "
          "their number is assumed from the runs.",
          named::server_section));
}

}  // namespace

bool has_planned_starts(const Snapshot& data) {
  return data.has_job_field("STRTTIME") && (data.has_job_field("SDLSTRTTM") || data.has_job_field("DELAY"));
}

void note_limits(const JobCase& jobs, const JobFindings& findings, Report& report) {
  const Facts& facts = jobs.context.facts;
  const Snapshot& data = facts.data;
  note_process_lists(facts, report);
  // A command that applies no rule makes no survey, and shows no figure of it.
  if (!jobs.chosen_checks.empty()) note_runtimes(jobs.get<Survey>().totals, report);
  note_processes(facts.get<Occupancy>(), report);
  warn_of_unknown_jobs(data, facts.system.jobs.duties, report);
  warn_of_unknown_servers(facts, report);
  add_job_gaps(data, facts.get<RunningJobs>(), findings, report);
  report.scrutiny.note_matches(std::ssize(jobs.selection.jobs()));
  for (const auto& [chain, runs] : facts.get<ProcessChains>().runs)
    report.scrutiny.note_matches(is_selected(chain, jobs) ? 1 : 0);
  // Whether the rest of the system runs is not known, and so no finding says that it stands still.
  if (data.coverage(TableId::jobs).is_selection() && !jobs.chosen_checks.empty())
    report.scrutiny.note_blind_spot(is_standstill(facts, jobs.context.now));
  note_selection(data, TableId::jobs, report);
  if (data.has_jobs() && std::none_of(data.runs.begin(), data.runs.end(),
                                      [](const JobRun& run) { return run.status == JobStatus::aborted; }))
    note_lack_of_failures(data, TableId::jobs, report);
}

}  // namespace basiscope
