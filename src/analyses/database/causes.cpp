#include <algorithm>

#include "analysis/breakdown.hpp"
#include "analysis/owner.hpp"
#include "database/parts.hpp"
#include "facts/database_sizes.hpp"
#include "facts/object_sizes.hpp"
#include "facts/stock.hpp"
#include "rules/database.hpp"
#include "traffic/outages.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

constexpr Phrase causes_section = say("Technical tables");

bool meets(const HeaderRow& row, const RowCheck& check, const Context& context) {
  const Seconds age = context.now - row.time;
  return row.time && (check.older_than == 0 || age > check.older_than) &&
         (check.within == 0 || age <= check.within) && (!check.never_expiring || row.never_expires()) &&
         (check.states.empty() || std::count(check.states.begin(), check.states.end(), row.state) > 0) &&
         matches_any(check.causes, context.data.names[row.causes[0]]);
}

std::optional<Finding> apply(const RowCheck& check, const HeaderTable& header, const Context& context) {
  struct Count {
    std::int64_t rows = 0;
    /// Those that have come to meet the check in the last days.
    std::int64_t fresh = 0;
    UtcTime oldest = UtcTime::max();
    std::map<std::string, std::int64_t> causes;
  };
  std::map<std::int64_t, Count> by_day;
  for (const HeaderRow& row : context.data.rows_of(header.area)) {
    if (row.table != header.spec.id || !meets(row, check, context)) continue;
    Count& count = by_day[check.per_day ? context.data.local(row.time).day() : 0];
    count.rows += row.weight;
    count.fresh += context.now - row.time - check.older_than <= fresh_failure ? row.weight : 0;
    count.oldest = std::min(count.oldest, row.time);
    count.causes[context.data.text(row.causes[0])] += row.weight;
  }
  // A worse day that is over must not hide one that is news.
  const auto worst = std::ranges::max_element(by_day, {}, [&](const auto& each) {
    return std::pair(each.second.fresh > 0 && each.second.rows >= check.rows, each.second.rows);
  });
  if (worst == by_day.end() || worst->second.rows < std::max<std::int64_t>(1, check.rows))
    return std::nullopt;
  const Count& count = worst->second;
  const TableFamily& family = family_of(header.area);
  Message summary = check.per_day
                        ? say("{rows} {are_so} on {day}.", count.rows, check.says, Value::date(worst->first))
                        : say("{rows} {are_so}.", count.rows, check.says);
  if (const Message causes = largest_of(count.causes, 3); !causes.empty())
    summary.add(say("By {field}: {causes}.", say("{label:lower}", header.causes.front().label), causes));
  constexpr std::int64_t many = 10;
  const bool is_news = count.fresh >= std::clamp<std::int64_t>(check.rows, 1, many);
  return Finding{.rule = **std::find_if(rules::of_database.begin(), rules::of_database.end(),
                                        [&](const Rule* rule) { return rule->id == check.rule; }),
                 .subject = std::string(header.spec.name),
                 .summary = summary,
                 .evidence = {{"family", say("Family"), term(family.id, family.label)},
                              {"rows", say("Rows"), count.rows},
                              {"oldest", say("Oldest"), Value::date(context.data.local(count.oldest).day())},
                              {"causes", say("Causes"), largest_of(count.causes, 10)}},
                 .action = check.action,
                 .impact = static_cast<double>(count.rows),
                 .area = family.id,
                 .owner = owner_of(family),
                 .to_do = is_news ? ToDo{check.per_day ? say("too many") : say("stuck"), summary,
                                         context.data.local(count.oldest)}
                                  : ToDo()};
}

}  // namespace

