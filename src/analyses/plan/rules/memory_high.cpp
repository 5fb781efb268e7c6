#include "checks/plan.hpp"
#include "plan/memory_case.hpp"
#include "rules/plan.hpp"

namespace basiscope {
namespace {

constexpr Threshold memory_percent{
    "memory_percent", 80, 1, 100,
    say("HANA should use no more than so many percent of its allocation limit")};

/// A finding if the host, or all of them together, use more than `most`.
std::optional<Finding> excess_of(const Value& who, Memory used, Memory limit, const SizeOrShare& most) {
  const Memory excess = used - most.of(limit).value_or(limit);
  if (excess.count <= 0) return std::nullopt;
  return Finding{
      .rule = rules::memory_high,
      .subject = "HANA",
      .summary = say("{who} uses {share} of its limit of {limit}. To get down to {most}, {excess} must go.",
                     who, Value::share(ratio(used.count, limit.count)), limit.bytes(), most.value(), excess),
      .evidence = {{"used_bytes", say("Used memory"), used.bytes()},
                   {"limit_bytes", say("Allocation limit"), limit.bytes()},
                   {"excess_bytes", say("Memory to free"), excess.bytes()}},
      .action =
          say("Go through the levers. A budget of {most} finds the retentions that get there.", most.value()),
      .chart = memory_chart};
}

void check_memory(const Facts& facts, std::vector<Finding>& findings) {
  const MemoryCase& memory = facts.get<MemoryCase>();
  const HanaMemory& hana = memory.hana;
  const SizeOrShare most{.share = facts.thresholds[memory_percent] / 100};
  if (!hana.used || !hana.limit) return;
  std::optional<Finding> all = excess_of("HANA", *hana.used, *hana.limit, most);
  const Memory freed = memory.gain.mass.memory + memory.paging.saving();
  if (all && freed.count > 0 && hana.has_share())
    all->summary.add(say("The levers together free up to {size}, which leaves {share}.", freed.bytes(),
                         Value::share(hana.share_less(freed))));
  std::optional<Finding> host;
  if (hana.fullest)
    host = excess_of(say("The fullest host, {host},", facts.data.text(hana.fullest->host)),
                     hana.fullest->used, hana.fullest->limit, most);
  if (all) {
    if (host) all->summary.add(host->summary);
    findings.push_back(std::move(*all));
  } else if (host) {
    host->action = say("Clean up the tables on that host, or have the database team move some to another.");
    findings.push_back(std::move(*host));
  }
}

}  // namespace

/// HANA, or the fullest of its hosts, uses more than `memory_percent` of its allocation limit. SAP's own
/// checks flag 80 %. Near the limit, HANA unloads columns, and statements can fail. The finding says how
/// much must go, and what the levers free. It needs the limit and the used memory.
const Rule rules::memory_high{.id = "memory.high",
                              .title = say("Memory is nearly full"),
                              .area = "growth",
                              .link = {say("Open the database"), "database"},
                              .thresholds = {&memory_percent},
                              .manual =
                                  "HANA, or its fullest host, uses more than `memory_percent` of its "
                                  "allocation limit. See [HANA's memory](memory.md)."};

const PlanCheck checks::memory_high{.run = check_memory};

}  // namespace basiscope
