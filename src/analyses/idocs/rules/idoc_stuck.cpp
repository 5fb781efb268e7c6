#include <fmt/core.h>

#include "checks/idocs.hpp"
#include "rules/idocs.hpp"
#include "sap/idoc_status.hpp"

namespace basiscope {

const Rule rules::idoc_stuck{
    .id = "idoc.stuck",
    .title = say("IDocs are stuck in status"),
    .area = "idocs",
    .owner = say("Basis, with the owner of the interface"),
    .link = {say("Open these IDocs"), "report/idocs?status={subject}"},
    .thresholds = {&idoc_stuck_hours},
    .manual =
        "IDocs are still in a waiting status, such as 30 or 64, more than `idoc_stuck_hours` after they were "
        "created. Each status has a finding of its own. With fewer than ten such IDocs, it is only a note."};

void checks::idoc_stuck(const Context& context, const IdocSurvey& survey, Report& report) {
  std::map<std::uint32_t, IdocBacklog> waiting;
  for (std::size_t i = 0; i < survey.kinds.size(); ++i) {
    const IdocKind& kind = context.data.idocs.kinds[i];
    if (idoc_status(kind.status).kind == IdocStatusInfo::Class::pending)
      waiting[kind.status].add(kind, survey.kinds[i], context.data);
  }
  const Days patience{context.facts.thresholds[idoc_stuck_hours] / 24};
  for (const auto& [status, backlog] : waiting) {
    if (backlog.overdue == 0) continue;
    Finding finding = backlog.finding(rules::idoc_stuck, fmt::format("{:02}", status), context);
    finding.summary =
        say("{idocs:# IDoc was|# IDocs were} created more than {age} ago and {idocs:is|are} still in status "
            "{status}, the "
            "oldest from {oldest}.",
            backlog.overdue, Value::seconds(patience.seconds()), status_label(status),
            context.time(backlog.oldest));
    finding.action =
        say("Check in SM37 that a job processes these message types, and what its variant selects. Ask their "
            "owner before you let old ones through: their data may be out of date.");
    report.findings.push_back(std::move(finding));
  }
}

}  // namespace basiscope