void check_rows(const Context& context, const HeaderTable& header, Report& report) {
  // By rule, the place of its finding. The first check that is due words it, and the first with news the
  // to-do.
  std::map<std::string_view, std::size_t> found;
  for (const RowCheck& check : header.checks) {
    std::optional<Finding> finding = apply(check, header, context);
    if (!finding) continue;
    const auto [place, is_first] = found.try_emplace(check.rule, report.findings.size());
    if (is_first) {
      report.findings.push_back(std::move(*finding));
    } else if (ToDo& to_do = report.findings[place->second].to_do; to_do.what.empty()) {
      to_do = finding->to_do;
    }
  }
  report.scrutiny.note_check(
      !header.checks.empty() &&
      (header.states.empty() || context.data.has(header.spec.id, header.states.front().field)));
  std::vector<std::string> lacking;
  for (const std::string_view field : header.deciding_fields()) {
    if (!context.data.has(header.spec.id, field)) lacking.emplace_back(field);
  }
  if (!header.expiry.empty() && !context.data.has(header.spec.id, header.expiry))
    lacking.emplace_back(header.expiry);
  if (!lacking.empty())
    report.gaps.push_back(
        gap(say("Which rows of {table} must stay?", header.spec.name), header.spec.id, listed(lacking)));
}

void add_causes(const Context& context, const HeaderTable& header, const DatabaseQuestion& question,
                Report& report) {
  const bool in_full = question.family.has_value();
  const Snapshot& data = context.data;
  const TableFamily& family = family_of(header.area);
  const ObjectSizes& sizes = context.facts.get<ObjectSizes>();
  const SpaceShares shares = context.facts.get<DatabaseSizes>().size_of(header).shares();
  const Space space = shares.disk > 0 ? Space::disk : Space::memory;
  Amount total;
  AgeProfile ages(context);
  // The last is the status.
  std::vector<std::map<Name, Amount>> by_field(header.causes.size() + 1);
  std::set<std::string> unknown;
  for (const HeaderRow& row : data.rows_of(header.area)) {
    if (row.table != header.spec.id) continue;
    const Mass mass = sizes.of(row);
    const Amount amount{.rows = row.weight,
                        .bytes = mass.in(space),
                        .errors = amount_of(row).errors,
                        .blocked = is_blocked(row) ? row.weight : 0};
    total += amount;
    ages.add(row.time, amount);
    for (std::size_t i = 0; i < header.causes.size(); ++i) by_field[i][row.causes[i]] += amount;
    by_field.back()[row.status] += amount;
    if (row.state == RowState::unknown) unknown.insert(data.text(row.status));
  }
  std::string id(family.id);
  if (&header != &family.headers.front()) id += '_' + lower(header.spec.name);
  const BreakdownStyle style{.id = id,
                             .noun = header.spec.title,
                             .section = causes_section,
                             .blocked_label = say("Must stay"),
                             .sized = total.bytes.count > 0,
                             .has_bound_sizes = sizes.are_bounds(header.spec.id),
                             .size_label = label_of(space),
                             .memory_share = space == Space::disk ? shares.memory / shares.disk : 0};
  // The first tables fill the places that the size lists have left among the main ones.
  const std::size_t main_places = in_full ? 2 : question.asked_for ? 1 : 0;
  const auto add = [&](Table table) {
    if (!table.rows.empty() && report.main_tables.size() < main_places)
      report.main_tables.push_back(table.id);
    report.add(std::move(table));
  };
  for (std::size_t i = 0; i < header.causes.size(); ++i) {
    const Cause& cause = header.causes[i];
    if (!data.has(header.spec.id, cause.field)) continue;
    add(breakdown_of(by_text(by_field[i], data), style, {lower(cause.field), cause.label},
                     say("{rows} by {field}", style.noun, say("{label:lower}", cause.label)), context));
    if (!in_full) break;
  }
  add(breakdown_of(by_text(by_field.back(), data), style, {"status", say("Status")},
                   say("{rows} by status", style.noun), context));
  add(ages.table(style));
  if (in_full) report.add(ages.chart(style));
  report.metrics.push_back(
      {{"database." + id + ".rows", say("Rows of {table}", header.spec.name), total.rows},
       causes_section,
       in_full ? Metric::Rank::headline : Metric::Rank::detail});
  if (!unknown.empty()) {
    report.warnings.push_back({.file = std::string(header.spec.name),
                               .value = listed(unknown, 6).text(),
                               .cause = say("some statuses are not known, so those rows count as unfinished"),
                               .remedy = say("Export the status codes themselves.")});
  }
  check_rows(context, header, report);
}

}  // namespace basiscope
