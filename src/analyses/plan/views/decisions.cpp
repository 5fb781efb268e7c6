#include "plan/gain.hpp"
#include "plan/views.hpp"

namespace basiscope {
namespace {

/// Why a class is kept as long as it is.
Message rule_in_force(const Decision& decision, const Gain& gain) {
  const RetentionClass& rule = decision.its->rule;
  const TableFamily& family = decision.stock->family();
  Message why;
  if (!decision.wanted_days) why = say("left as it is");
  if (decision.example) why = say("example");
  if (!family.has_own_code() && !family.clean_up) why = say("never removed by age");
  if (rule.least_days() > 0)
    why = rule.hold ? say("hold") : say("at least {days:# day|# days}", rule.least_days());
  if (rule.archive_days > rule.least_days())
    why = listed({why, say("{days:# day|# days} in an archive", rule.archive_days)});
  if (rule.least_days() > 0 || rule.archive_days > 0) why = joined({why, rule.reason}, ": ");
  if (decision.is_overruled()) why = say("kept for the sake of another class");
  return gain.has_bound_rows || gain.has_bound_bytes ? listed({why, say("upper limit")}) : why;
}

/// For programs: "none" if its rows are never removed by age, and "example" if nobody has chosen its days.
std::string_view retention_id(const Decision& decision) {
  if (decision.its->rule.least_days() > 0 || decision.is_overruled()) return {};
  const TableFamily& family = decision.stock->family();
  if (!family.has_own_code() && !family.clean_up) return "none";
  return decision.example ? "example" : "";
}

}  // namespace

void add_area_metrics(const Stock& stock, const Facts& facts, Report& report) {
  if (!facts.get<Plan>().has_retention(stock) && !facts.settings.budget) return;
  Gain due;
  Gain removed;
  std::int64_t older = 0;
  std::int64_t kept_back = 0;
  for (const Decision& each : facts.get<Plan>().of(stock)) {
    due.add(stock, each.due());
    removed.add(stock, each.removed());
    older += each.wanted_days ? each.its->older_than(*each.wanted_days).all().rows : 0;
    kept_back += each.protected_rows();
  }
  const auto add = [&](const char* key, Phrase label, Value value) {
    const bool assumed = stock.assumed && value.unit == Unit::bytes;
    report.metrics.push_back({{"plan." + std::string(stock.family().id) + '.' + key,
                               joined({stock.family().label, label}, ": "), std::move(value)},
                              {},
                              Metric::Rank::in_a_table,
                              assumed ? Metric::Basis::assumed : Metric::Basis::measured});
  };
  add("removable_rows", say("older, and removable"), due.rows());
  add("blocked_rows", say("older, but not removable"), older - due.mass.rows);
  add("protected_rows", say("kept by a minimum or hold"), kept_back);
  add("removable_bytes", say("size older, and removable"), due.bytes());
  add("removed_rows", say("rows that the steps remove"), removed.rows());
  add("removed_bytes", say("size that the steps remove"), removed.bytes());
}

void add_decisions(const Facts& facts, Metric::Rank rank, Report& report) {
  if (facts.settings.budget)
    report.metrics.push_back({{"plan.budget_bytes", say("Budget"), *facts.settings.budget}, plan_section});
  Table table{
      "plan",
      plan_section,
      say("What these retentions would remove"),
      {{"class", say("Class")},
       {"keep_days", say("Keep (days)"), Unit::count},
       {"removable_rows", say("Removable"), Unit::count},
       {"removable_bytes", say("Size"), Unit::bytes},
       {"blocked_rows", say("Blocked"), Unit::count},
       {"protected_rows", say("Protected"), Unit::count},
       {"rule", say("Rule")},
       {"database_bytes", say("In the database"), Unit::bytes},
       {"file_bytes", say("In files"), Unit::bytes},
       {"key", say("Key"), Unit::text, true},
       {"minimum_days", say("Minimum"), Unit::count, true},
       {"oldest_days", say("Oldest"), Unit::count, true},
       {"area", say("Area"), Unit::text, true},
       {"remaining_rows", say("Rows that stay"), Unit::count, true},
       {"retention", say("Retention"), Unit::text, true}},
      say("Removable is what the steps delete. Of what is older: blocked rows stay for their status or "
          "expiry, and protected ones for a minimum or hold.")};
  Mass before;
  Gain removed;
  bool assumed = false;
  for (const Decision& each : facts.get<Plan>().decisions) {
    const RetentionClass& rule = each.its->rule;
    const Mass goes = each.removed();
    const Gain gain = Gain().add(*each.stock, goes);
    const bool known = each.days().has_value();
    table.rows.push_back({label_of(each), when(known, each.days().value_or(0)), gain.rows(),
                          when(known, gain.bytes()), each.blocked_rows(), each.protected_rows(),
                          rule_in_force(each, gain), when(known, gain.size(goes.database)),
                          when(known, gain.size(goes.files)), each.key(), when(!rule.hold, rule.least_days()),
                          std::max<std::int64_t>(0, std::ssize(each.its->by_age) - 1),
                          family_of(rule.area).id, each.its->total().rows - goes.rows, retention_id(each)});
    before += each.its->total();
    removed.add(*each.stock, goes);
    assumed = assumed || each.stock->assumed;
  }
  report.add(std::move(table));
  const auto add = [&](NamedValue fact, bool is_size) {
    report.metrics.push_back({std::move(fact), plan_section, rank,
                              is_size && assumed ? Metric::Basis::assumed : Metric::Basis::measured});
  };
  add({"plan.removable_rows", say("Rows removable"), removed.rows()}, false);
  // 0 would be no answer for rows of unknown size.
  add({"plan.removable_bytes", say("Size removable"),
       when(removed.mass.rows == 0 || removed.mass.bytes().count > 0, removed.bytes())},
      true);
  const Mass remaining = before.without(removed.mass);
  add({"plan.remaining_bytes",
       removed.has_bound_bytes ? say("Size that remains, at least") : say("Size that remains"),
       when(removed.is_sized, Bytes{remaining.bytes().count + facts.get<unexplained_size>().count})},
      true);
  report.metrics.push_back(
      {{"plan.remaining_rows", say("Rows that stay"), remaining.rows}, {}, Metric::Rank::in_a_table});
}

}  // namespace basiscope
