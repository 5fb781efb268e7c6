#include <cstdlib>

#include "options/named.hpp"
#include "plan/memory_case.hpp"
#include "plan/views.hpp"

namespace basiscope {
namespace {

/// Warns where the config and HANA's view are over a twentieth apart.
void compare_config_with_view(const MemorySettings& config, const HanaMemory& hana, Report& report) {
  if (!hana.viewed) return;
  const auto compare = [&](const auto& key, std::optional<Memory> given, Memory viewed,
                           std::optional<Memory> taken) {
    if (!given || !taken || std::abs(given->count - viewed.count) <= viewed.count / 20) return;
    report.warnings.push_back(
        {.cause = say(
             "{key} in the config is {given}, but HANA's view shows {viewed}; the figures rest on {taken}",
             key, given->bytes(), viewed.bytes(), taken->bytes()),
         .remedy = say("Take the key out, or check that the view is of this system.")});
  };
  compare(named::memory_limit, config.limit, hana.viewed->limit, hana.limit);
  compare(named::memory_used, config.used ? hana.used : std::nullopt, hana.viewed->used, hana.used);
}

}  // namespace

void add_memory_figures(const Facts& facts, Metric::Rank rank, Report& report) {
  const MemoryCase& memory = facts.get<MemoryCase>();
  if (!memory.applies()) return;
  const HanaMemory& hana = memory.hana;
  const MemoryPrice price = facts.settings.memory.price.value_or(MemoryPrice());
  const auto add = [&](const char* key, Message label, Value value,
                       Metric::Rank its_rank = Metric::Rank::detail) {
    if (!value.empty())
      report.metrics.push_back({{key, std::move(label), std::move(value)}, memory_section, its_rank});
  };
  const auto size = [](std::optional<Memory> known) { return known ? known->bytes() : Value(); };
  const Memory paged = memory.paging.saving();
  add("database.memory_limit_bytes", say("HANA's allocation limit"), size(hana.limit));
  add("database.memory_used_bytes", say("Used memory"), size(hana.used));
  add("database.memory_share", say("Memory in use now"),
      when(hana.has_share(), Value::share(hana.share_less({}))));
  add("plan.memory_share_after",
      memory.gain.is_bound(Space::memory) ? say("Memory in use afterwards, at best")
                                          : say("Memory in use afterwards"),
      memory.share_after(), rank);
  add("plan.saving_per_year", price.heading(say("Saving a year")), memory.saving_per_year(), rank);
  add("plan.memory_full_date", say("Limit reached, as things are"), memory.date(memory.full_as_is));
  add("plan.memory_full_date_after", say("Limit reached, with the clean-up"),
      when(memory.gain.mass.memory.count > 0, memory.date(memory.full_planned)));
  add("plan.next_size_bytes", say("Memory of the next size"),
      hana.upgrade ? hana.upgrade->to.bytes() : Value());
  add("plan.next_size_cost_per_year", price.heading(say("Extra cost of the next size a year")),
      memory.upgrade_cost_per_year());
  if (paged.count > 0) {
    add("plan.paging_memory_bytes", say("Memory that paging frees"), at_most(true, paged.bytes()));
    // HANA usually lets the cache grow to a tenth of the memory.
    add("plan.paging_least_memory_bytes", say("The same, with a cache of 10 % of the limit"),
        hana.limit ? memory.paging.saving({hana.limit->count / 10}).bytes() : Value());
    add("plan.memory_share_with_paging", say("With paging too, at best"),
        when(hana.has_share(), Value::share(hana.share_less(memory.gain.mass.memory + paged))));
  }
  if (hana.has_share()) report.add(memory.chart(true));
  add_memory_notes(facts, report);
}

void add_memory_notes(const Facts& facts, Report& report) {
  const DatabaseSizes& sizes = facts.get<DatabaseSizes>();
  const HanaMemory& hana = facts.get<HanaMemory>();
  compare_config_with_view(facts.settings.memory, hana, report);
  if (!hana.limit || !hana.used)
    report.gaps.push_back({say("How full is HANA's memory?"), std::string(spec_of(TableId::host_memory).name),
                           say("Export this view, or give {limit} and {used} in the config.",
                               named::memory_limit, named::memory_used)});
  else if (!knows_memory_growth(facts))
    report.gaps.push_back(
        {say("When is HANA's memory full?"), "SIZES",
         say("Add an older size list with its date in its name, or give {growth} in the config.",
             named::memory_growth)});
  if (hana.measured && facts.as_of.latest - hana.measured > one_week)
    report.warnings.push_back(
        {.file = std::string(spec_of(TableId::host_memory).name),
         .cause = say("the used memory is that of {day}, so the shares of its limit may be out of date",
                      Value::date(facts.data.local(hana.measured).day())),
         .remedy = say("Add a new export of it.")});
  if (!sizes.has_memory()) {
    report.gaps.push_back(
        {say("How much memory would a clean-up free?"), "SIZES", spec_of(TableId::table_sizes).how});
    return;
  }
  report.assumptions.emplace_back(
      say("A gain in memory is a share of what is loaded now, by the rows that go. It arrives after the "
          "delta merge, and is only roughly in proportion to the rows."));
  if (sizes.has_bound_memory)
    report.assumptions.emplace_back(
        say("A size list gives only the fully loaded sizes, so gains in memory are upper limits."));
  else if (hana.used && hana.is_contradicted)
    report.warnings.push_back({.cause = say("the listed tables take {tables}, which is more than the {used} "
                                            "that HANA uses in all, so no share of its limit can be given",
                                            sizes.memory, hana.used->bytes()),
                               .remedy = say("Check that both are of the same system and day.")});
}

}  // namespace basiscope
