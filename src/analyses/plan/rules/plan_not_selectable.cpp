#include "checks/plan.hpp"
#include "options/named.hpp"
#include "rules/plan.hpp"

namespace basiscope {
namespace {

/// For a family whose program keeps all classes equally long.
void check_one_retention(const Stock& stock, std::span<const Decision> decisions,
                         std::vector<Finding>& findings) {
  std::int64_t rows = 0;
  const Decision* overruled = nullptr;
  for (const Decision& each : decisions) {
    if (!each.is_overruled()) continue;
    overruled = &each;
    rows += each.protected_rows();
  }
  if (overruled == nullptr || (overruled->example && rows == 0)) return;
  std::vector<std::string> longer;
  for (const ClassStock& its : stock.classes) {
    if (its.rule.least_days() > overruled->wanted_days || its.rule.keep_days > overruled->wanted_days)
      longer.insert(longer.end(), its.rule.match.begin(), its.rule.match.end());
  }
  const TableFamily& family = stock.family();
  const std::optional<std::int64_t> days = overruled->days();
  Finding& finding = findings.emplace_back(
      Finding{.rule = rules::plan_not_selectable,
              .severity = overruled->example ? Severity::info : Severity::warning,
              .evidence = {{"protected_rows", say("Rows that stay for this reason"), rows}}});
  finding.word_subject(family.label);
  if (family.clean_up) {
    const Message kept = longer.empty() ? say("the other rows") : listed(longer);
    finding.summary = say("{program} is not known to select by anything but age.", family.clean_up->program);
    finding.summary.add(days ? say("So to keep {kept}, the plan keeps all rows for {days:# day|# days}, and "
                                   "leaves {rows:# row|# rows} that could otherwise go.",
                                   kept, *days, rows)
                             : say("So to keep {kept}, the plan removes nothing, and leaves {rows:# row|# "
                                   "rows} that could otherwise go.",
                                   kept, rows));
    finding.action = family.archives ? say("If an archive satisfies their rule, give their class "
                                           "{archive_days} in the config in place of its hold or minimum.",
                                           named::archive_days)
                                     : say("Agree one retention for all of them.");
    return;
  }
  const Message kept = longer.empty() ? say("the other interfaces") : listed(longer);
  finding.summary = say("The delete jobs take no rules: one duration holds for all interfaces.");
  finding.summary.add(days ? say("So to keep {kept}, the plan keeps all messages for {days:# day|# days}, "
                                 "and leaves {messages:# message|# messages} that could otherwise go.",
                                 kept, *days, rows)
                           : say("So to keep {kept}, the plan deletes no message, and leaves {messages:# "
                                 "message|# messages} that could otherwise go.",
                                 kept, rows));
  finding.action =
      say("To keep some interfaces longer than the rest, set up an archive job for them first; on the ABAP "
          "stack, define them for archiving in SXMB_ADM. If an archive satisfies their rule, give their "
          "class {archive_days} in the config in place of its hold, minimum or longer retention. The plan "
          "then counts the gain.",
          named::archive_days);
}

/// For a class of spool that has requests only because of their owner.
Finding kept_by_owner(const Stock& stock, const ClassStock& its, const Snapshot& data) {
  const bool has_owners = (data.has(TableId::spool, "RQOWNER") || data.has(TableId::spool_list, "RQOWNER")) &&
                          !data.coverage(TableId::spool).hides_users;
  Message why = say("The owners of this class also have other output.");
  Message action = say(
      "Let these jobs run under a user of their own, or send their output to an archive or document system.");
  if (!has_owners) {
    why = say("The export does not name the owners.");
    action = say("Export TSP01 with RQOWNER, and with the real names.");
  } else if (!its.unplaced_patterns.empty()) {
    why = say("The exports do not show whose requests {patterns} are.", listed(its.unplaced_patterns));
    action = either(say("Name the class's owners in the config, as owners = [\"USER\"], or export TBTCO and "
                        "TBTCP with AUTHCKNAM and LISTIDENT."),
                    say("Name the class's owners in the config, or export TBTCO and TBTCP with AUTHCKNAM and "
                        "LISTIDENT."));
  }
  Finding finding{
      rules::plan_not_selectable,
      Severity::info,
      {},
      Message(say("RSPO1041 selects by owner, and has no job field."))
          .add(why)
          .add(say("So {requests:# request of other classes is|# requests of other classes are} kept as "
                   "long as this one.",
                   its.rows_by_owner_alone)),
      {{"protected_rows", say("Requests that stay for this reason"), its.rows_by_owner_alone},
       {"owners", say("Owners"), names_on_screen(its.selection.include, 12)}},
      action};
  finding.word_subject(label_of(stock, its));
  return finding;
}

/// For the jobs that stay for the sake of their spool.
void check_spared(const Stock& stock, std::span<const Decision> decisions, std::vector<Finding>& findings) {
  std::int64_t runs = 0;
  for (const Decision& each : decisions) {
    if (const std::optional<std::int64_t> days = each.days()) runs += each.its->older_than(*days).spared.rows;
  }
  if (runs == 0) return;
  const bool is_all = stock.classes.back().selection.exclude.contains({"*"});
  const Message classes = listed(stock.spared_for);
  findings.push_back(
      {rules::plan_not_selectable,
       Severity::info,
       {},
       Message(say("RSBTCDEL2 may delete a job's spool requests with it."))
           .add(is_all ? say("So for the sake of the spool class {classes}, the plan leaves out all jobs, "
                             "since the exports do not show which write that spool.",
                             classes)
                       : say("So for the sake of the spool class {classes}, the plan leaves out {runs:# "
                             "run|# runs} of the jobs that write it.",
                             classes, runs)),
       {{"protected_rows", say("Runs that stay for this reason"), runs}},
       is_all ? say("Export TBTCP with AUTHCKNAM and LISTIDENT.")
              : say("Leave these jobs out of every variant of RSBTCDEL2, and stop SAP_REORG_JOBS, which "
                    "would delete them.")});
  findings.back().word_subject(stock.family().label);
}

void check_selections(const Facts& facts, std::vector<Finding>& findings) {
  for (const Stock& stock : facts.get<all_stocks>()) {
    if (!facts.get<Plan>().has_retention(stock)) continue;
    check_one_retention(stock, facts.get<Plan>().of(stock), findings);
    check_spared(stock, facts.get<Plan>().of(stock), findings);
    for (const ClassStock& its : stock.classes) {
      if (its.rows_by_owner_alone > 0) findings.push_back(kept_by_owner(stock, its, facts.data));
    }
  }
}

}  // namespace

/// The clean-up program cannot tell the rows of a class from other rows, so `basiscope plan` keeps those
/// other rows too. This is a warning if one retention holds for a whole area and is longer than the one that
/// you chose. It is only information for an example retention, for spool requests that stay because of their
/// owner, and for jobs that stay because of their spool.
const Rule rules::plan_not_selectable{
    .id = "plan.not_selectable",
    .title = say("The clean-up program cannot tell this class apart"),
    .area = "growth",
    .manual =
        "The clean-up program cannot leave out the rows of a class, so the plan [keeps other rows "
        "too](plan.md#what-a-program-cannot-tell-apart)."};
const PlanCheck checks::plan_not_selectable{.run = check_selections, .is_in_every_report = false};

}  // namespace basiscope
