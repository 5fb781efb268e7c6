#include "analysis/outage_words.hpp"
#include "checks/idocs.hpp"
#include "idocs/worklist.hpp"
#include "rules/idocs.hpp"

namespace basiscope {
namespace {

void explain_idoc_outage(std::span<const Idoc* const> idocs, const Context& context, Finding& finding) {
  const std::vector<IdocCause> causes = causes_of(idocs, context);
  if (causes.empty()) {
    finding.action = say(
        "For an outbound type, check in SM37 the job that creates it. For an inbound one, ask the sender, "
        "and look at its queue in SM58. On a holiday, nothing may be wrong.");
    return;
  }
  const IdocRemedy& remedy = causes.front().remedy;
  finding.summary.add(say("By cause: {causes}.", commonest_causes(causes, 2)));
  finding.evidence.push_back({"causes", say("Causes"), commonest_causes(causes, 5)});
  finding.evidence.push_back({"program", say("Program that processes them again"), remedy.program});
  finding.action = remedy.advice;
  finding.action.add(remedy.program.empty()
                         ? say("Then process the IDocs again in BD87.")
                         : say("Then process the IDocs again in BD87, or with {program}.", remedy.program));
  if (const Message numbers = number_ranges(causes.front().idocs); !numbers.empty())
    finding.action.add(causes.size() == 1 ? say("Their numbers are {numbers}.", numbers)
                                          : say("Those of the first cause are {numbers}.", numbers));
  finding.owner = remedy.owner;
  finding.to_do.owner = remedy.owner;
}

}  // namespace

/// The finding is critical if the latest IDocs of a message type, or of one of its partners, do not get
/// through: at least `outage_rows` of them, and four in five, are in error or have waited for more than
/// `outage_wait_hours`. It is a warning if that is over but the IDocs are still open, if `outage_share` of
/// them fail, or if none come at a time when they usually do.
const Rule rules::idoc_outage{
    .id = "idoc.outage",
    .title = say("IDocs fail or have stopped"),
    .area = "idocs",
    .owner = say("Basis, with the owner of the interface"),
    .link = {say("Open this message type"), "report/idocs?type={subject}"},
    .thresholds = {&outage_rows, &outage_wait_hours, &outage_share, &outage_silence_hours},
    .manual =
        "The latest IDocs of a message type fail, or none come when they usually do. See "
        "[Outages](interfaces.md#outages)."};

void checks::idoc_outage(const Context& context, const IdocSurvey& survey, Report& report) {
  const Snapshot& data = context.data;
  if (!data.has(TableId::idocs)) return;
  const Outages& outages = outages_of(context.facts, TableId::idocs);
  note_outage_limits(outages, context, report);
  if (outages.all.empty()) return;
  std::map<Name, std::vector<const Idoc*>> open;
  for (const Idoc* idoc : survey.open) open[data.idocs.kinds[idoc->kind].type].push_back(idoc);
  const auto is_part_of = [&](const Outage& outage, const Idoc* idoc) {
    return outage.has(flow_of(data.idocs.kinds[idoc->kind]), idoc->created);
  };
  std::vector<const Outage*> selected;
  for (const Outage& outage : outages.all) {
    const std::vector<const Idoc*>& its = open[outage.type()];
    if (outage.kind == Outage::Kind::stopped
            ? asks_for_stop(outage, survey.filter(), data)
            : std::any_of(its.begin(), its.end(), [&](const Idoc* idoc) { return is_part_of(outage, idoc); }))
      selected.push_back(&outage);
  }
  for (const auto& [type, group] : by_type(std::move(selected), data)) {
    const std::span<const Outage* const> all = group;
    std::vector<const Idoc*>& idocs = open[all.front()->type()];
    std::erase_if(idocs, [&](const Idoc* idoc) {
      return std::none_of(all.begin(), all.end(),
                          [&](const Outage* each) { return is_part_of(*each, idoc); });
    });
    Finding finding =
        outage_finding(rules::idoc_outage, name_or(type, say("(type not exported)")).exact(), all, context);
    explain_idoc_outage(idocs, context, finding);
    finding.chart = "idocs_by_day";
    report.findings.push_back(std::move(finding));
  }
}

}  // namespace basiscope
