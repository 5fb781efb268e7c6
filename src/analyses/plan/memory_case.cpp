#include "plan/memory_case.hpp"

#include <algorithm>
#include <cmath>

#include "plan/views.hpp"

namespace basiscope {
namespace {

constexpr std::int64_t five_years = 1826;

}  // namespace

MemoryCase::MemoryCase(const Facts& facts, std::span<const Decision> decisions)
    : hana(facts.get<HanaMemory>()), paging(decisions, facts), facts_(facts) {
  for (const Decision& each : decisions) {
    gain.add(*each.stock, each.removed());
    has_examples_ = has_examples_ || (each.example && each.removed().rows > 0);
  }
  if (!hana.limit || !hana.has_share()) return;
  outlook = outlook_of_memory(decisions, facts);
  full_as_is = outlook.as_is.reaches(static_cast<double>(hana.limit->count), 0, five_years);
  full_planned = outlook.planned.reaches(static_cast<double>(hana.limit->count), 0, five_years);
}

bool MemoryCase::applies() const {
  return facts_.get<DatabaseSizes>().has_memory() || hana.limit || hana.used;
}

Value MemoryCase::share_after() const {
  return when(hana.has_share() && !gain.memory().empty(), Value::share(hana.share_less(gain.mass.memory)));
}

Value MemoryCase::saving_per_year() const {
  return price_ && !gain.memory().empty()
             ? at_most(gain.is_bound(Space::memory), price_->of(gain.mass.memory))
             : Value();
}

Value MemoryCase::upgrade_cost_per_year() const {
  return price_ && hana.upgrade ? price_->of(hana.upgrade->to - hana.upgrade->from) : Value();
}

Message MemoryCase::freeing() const {
  const Value before = Value::share(hana.share_less({}));
  if (hana.has_share() && gain.mass.memory.count > 0)
    return gain.is_bound(Space::memory) ? say("The clean-up frees {sizes}, so used memory falls from "
                                              "{before} to at best {after} of HANA's limit.",
                                              gain.sizes(), before, share_after())
                                        : say("The clean-up frees {sizes}, so used memory falls from "
                                              "{before} to {after} of HANA's limit.",
                                              gain.sizes(), before, share_after());
  Message text = gain.sizes().empty() ? Message() : say("The clean-up frees {sizes}.", gain.sizes());
  return text.add(hana.has_share() ? say("Used memory is at {share} of HANA's limit.", before) : Message());
}

Message MemoryCase::timing() const {
  if (!hana.has_share()) return {};
  if (!full_as_is)
    return knows_memory_growth(facts_)
               ? say("As things are, the limit is not reached within five years.")
               : say("When the limit is reached is not known, since no earlier size list shows the growth.");
  if (*full_as_is == 0) return say("The limit is passed already.");
  const Value as_is = date(full_as_is);
  Message text = say("As things are, the limit is reached about {day}.", as_is);
  if (gain.mass.memory.count > 0)
    text = full_planned
               ? say("As things are, the limit is reached about {day}, and with the clean-up about {later}.",
                     as_is, date(full_planned))
               : say("As things are, the limit is reached about {day}, and with the clean-up not within five "
                     "years.",
                     as_is);
  // A machine is not put off on a part of the growth.
  if (!knows_memory_growth(facts_)) return text.add(doubt_about_growth());
  if (!hana.upgrade || gain.mass.memory.count == 0) return text;
  const Bytes next = hana.upgrade->to.bytes();
  if (!full_planned)
    return text.add(say("Within those five years, the next machine size, {size}, is not needed.", next));
  const std::int64_t months =
      std::llround(static_cast<double>(*full_planned - *full_as_is) / days_of_a_month);
  return months > 0 ? text.add(say("That puts off the next size, {size}, by {months:a month|# months}.", next,
                                   months))
                    : text;
}

Message MemoryCase::worth() const {
  if (!price_ || gain.mass.memory.count == 0) return {};
  const Message saving = price_->with_currency(saving_per_year());
  if (!hana.upgrade) return say("The freed memory is worth {money} a year.", saving);
  return say(
      "The freed memory is worth {money} a year, and a machine of {size} would cost {more} a year more.",
      saving, hana.upgrade->to.bytes(), price_->with_currency(upgrade_cost_per_year()));
}

Message MemoryCase::caveats() const {
  Message text;
  if (hana.is_contradicted && hana.used)
    text =
        say("No share of the limit and no saving is shown, since the listed tables take {tables}, but HANA "
            "is said to use only {used} in all.",
            facts_.get<DatabaseSizes>().memory, hana.used->bytes());
  if (!hana.fullest) return text;
  return text.add(say("HANA runs out host by host, and the fullest, {host}, is at {share} of its own limit.",
                      facts_.data.text(hana.fullest->host),
                      Value::share(ratio(hana.fullest->used.count, hana.fullest->limit.count))));
}

Message MemoryCase::benefit() const {
  return freeing().add(timing()).add(caveats()).add(worth());
}

Message MemoryCase::answer() const {
  if (!applies()) return {};
  Message text = benefit();
  if (const Memory paged = paging.saving(); paged.count > 0)
    text.add(
        hana.has_share()
            ? say("Paging tables to disk could free up to {size} beyond any clean-up, which leaves {share}.",
                  paged, Value::share(hana.share_less(gain.mass.memory + paged)))
            : say("Paging tables to disk could free up to {size} beyond any clean-up.", paged));
  return text.add(has_examples_ ? say("The retentions are only examples.") : Phrase());
}

Message MemoryCase::doubt_about_growth() const {
  if (!hana.has_share() || knows_memory_growth(facts_)) return {};
  return grows() ? say("That counts only the growth of the exported rows, so the limit may come sooner.")
                 : say("How fast the used memory grows is not known.");
}

Chart MemoryCase::chart(bool with_paging) const {
  const std::optional<BudgetTarget>& budget = facts_.get<budget_target>();
  const bool has_budget = budget && facts_.settings.budget->is_of_used_memory;
  Chart chart{{memory_chart,
               memory_section,
               say("Used memory, as a share of HANA's limit"),
               {{"month", say("Months from now"), Unit::count}},
               doubt_about_growth()},
              Chart::Kind::lines};
  if (!hana.limit || !hana.has_share()) return chart;
  // Up to the later of the days on which something happens.
  const std::int64_t last_day =
      std::max({horizon_days / 2, full_as_is.value_or(horizon_days), full_planned.value_or(horizon_days),
                has_budget ? budget->days : 0});
  for (std::int64_t month = 0;
       static_cast<double>(month - 1) * days_of_a_month < static_cast<double>(last_day); ++month)
    chart.rows.push_back({month});
  const auto limit = static_cast<double>(hana.limit->count);
  const auto add_line = [&](const char* key, Phrase label, const auto& bytes_on) {
    chart.columns.push_back({key, label, Unit::share});
    for (double month = 0; Row & row : chart.rows)
      row.push_back(Value::share(std::max(0.0, bytes_on(std::llround(month++ * days_of_a_month))) / limit));
  };
  add_line("as_is", say("As things are"), [&](std::int64_t day) { return outlook.as_is.at(day); });
  if (gain.mass.memory.count > 0)
    add_line("planned",
             gain.is_bound(Space::memory) ? say("With the clean-up, at best") : say("With the clean-up"),
             [&](std::int64_t day) { return outlook.planned.at(day); });
  if (const auto paged = static_cast<double>(paging.saving().count); with_paging && paged > 0)
    add_line("paged", say("With paging too, at best"),
             [&](std::int64_t day) { return outlook.planned.at(day) - paged; });
  add_line("limit", say("Limit"), [&](std::int64_t /*day*/) { return limit; });
  if (has_budget)
    add_line("budget", say("Budget"),
             [&](std::int64_t /*day*/) { return static_cast<double>(budget->most.count); });
  return chart;
}

}  // namespace basiscope
