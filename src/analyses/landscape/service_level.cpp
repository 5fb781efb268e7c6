#include "landscape/service_level.hpp"

namespace basiscope {
namespace {

/// "2026-12-01 to 2026-12-03, 2026-12-31".
Message day_ranges(const std::vector<std::int64_t>& days) {
  std::vector<Value> ranges;
  for (auto first = days.begin(); first != days.end();) {
    const auto last =
        std::adjacent_find(first, days.end(), [](std::int64_t a, std::int64_t b) { return b > a + 1; });
    const auto next = last == days.end() ? last : last + 1;
    ranges.push_back(next - first == 1
                         ? Value::date(*first)
                         : say("{from} to {to}", Value::date(*first), Value::date(*(next - 1))));
    first = next;
  }
  return listed(std::move(ranges), 4);
}

}  // namespace

void DeadlineTally::add(std::span<const KeptDeadline> deadlines) {
  for (const KeptDeadline& each : deadlines) {
    days += each.days;
    missed += std::ssize(each.misses);
  }
}

Value DeadlineTally::kept() const {
  return when(days > 0, Value::share(ratio(days - missed, days)));
}

ServiceLevel::ServiceLevel(const SystemPeriod& system, const ServiceTargets& targets) {
  deadlines.add(system.deadlines);
  // The worst reason comes first.
  const auto note = [&](bool holds, Rating at_best, Message reason) {
    if (!holds) return;
    if (why.empty()) rating = at_best;
    why.add(std::move(reason));
  };
  const auto too_long =
      std::count_if(system.incidents.begin(), system.incidents.end(), [&](const Incident& each) {
        return each.severity() == Severity::critical && each.least_duration() > targets.repair;
      });
  const std::int64_t critical = system.end ? system.end->count(Severity::critical) : 0;
  note(too_long > 0, Rating::red,
       say("{incidents:# critical incident|# critical incidents} lasted longer than {time}.", too_long,
           Value::seconds(targets.repair)));
  const Message misses =
      say("{missed} of {days:# deadline|# deadlines} missed.", deadlines.missed, deadlines.days);
  const bool is_below = deadlines.missed > 0 && deadlines.kept().number() < targets.deadlines;
  note(is_below, Rating::red,
       Message(misses).add(say("The target is {share}.", Value::share(targets.deadlines))));
  note(deadlines.missed > 0 && !is_below, Rating::yellow, misses);
  note(why.empty() && !system.incidents.empty(), Rating::yellow,
       say("{incidents:# incident|# incidents}.", system.incidents.size()));
  note(critical > 0, Rating::yellow,
       say("{findings:# critical finding is|# critical findings are} open at the end.", critical));
  note(!system.uncovered_days.empty(), Rating::unrated,
       say("Not covered: {days}.", day_ranges(system.uncovered_days)));
  note(!system.blind_days.empty(), Rating::unrated,
       say("The extractor did not see all that may have failed: {days}.", day_ranges(system.blind_days)));
  note(static_cast<bool>(system.end_of_gap), Rating::unrated,
       say("Missed runs before {time} were not looked for, since the history has a gap.", system.end_of_gap));
  note(system.days == 0, Rating::unrated, say("The period has no whole day."));
  note(system.end && system.end->rating == Rating::unrated, Rating::unrated,
       say("Its exports may hide failures."));
  note(!system.accepted_incidents.empty(), Rating::green,
       say("{incidents:# accepted incident is|# accepted incidents are} not rated.",
           system.accepted_incidents.size()));
  note(why.empty(), Rating::green, say("No incident."));
}

Message rating_scale(const ServiceTargets& targets) {
  return say(
      "Red: less than {share} of the deadlines were kept, or a critical incident lasted longer than {time}. "
      "Yellow: "
      "there was an incident, or a critical finding is open at the end. Green: neither, and the history "
      "covers "
      "every day. A deadline counts if the history covers its time, also on a day that it covers only in "
      "part.",
      Value::share(targets.deadlines), Value::seconds(targets.repair));
}

}  // namespace basiscope
