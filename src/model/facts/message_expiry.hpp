#pragma once

#include <map>
#include <optional>

#include "facts/amount.hpp"
#include "facts/facts.hpp"

namespace basiscope {

inline constexpr Threshold message_expiry_days{
    "message_expiry_days", 2, 0, 36'500, say("A final message should be gone this long after its expiry")};

/// Of some messages, the final ones that the Delete job should have removed.
class OverdueMessages {
 public:
  explicit OverdueMessages(const Facts& facts);
  void add(const HeaderRow& message);

  /// An old error that was cancelled today has expired too, and goes with the next run, so a few show
  /// nothing.
  bool shows_a_fault() const { return amount.rows >= 10 && amount.rows * 100 >= finals; }

  Amount amount;
  /// All final messages that have an expiry.
  std::int64_t finals = 0;
  UtcTime earliest = UtcTime::max();
  std::map<Name, std::int64_t> by_interface;

 private:
  UtcTime deadline_;
};

/// What PERSIST_UNTIL shows of the Adapter Engine's clean-up.
struct MessageExpiry {
  explicit MessageExpiry(const Facts& facts);

  /// The median time from sending to expiry: the retention that is set. Nothing without that column.
  std::optional<Days> retention;
  OverdueMessages overdue;
};

}  // namespace basiscope
