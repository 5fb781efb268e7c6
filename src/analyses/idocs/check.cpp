#include "idocs/check.hpp"

namespace basiscope {

void IdocBacklog::add(const IdocKind& kind, const IdocSurvey::OfKind& found, const Snapshot& data) {
  all += found.amount.rows;
  if (found.overdue == 0) return;
  overdue += found.overdue;
  oldest = std::min(oldest, found.oldest);
  types[data.text(kind.type)] += found.overdue;
  partners[data.text(kind.partner)] += found.overdue;
  statuses[kind.status] += found.overdue;
}

Finding IdocBacklog::finding(const Rule& rule, std::string subject, const Context& context) const {
  return {.rule = rule,
          .severity = overdue < many ? Severity::info : Severity::warning,
          .subject = std::move(subject),
          .evidence = {{"idocs", say("IDocs"), all},
                       {"overdue", say("Of those, overdue"), overdue},
                       {"oldest", say("Oldest"), context.time(oldest)},
                       {"statuses", say("Statuses"), largest_of(statuses, 5, status_label)},
                       {"types", say("Message types"), largest_of(types, 5)},
                       {"partners", say("Partners"), largest_of(partners, 5)}},
          .impact = static_cast<double>(overdue),
          .chart = "idocs_by_day"};
}

}  // namespace basiscope
