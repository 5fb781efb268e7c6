#include <fmt/core.h>

#include "checks/idocs.hpp"
#include "rules/idocs.hpp"
#include "sap/idoc_status.hpp"
#include "traffic/outages.hpp"

namespace basiscope {
namespace {

/// By status, the IDocs that have got stuck in the last days, and that no outage accounts for.
std::map<std::uint32_t, std::int64_t> newly_stuck(const Context& context, const IdocSurvey& survey,
                                                  Seconds patience) {
  const IdocData& idocs = context.data.idocs;
  std::map<std::uint32_t, std::int64_t> by_kind;
  for (const Idoc* idoc : survey.open) {
    const Seconds overdue = context.now - idoc->created - patience;
    if (overdue > 0 && overdue <= fresh_failure) by_kind[idoc->kind] += idocs.kinds[idoc->kind].weight;
  }
  std::map<std::uint32_t, std::int64_t> by_status;
  for (const auto& [index, rows] : by_kind) {
    const IdocKind& kind = idocs.kinds[index];
    if (!outages_of(context.facts, TableId::idocs).is_failing(kind.type)) by_status[kind.status] += rows;
  }
  return by_status;
}

}  // namespace

const Rule rules::idoc_stuck{.id = "idoc.stuck",
                             .title = say("IDocs are stuck in status"),
                             .area = "idocs",
                             .owner = say("Basis, with the owner of the interface"),
                             .link = {say("Open these IDocs"), "report/idocs?status={subject}"},
                             .thresholds = {&idoc_stuck_hours},
                             .manual =
                                 "IDocs are still in a waiting status, such as 30 or 64, after "
                                 "`idoc_stuck_hours`. Fewer than ten are only a note."};

void checks::idoc_stuck(const Context& context, const IdocSurvey& survey, Report& report) {
  std::map<std::uint32_t, IdocBacklog> waiting;
  for (std::size_t i = 0; i < survey.kinds.size(); ++i) {
    const IdocKind& kind = context.data.idocs.kinds[i];
    if (idoc_status(kind.status).kind == IdocStatusInfo::Class::pending)
      waiting[kind.status].add(kind, survey.kinds[i], context.data);
  }
  const Days patience{context.facts.thresholds[idoc_stuck_hours] / 24};
  std::map<std::uint32_t, std::int64_t> news = newly_stuck(context, survey, patience.seconds());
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
    if (news[status] >= IdocBacklog::many)
      finding.to_do = {.what = say("IDocs are stuck in status"), .when = context.data.local(backlog.oldest)};
    report.findings.push_back(std::move(finding));
  }
}

}  // namespace basiscope
