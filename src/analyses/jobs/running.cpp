#include "jobs/running.hpp"

namespace basiscope {

JobFinding finding_on_active(const WorkCase& job, const Rule& rule, Severity severity, const JobRun& run,
                             const Liveness& liveness) {
  JobFinding finding = job.finding(rule, severity, run);
  const Value elapsed = Value::seconds(liveness.elapsed);
  const Value longest = liveness.longest_before ? Value::seconds(*liveness.longest_before) : Value();
  finding.summary =
      longest.empty()
          ? say("It has been shown as active for {elapsed}.", elapsed)
          : say("It has been shown as active for {elapsed}, while its longest finished run took {longest}.",
                elapsed, longest);
  const JobPlace& place = job.context.data.place(run);
  finding.add_evidence(
      {{"job_count", say("Job count"), run.count.text()},
       {"start", say("Started"), job.context.time(run.start)},
       {"elapsed_s", say("Active for"), elapsed},
       {"usual_s", say("Usual runtime"), liveness.usual ? Value::seconds(*liveness.usual) : Value()},
       {"longest_before_s", say("Longest finished run"), longest},
       {"server", say("Server"), job.context.text(place.server)},
       {"work_process", say("Work process"),
        when(place.process != JobPlace::absent, Value::id(place.process))},
       {"pid", say("Process id"), when(place.pid != JobPlace::absent, Value::id(place.pid))}});
  finding.to_do.when = job.context.data.local(run.start);
  finding.since = finding.to_do.when + liveness.usual.value_or(0);
  finding.impact = static_cast<double>(liveness.elapsed);
  return finding;
}

}  // namespace basiscope
