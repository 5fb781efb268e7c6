#include "checks/idocs.hpp"
#include "rules/idocs.hpp"
#include "sap/idoc_status.hpp"

namespace basiscope {

const Rule rules::idoc_error_backlog{
    .id = "idoc.error_backlog",
    .title = say("IDoc errors pile up"),
    .area = "idocs",
    .owner = say("Basis, with the owner of the interface"),
    .link = {say("Open the IDocs in error"), "report/idocs?status=error"},
    .thresholds = {&idoc_error_days},
    .manual =
        "IDocs are still in an error status more than `idoc_error_days` after they were created. With fewer "
        "than ten such IDocs, it is only a note."};

void checks::idoc_error_backlog(const Context& context, const IdocSurvey& survey, Report& report) {
  IdocBacklog errors;
  for (std::size_t i = 0; i < survey.kinds.size(); ++i) {
    const IdocKind& kind = context.data.idocs.kinds[i];
    if (idoc_status(kind.status).kind == IdocStatusInfo::Class::error)
      errors.add(kind, survey.kinds[i], context.data);
  }
  if (errors.overdue == 0) return;
  Finding finding = errors.finding(rules::idoc_error_backlog, "EDIDC", context);
  finding.summary =
      say("{overdue} of the {all:# IDoc|# IDocs} in error are older than {age}, the oldest from {oldest}.",
          errors.overdue, errors.all, Days{context.facts.thresholds[idoc_error_days]},
          context.time(errors.oldest));
  std::map<std::string, std::int64_t> messages;
  for (const auto& [message, found] : survey.errors) messages[message] = found.idocs;
  if (const Message commonest = largest_of(messages, 1); !commonest.empty())
    finding.summary.add(say("Their messages: {messages}.", commonest));
  finding.action =
      say("List them in WE02 and take the most common message to its owner first. Reprocess those that are "
          "still needed and close the others: an IDoc stays until its status allows archiving.");
  report.findings.push_back(std::move(finding));
}

}  // namespace basiscope
