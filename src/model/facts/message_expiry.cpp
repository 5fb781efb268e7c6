#include "facts/message_expiry.hpp"

namespace basiscope {
namespace {

std::optional<Days> configured_retention(const Snapshot& data) {
  std::map<Seconds, std::int64_t> by_hours;
  std::int64_t rest = 0;
  for (const HeaderRow& message : data.rows_of(Area::messages)) {
    if (!message.time || message.expires <= message.time) continue;
    by_hours[(message.expires - message.time + one_hour / 2) / one_hour] += message.weight;
    rest += message.weight;
  }
  for (const auto& [hours, rows] : by_hours) {
    if ((rest -= 2 * rows) <= 0) return Days::of(hours * one_hour);
  }
  return std::nullopt;
}

}  // namespace

OverdueMessages::OverdueMessages(const Facts& facts)
    : deadline_(facts.data.coverage(TableId::messages).seen_at(facts.as_of.of(Area::messages)) -
                Days{facts.thresholds[message_expiry_days]}.seconds()) {}

void OverdueMessages::add(const HeaderRow& message) {
  if (message.state != RowState::final || !message.expires) return;
  finals += message.weight;
  if (message.expires >= deadline_) return;
  amount += amount_of(message);
  earliest = std::min(earliest, message.expires);
  by_interface[interface_of(message)] += message.weight;
}

MessageExpiry::MessageExpiry(const Facts& facts)
    : retention(configured_retention(facts.data)), overdue(facts) {
  for (const HeaderRow& message : facts.data.rows_of(Area::messages)) overdue.add(message);
}

}  // namespace basiscope
