#include "analysis/data_age.hpp"
#include "rules/analysis.hpp"

namespace basiscope {
namespace {

constexpr Threshold stale_hours{"stale_hours", 26, 0.01, 1e6,
                                say("A system has gone silent when its data is so many hours old")};

}  // namespace

const Rule rules::input_stale{
    .id = "input.stale",
    .title = say("System has gone silent"),
    .area = "growth",
    .thresholds = {&stale_hours},
    .manual =
        "In the [morning check](landscape.md#a-silent-system), the data of a system is more than "
        "`stale_hours` "
        "older than the as-of time, or there is none of a system that the config names. It is critical, "
        "because a system that is down sends no extract."};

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

}  // namespace basiscope
