#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "checks/system.hpp"
#include "rules/system.hpp"
#include "system/range_words.hpp"

namespace basiscope {
namespace {

constexpr Threshold busy_numbers_per_day{
    "busy_numbers_per_day", 10'000, 1, 1'000'000'000,
    say("An interval from which so many numbers are drawn a day is busy")};

using RangeBuffer = NumberObject::Buffer;

/// Jobs wait for the lock on one row of NRIV, so an object is as busy as its busiest interval.
struct ObjectLoad {
  const NumberObject* object = nullptr;
  std::optional<double> pace;
  RangeNumber used = 0;
};

Message buffer_advice(std::string_view name, const NumberObject& object) {
  if (name == "RF_BELEG")
    return say(
        "Never buffer it in main memory, since the law asks for FI documents without unexplained gaps. If "
        "postings wait, agree "
        "parallel buffering with one number with accounting.");
  if (name == "RV_BELEG" || name == "RE_BELEG")
    return say(
        "Ask accounting first, since some countries demand invoice numbers without gaps. Where one does, do "
        "not buffer it in main "
        "memory: parallel buffering uses the numbers of a rollback again.");
  if (object.is_yearly)
    return say(
        "It numbers by fiscal year, as accounting does, so a law may govern it. Ask its owner, and prefer "
        "parallel buffering to main memory.");
  return say(
      "It may be buffered in main memory if its owner confirms that no law governs the numbers, and that "
      "gaps and numbers out of "
      "order do no harm. Otherwise choose parallel buffering.");
}

}  // namespace

const Rule rules::number_range_buffering{
    .id = "number_range.buffering",
    .title = say("Buffering of a number range"),
    .area = "buffering",
    .owner = say("Basis, with the application's owner"),
    .thresholds = {&busy_numbers_per_day},
    .manual =
        "A busy number range object has [no buffer](number-ranges.md#buffering), so parallel jobs may wait "
        "for each other. It is a warning if RF_BELEG is buffered in main memory."};

void checks::number_range_buffering(const Context& context, Report& report) {
  constexpr std::array kinds{say("not known"),
                             say("none"),
                             say("main memory"),
                             say("local (obsolete)"),
                             say("for each work process"),
                             say("parallel")};
  const double busy = context.facts.thresholds[busy_numbers_per_day];
  std::map<std::string, ObjectLoad> loads;
  for (const IntervalUse& use : context.facts.get<NumberRanges>().uses) {
    if (use.object == nullptr || use.object->buffer == RangeBuffer::unknown || use.is_closed ||
        use.interval->used == 0)
      continue;
    ObjectLoad& load = loads[context.data.text(use.object->object)];
    load = {use.object, std::max(load.pace, use.pace), std::max(load.used, use.interval->used)};
  }
  report.scrutiny.note_check(!loads.empty());
  std::vector<std::pair<std::string, ObjectLoad>> shown;
  for (const auto& [name, load] : loads) {
    const RangeBuffer kind = load.object->buffer;
    const bool is_busy = load.pace >= busy;
    // Without a pace, it has drawn as much as a busy one does in a hundred days.
    const bool may_be_busy = is_busy || (!load.pace && static_cast<double>(load.used) >= 100 * busy);
    const bool is_forbidden = name == "RF_BELEG" && kind == RangeBuffer::memory;
    if (is_forbidden || (may_be_busy && (kind == RangeBuffer::none || kind == RangeBuffer::local)))
      shown.emplace_back(name, load);
    if (is_forbidden) {
      report.findings.push_back(
          {rules::number_range_buffering,
           Severity::warning,
           name,
           say("The numbers of FI documents are buffered in main memory. A rollback or a restart leaves gaps "
               "that cannot be documented."),
           {{"buffered_numbers", say("Numbers in the buffer"), std::int64_t{load.object->buffered_numbers}}},
           say("Tell accounting. Agree with them on parallel buffering or none, and set that in SNRO.")});
    } else if (is_busy && kind == RangeBuffer::none) {
      const double pace = load.pace.value_or(0);
      report.findings.push_back(
          {rules::number_range_buffering,
           Severity::info,
           name,
           say("It has no buffer, and {numbers} numbers a day are drawn from one interval. Each draw locks "
               "the interval until the commit.",
               std::llround(pace)),
           {{"per_day", say("Drawn a day"), pace}},
           Message(say("Change it in SNRO only if SM66 shows work processes that wait in SAPLSNR3."))
               .add(buffer_advice(name, *load.object)),
           pace});
    }
  }
  Table table{"number_range_buffering",
              ranges_section,
              say("Number ranges whose buffering to check"),
              {{"object", say("Object")},
               {"buffer", say("Buffer now")},
               {"per_day", say("Drawn a day"), Unit::count},
               {"used", say("Drawn in all"), Unit::number},
               {"action", say("Advice")}},
              say("The figures are of each object's busiest interval. A change pays only where work "
                  "processes wait in SAPLSNR3. This is no legal advice.")};
  table.is_prose = true;
  keep_first(shown, context.row_limit, table, [](const auto& a, const auto& b) {
    return std::tie(b.second.pace, b.second.used, a.first) < std::tie(a.second.pace, a.second.used, b.first);
  });
  for (const auto& [name, load] : shown)
    table.rows.push_back({name, kinds[static_cast<std::size_t>(load.object->buffer)],
                          when(load.pace.has_value(), std::llround(load.pace.value_or(0))),
                          count_of_numbers(load.used), buffer_advice(name, *load.object)});
  report.add(std::move(table));
}

}  // namespace basiscope
