#include "checks/jobs.hpp"
#include "jobs/views/late_end.hpp"
#include "rules/jobs.hpp"
#include "schedule/occupancy.hpp"

namespace basiscope {
namespace {

JobFindings check_late_end(const JobCase& jobs) {
  const std::optional<LateEnd>& late = jobs.get<selected_late_end>();
  const Context& context = jobs.context;
  if (!late || late->total() < late_delay(context.facts)) return {};
  const JobRun& run = *late->legs.back().run;
  JobFinding finding = finding_on(run, rules::job_late_end, Severity::info, context);
  finding.summary = describe_late_end(*late, context);
  finding.add_evidence(
      {{"start", say("Started"), context.time(run.start)},
       {"end", say("Ended"), context.time(run.end)},
       {"usual_end", say("Usual end"), context.time(late->legs.back().end - late->total())}});
  const Seconds most = std::max({late->waiting, late->runtime, late->planning});
  finding.action =
      most == late->runtime
          ? say("Compare the log and variant of the step that ran longer with those of a usual run, in SM37.")
      : most == late->planning
          ? say("Look in SM37 or in the external scheduler for why the first job was started later.")
      : holders_of(*late, context.facts).empty()
          ? say("Read the system log of the time of waiting in SM21, and check the job's target server in "
                "SM37.")
          : say("Move the jobs that held the processes to another time. Or give this chain class A, and "
                "reserve a process for that class in RZ04.");
  finding.chart = late_end_chart;
  return {finding};
}

}  // namespace

const Rule rules::job_late_end{
    .id = "job.late_end",
    .title = say("Job ended late"),
    .area = "jobs",
    .thresholds = {&late_minutes},
    .is_about_jobs = true,
    .manual =
        "With `jobs --job NAME`, this note says [why a run ended late](morning.md#why-was-a-job-late)."};

const JobCheck checks::job_late_end{.morning = not_in_the_morning, .on_system = check_late_end};

}  // namespace basiscope
