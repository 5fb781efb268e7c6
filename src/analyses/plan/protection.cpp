#include "plan/protection.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "facts/stock.hpp"
#include "plan/recipes.hpp"
#include "rules/plan.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

std::string must_be_kept(const RetentionClass& rule) {
  return rule.hold ? "under a hold" : "for " + counted(rule.least_days(), "day");
}

/// A class whose rows end where the present clean-up cuts has not been spared by it.
void check_present_clean_up(const Decision& decision, const Facts& facts, bool asked_for, Report& report) {
  constexpr std::int64_t slack_days = 7;
  const RetentionClass& rule = decision.its->rule;
  const std::optional<std::int64_t> cut = decision.stock->cleaned_at;
  if (!cut) return;
  const Holding older = decision.its->older_than(*cut + slack_days);
  if ((family_of(rule.area).has_own_code() ? older.removable : older.all()).rows > 0) return;
  if (rule.least_days() > *cut) {
    report.findings.push_back(
        {rules::plan_at_risk,
         Severity::warning,
         label_of(decision).text(),
         fmt::format("It must be kept {}, but today its area is cleaned after {}, and it has no older rows.",
                     must_be_kept(rule), counted(*cut, "day")),
         {{"reason", say("Reason"), rule.reason}, {"cleaned_after_days", say("Cleaned after (days)"), *cut}},
         standard_clean_up(rule.area, facts)});
  } else if (asked_for && !facts.settings.budget && !decision.example &&
             decision.wanted_days > *cut + slack_days) {
    report.findings.push_back({rules::plan_action,
                               Severity::info,
                               label_of(decision).text(),
                               fmt::format("Keeping {} removes nothing, but today its rows go after {}.",
                                           counted(*decision.wanted_days, "day"), counted(*cut, "day")),
                               {{"keep_days", say("Keep (days)"), *decision.wanted_days},
                                {"cleaned_after_days", say("Cleaned after (days)"), *cut}},
                               standard_clean_up(rule.area, facts)});
  }
}

void check_minimum(const Decision& decision, Report& report) {
  const RetentionClass& rule = decision.its->rule;
  if (decision.example || rule.hold || !decision.wanted_days || *decision.wanted_days >= rule.least_days())
    return;
  const bool lacks_archive = rule.least_days() > rule.minimum_days;
  report.findings.push_back(
      {rules::plan_below_minimum,
       Severity::warning,
       label_of(decision).text(),
       fmt::format("{} is below its minimum, so the plan keeps it {}.", counted(*decision.wanted_days, "day"),
                   must_be_kept(rule)),
       {{"reason", say("Reason"), rule.reason},
        {"protected_rows", say("Rows that this protects"), decision.protected_rows()}},
       lacks_archive ? "This clean-up deletes and does not archive. Send what must be kept "
                       "to an archive or document system, and then take archive_days out of the config."
       : family_of(rule.area).archives
           ? "The actions leave it out. If an archive satisfies its rule, write archive_days in place of "
             "minimum_days in the config."
           : "The actions leave it out. Leave it out of every other variant too."});
}

void check_one_retention(const Stock& stock, const std::vector<Decision>& decisions, Report& report) {
  std::int64_t rows = 0;
  std::vector<std::string> interfaces;
  const Decision* overruled = nullptr;
  for (const Decision& each : decisions) {
    if (each.stock != &stock || !each.wanted_days ||
        each.least_days <= std::max(*each.wanted_days, each.its->rule.least_days()))
      continue;
    overruled = &each;
    rows += each.protected_rows();
  }
  if (overruled == nullptr || (overruled->example && rows == 0)) return;
  for (const ClassStock& its : overruled->stock->classes) {
    if (its.rule.least_days() > *overruled->wanted_days || its.rule.keep_days > overruled->wanted_days)
      interfaces.insert(interfaces.end(), its.rule.match.begin(), its.rule.match.end());
  }
  if (const TableFamily& family = family_of(stock.area); family.clean_up) {
    return report.findings.push_back(
        {rules::plan_not_selectable,
         overruled->example ? Severity::info : Severity::warning,
         std::string(family.label),
         fmt::format("{} is not known to select by anything but age. So to keep {}, the plan {}, and leaves "
                     "{} that could otherwise go.",
                     family.clean_up->program, interfaces.empty() ? "the other rows" : join(interfaces, ", "),
                     overruled->days() ? "keeps all rows for " + counted(*overruled->days(), "day")
                                       : "removes nothing",
                     counted(rows, "row")),
         {{"protected_rows", say("Rows that stay for this"), rows}},
         family.archives ? "If an archive satisfies their rule, give their class archive_days in the config "
                           "in place of its hold or minimum."
                         : "Agree one retention for all of them."});
  }
  report.findings.push_back(
      {rules::plan_not_selectable,
       overruled->example ? Severity::info : Severity::warning,
       "Messages",
       fmt::format("The delete jobs take no rules: one duration holds for all interfaces. So to keep {}, the "
                   "plan {}, and leaves {} that could otherwise go.",
                   interfaces.empty() ? "the other interfaces" : join(interfaces, ", "),
                   overruled->days() ? "keeps all messages for " + counted(*overruled->days(), "day")
                                     : "deletes no message",
                   counted(rows, "message")),
       {{"protected_rows", say("Rows that stay for this"), rows}},
       say("To keep some interfaces longer than the rest, set up an archive job for them first; on the ABAP "
           "stack, define them for archiving in SXMB_ADM. "
           "If an archive satisfies their rule, give their class archive_days in the config in place of its "
           "hold, minimum or longer retention. The plan then counts the gain.")});
}

