#include "checks/plan.hpp"
#include "plan/memory_case.hpp"
#include "rules/plan.hpp"

namespace basiscope {
namespace {

constexpr Threshold memory_percent{
    "memory_percent", 80, 1, 100,
    say("HANA should use no more than so many percent of its allocation limit")};

void check_memory(const Facts& facts, std::vector<Finding>& findings) {
  const MemoryCase& memory = facts.get<MemoryCase>();
  const HanaMemory& hana = memory.hana;
  const SizeOrShare most{.share = facts.thresholds[memory_percent] / 100};
  const std::optional<Memory> allowed = most.of(hana.limit);
  if (!allowed || !hana.used || !hana.limit || *hana.used <= *allowed) return;
  const Memory excess = *hana.used - *allowed;
  const Memory freed = memory.gain.mass.memory + memory.paging.saving();
  Message summary = say("HANA uses {share} of its limit of {limit}. To get down to {most}, {excess} must go.",
                        Value::share(hana.share_less({})), hana.limit->bytes(), most.value(), excess);
  if (freed.count > 0)
    summary.add(say("The levers together free up to {size}, which leaves {share}.", freed.bytes(),
                    Value::share(hana.share_less(freed))));
  findings.push_back(
      {.rule = rules::memory_high,
       .subject = "HANA",
       .summary = summary,
       .evidence = {{"used_bytes", say("Used memory"), hana.used->bytes()},
                    {"limit_bytes", say("Allocation limit"), hana.limit->bytes()},
                    {"excess_bytes", say("Memory to free"), excess.bytes()}},
       .action = say("Go through the levers. A budget of {most} finds the retentions that get there.",
                     most.value()),
       .chart = memory_chart});
}

}  // namespace

const Rule rules::memory_high{
    .id = "memory.high",
    .title = say("Memory is nearly full"),
    .area = "growth",
    .link = {say("Open the database"), "database"},
    .thresholds = {&memory_percent},
    .manual =
        "HANA uses more than `memory_percent` of its allocation limit. SAP's own checks flag 80 %. Near the "
        "limit, HANA unloads columns, and statements can fail. The finding says how much must go, and what "
        "the [levers](memory.md#the-levers) free. It needs the [limit and the used "
        "memory](memory.md#what-it-needs)."};

const PlanCheck checks::memory_high{.run = check_memory};

}  // namespace basiscope
