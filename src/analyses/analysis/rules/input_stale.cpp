#include "analysis/data_age.hpp"
#include "facts/as_of.hpp"
#include "rules/analysis.hpp"

namespace basiscope {
namespace {

constexpr Threshold stale_hours{"stale_hours", 26, 0.01, 1e6,
                                say("A system has gone silent when its data is so many hours old")};

}  // namespace

/// In the morning check, the data of a system is more than `stale_hours` older than the as-of time, or there
/// is none of a system that the config names. It is critical, because a system that is down sends no
/// extract. On a history, it is also the finding of a system whose latest addition lacks the jobs, IDocs or
/// messages that it used to send. That is a warning until they are `stale_hours` behind.
const Rule rules::input_stale{
    .id = "input.stale",
    .title = say("System has gone silent"),
    .area = "growth",
    .thresholds = {&stale_hours},
    .manual =
        "The data of a system is more than `stale_hours` old, or is missing. This is critical, because a "
        "system that is down sends no extract. See [A silent system](landscape.md#a-silent-system)."};

bool check_stale(UtcTime exported, UtcTime now, const Zone& zone, const Thresholds& thresholds,
                 Report& report) {
  const Seconds age = now - exported;
  if (exported && static_cast<double>(age) <= thresholds[stale_hours] * one_hour) return false;
  report.scrutiny.note_blind_spot(true);
  report.findings.push_back(
      {.rule = rules::input_stale,
       .severity = Severity::critical,
       .subject = report.system,
       .summary = exported ? say("Its latest data is from {time}, which is {age} ago. What has happened "
                                 "since is not known.",
                                 zone.to_local(exported), Value::seconds(age))
                           : say("There is no data of it."),
       .evidence = {{"exported", say("Latest data"), zone.to_local(exported)},
                    {"age_s", say("Age"), when(bool(exported), Value::seconds(age))}},
       .action =
           say("Check that the system runs, that its extractor's job has finished in SM37, and that the "
               "file was copied to the folder."),
       .impact = static_cast<double>(age)});
  return true;
}

void check_lacking_tables(const std::map<std::string, UtcTime>& tables, UtcTime latest, const Zone& zone,
                          const Thresholds& thresholds, Report& report) {
  Message summary;
  Seconds age = 0;
  for (const auto& [table, time] : tables) {
    if (latest - time <= one_sitting) continue;
    summary.add(say("It has sent no rows of {table} since {time}.", table, zone.to_local(time)));
    age = std::max(age, latest - time);
  }
  if (age == 0) return;
  report.scrutiny.note_blind_spot(true);
  report.findings.push_back(
      {.rule = rules::input_stale,
       .severity = static_cast<double>(age) > thresholds[stale_hours] * one_hour ? Severity::critical
                                                                                 : Severity::warning,
       .subject = report.system,
       .summary = summary.add(say("What has happened there since is not known.")),
       .evidence = {{"exported", say("Latest data"), zone.to_local(latest - age)},
                    {"age_s", say("Age"), Value::seconds(age)}},
       .action = say("Check that the export is not empty, and that the extractor's user may read the table."),
       .impact = static_cast<double>(age)});
}

}  // namespace basiscope
