#include "facts/hana_memory.hpp"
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
  if (decision.is_uncounted()) why = say("kept, since its rows were not counted");
  return gain.has_bound_rows || gain.is_bound(Space::disk) || gain.is_bound(Space::memory)
             ? listed({why, say("upper limit")})
             : why;
}

/// For programs: "none" if its rows are never removed by age, and "example" if nobody has chosen its days.
std::string_view retention_id(const Decision& decision) {
  if (decision.its->rule.least_days() > 0 || decision.is_overruled()) return {};
  const TableFamily& family = decision.stock->family();
  if (!family.has_own_code() && !family.clean_up) return "none";
  return decision.example ? "example" : "";
}

void add_totals(const Mass& before, const Gain& removed, std::int64_t unsure, const Facts& facts,
                Metric::Rank rank, Report& report) {
  const Space space = facts.get<main_space>();
  const bool is_disk = space == Space::disk;
  const Metric::Basis basis =
      is_disk && removed.is_assumed ? Metric::Basis::assumed : Metric::Basis::measured;
  const auto add_unseen = [&](NamedValue fact) {
    report.metrics.push_back({std::move(fact), {}, Metric::Rank::in_a_table});
  };
  report.metrics.push_back(
      {{"plan.removable_rows", say("Rows removable"), removed.rows()}, plan_section, rank});
  if (unsure > 0)
    report.metrics.push_back(
        {{"plan.cut_day_rows", say("Rows that may go too"), unsure}, plan_section, rank});
  const NamedValue memory{"plan.removable_memory_bytes", say("Removable in memory"), removed.memory()};
  if (is_disk)
    report.metrics.push_back({memory, plan_section, rank});
  else
    add_unseen(memory);
  // 0 would be no answer for rows of unknown size.
  report.metrics.push_back(
      {{"plan.removable_bytes", is_disk ? say("Removable on disk") : memory.label,
        when(removed.mass.rows == 0 || removed.mass.in(space).count > 0, removed.in(space))},
       plan_section,
       rank,
       basis});
  const Mass remaining = before.without(removed.mass);
  const Message remains = is_disk ? say("Remains on disk") : say("Remains in memory");
  report.metrics.push_back(
      {{"plan.remaining_bytes", removed.is_bound(space) ? say("{remains}, at least", remains) : remains,
        when(!removed.in(space).empty(), remaining.in(space) += facts.get<unexplained_size>())},
       plan_section,
       facts.get<HanaMemory>().has_share() ? Metric::Rank::detail : rank,
       basis});
  add_unseen({"plan.remaining_rows", say("Rows that stay"), remaining.rows});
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
    kept_back += each.is_uncounted() ? 0 : each.protected_rows();
  }
  const auto add = [&](const char* key, Phrase label, Value value, bool assumed = false) {
    report.metrics.push_back({{"plan." + std::string(stock.family().id) + '.' + key,
                               joined({stock.family().label, label}, ": "), std::move(value)},
                              {},
                              Metric::Rank::in_a_table,
                              assumed ? Metric::Basis::assumed : Metric::Basis::measured});
  };
  add("removable_rows", say("older, and removable"), due.rows());
  add("blocked_rows", say("older, but not removable"), older - due.mass.rows);
  add("protected_rows", say("kept by a minimum or hold"), kept_back);
  const bool is_disk = stock.space == Space::disk;
  add("removable_bytes", is_disk ? say("disk older, and removable") : say("memory older, and removable"),
      due.bytes(), due.is_assumed);
  add("removable_memory_bytes", say("memory older, and removable"), due.memory());
  add("removed_rows", say("rows that the steps remove"), removed.rows());
  add("removed_bytes", is_disk ? say("disk that the steps free") : say("memory that the steps free"),
      removed.bytes(), removed.is_assumed);
  add("removed_memory_bytes", say("memory that the steps free"), removed.memory());
}

void add_decisions(const Facts& facts, Metric::Rank rank, Report& report) {
  if (const std::optional<BudgetTarget>& target = facts.get<budget_target>())
    report.metrics.push_back(
        {{"plan.budget_bytes", target->space == Space::disk ? say("Budget on disk") : say("Budget in memory"),
          target->most},
         plan_section});
  Table table{
      "plan",
      plan_section,
      say("What these retentions would remove"),
      {{"class", say("Class")},
       {"keep_days", say("Keep (days)"), Unit::count},
       {"removable_rows", say("Removable"), Unit::count},
       {"cut_day_rows", say("May go too"), Unit::count},
       {"removable_bytes", say("Size"), Unit::bytes, true},
       memory_gain_column,
       disk_gain_column,
       {"blocked_rows", say("Blocked"), Unit::count},
       {"protected_rows", say("Protected"), Unit::count},
       {"rule", say("Rule")},
       {"database_bytes", say("In the database"), Unit::bytes, true},
       {"file_bytes", say("Of the disk, in files"), Unit::bytes},
       {"key", say("Key"), Unit::text, true},
       {"minimum_days", say("Minimum"), Unit::count, true},
       {"oldest_days", say("Oldest"), Unit::count, true},
       {"area", say("Area"), Unit::text, true},
       {"remaining_rows", say("Rows that stay"), Unit::count, true},
       {"retention", say("Retention"), Unit::text, true},
       {"own_key", say("Its own key"), Unit::text, true}},
      say("Removable is what the steps delete. Of what is older: blocked rows stay for their status or "
          "expiry, and protected ones for a minimum or hold.")};
  Mass before;
  Gain removed;
  std::int64_t all_unsure = 0;
  for (const Decision& each : facts.get<Plan>().decisions) {
    const RetentionClass& rule = each.its->rule;
    const Mass goes = each.removed();
    const Gain gain = Gain().add(*each.stock, goes);
    const Space space = each.stock->space;
    const bool is_rest_of_some = each.its == &each.stock->classes.back() && each.stock->classes.size() > 1;
    const std::int64_t unsure = each.rows_of_cut_day();
    all_unsure += unsure;
    const bool known = each.days().has_value();
    table.rows.push_back(
        {label_of(each), when(known, each.days().value_or(0)), gain.rows(), when(unsure > 0, unsure),
         when(known, gain.bytes()), when(known, gain.memory()), when(known, gain.disk()), each.blocked_rows(),
         when(!each.is_uncounted(), each.protected_rows()), rule_in_force(each, gain),
         when(known, gain.part(space, space == Space::disk ? goes.database.bytes() : goes.memory.bytes())),
         when(known, gain.part(Space::disk, goes.files.bytes())), each.key(),
         when(!rule.hold, rule.least_days()), std::max<std::int64_t>(0, std::ssize(each.its->by_age) - 1),
         family_of(rule.area).id, each.its->total().rows - goes.rows, retention_id(each),
         is_rest_of_some ? facts.settings.key_of_others(rule.area) : each.key()});
    before += each.its->total();
    removed.add(*each.stock, goes);
  }
  if (all_unsure > 0)
    table.note.add(
        say("The rows that may go too are of the day on which the retention ends. The export has no time for "
            "them, and the program cuts at a time."));
  report.add(std::move(table));
  add_totals(before, removed, all_unsure, facts, rank, report);
}

}  // namespace basiscope
