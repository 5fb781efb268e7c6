#include "checks/idocs.hpp"
#include "idocs/worklist.hpp"
#include "rules/idocs.hpp"
#include "sap/idoc_status.hpp"

namespace basiscope {

/// IDocs are still in an error status more than `idoc_error_days` after they were created. With fewer than
/// ten such IDocs, it is only a note. It names the causes of these old errors, and not those of younger
/// ones.
const Rule rules::idoc_error_backlog{
    .id = "idoc.error_backlog",
    .title = say("IDoc errors pile up"),
    .area = "idocs",
    .owner = say("Basis, with the owner of the interface"),
    .link = {say("Open the IDocs in error"), "report/idocs?status=error"},
    .thresholds = {&idoc_error_days},
    .manual = "IDocs are still in error after `idoc_error_days`. Fewer than ten are only a note."};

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
  const Seconds patience = Days{context.facts.thresholds[idoc_error_days]}.seconds();
  std::vector<const Idoc*> overdue;
  std::copy_if(survey.open.begin(), survey.open.end(), std::back_inserter(overdue), [&](const Idoc* idoc) {
    return idoc->created && context.now - idoc->created > patience &&
           idoc_status(context.data.idocs.kinds[idoc->kind].status).kind == IdocStatusInfo::Class::error;
  });
  const std::vector<IdocCause> causes = causes_of(overdue, context);
  finding.summary.add(say("By cause: {causes}.", commonest_causes(causes, 2)));
  finding.evidence.push_back({"causes", say("Causes"), commonest_causes(causes, 5)});
  finding.action =
      say("Take the largest entry of the worklist to its owner first. Reprocess those that are "
          "still needed and close the others: an IDoc stays until its status allows archiving.");
  report.findings.push_back(std::move(finding));
}

}  // namespace basiscope