void check_spool_apart(const Stock& stock, const Snapshot& data, Report& report) {
  const bool has_owners = (data.has(TableId::spool, "RQOWNER") || data.has(TableId::spool_list, "RQOWNER")) &&
                          !data.coverage(TableId::spool).hides_users;
  for (const ClassStock& its : stock.classes) {
    if (its.rows_by_owner_alone == 0) continue;
    const bool is_rest = &its == &stock.classes.back();
    report.findings.push_back(
        {rules::plan_not_selectable,
         Severity::info,
         "Spool: " + (is_rest ? "all others" : its.rule.name),
         fmt::format("RSPO1041 selects by owner, and has no job field. {} So {} of other classes are kept as "
                     "long as this one.",
                     !has_owners ? "The export does not name the owners."
                     : its.unplaced_patterns.empty()
                         ? "The owners of this class also have other output."
                         : fmt::format("The exports do not show whose requests {} are.",
                                       join(its.unplaced_patterns, ", ")),
                     counted(its.rows_by_owner_alone, "request")),
         {{"protected_rows", say("Requests that stay for this"), its.rows_by_owner_alone},
          {"owners", say("Owners"), names_on_screen(its.selection.include, 12)}},
         !has_owners ? "Export TSP01 with RQOWNER, and with the real names."
         : its.unplaced_patterns.empty()
             ? "Let these jobs run under a user of their own, or send their output "
               "to an archive or document system."
             : "Name the class's owners in the config, as owners = [\"USER\"], or "
               "export TBTCO and TBTCP with AUTHCKNAM and LISTIDENT."});
  }
}

void check_spared_jobs(const Stock& stock, const std::vector<Decision>& decisions, Report& report) {
  Holding all;
  for (const Decision& each : decisions) {
    if (each.stock == &stock && each.days()) all += each.its->older_than(*each.days());
  }
  if (all.spared.rows == 0) return;
  const bool is_all = stock.classes.back().selection.exclude.contains({"*"});
  report.findings.push_back(
      {rules::plan_not_selectable,
       Severity::info,
       "Jobs",
       fmt::format("RSBTCDEL2 may delete a job's spool requests with it. So for the sake of the spool class "
                   "{}, the plan leaves out {}.",
                   join({stock.spared_for.begin(), stock.spared_for.end()}, ", "),
                   is_all ? "all jobs, since the exports do not show which write that spool"
                          : counted(all.spared.rows, "run") + " of the jobs that write it"),
       {{"protected_rows", say("Runs that stay for this"), all.spared.rows}},
       is_all ? "Export TBTCP with AUTHCKNAM and LISTIDENT."
              : "Leave these jobs out of every variant of RSBTCDEL2, and stop SAP_REORG_JOBS, which would "
                "delete them."});
}

}  // namespace

void check_protection(const std::vector<Decision>& decisions, const Facts& facts, bool asked_for,
                      Report& report) {
  for (const Decision& each : decisions) {
    check_present_clean_up(each, facts, asked_for, report);
    check_minimum(each, report);
  }
  if (!asked_for) return;
  for (const Stock& stock : facts.get<all_stocks>()) {
    if (family_of(stock.area).has_one_retention()) check_one_retention(stock, decisions, report);
  }
  const auto is_planned = [&](Area area) {
    return std::any_of(decisions.begin(), decisions.end(),
                       [&](const Decision& each) { return each.stock->area == area && each.wanted_days; });
  };
  if (is_planned(Area::spool)) check_spool_apart(*stock_of(facts, Area::spool), facts.data, report);
  if (is_planned(Area::jobs)) check_spared_jobs(*stock_of(facts, Area::jobs), decisions, report);
}

}  // namespace basiscope
