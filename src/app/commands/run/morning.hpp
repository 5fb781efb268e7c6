#pragma once

#include "analysis/data_age.hpp"
#include "commands/command.hpp"
#include "landscape/mornings.hpp"

namespace basiscope {

/// What a morning knows of a system from outside its data.
struct MorningBasis {
  /// The time by which its data is fresh or stale, given its zone. With --now, that counts.
  std::function<UtcTime(const Zone&)> now;
  /// By the name of their system, which is empty if it is not known.
  std::multimap<std::string, UnreadFile> unread;
};

/// That of --now. Unknown without it.
UtcTime given_time(const Request& request, const Zone& zone);

/// Old data can be green too, so the title says how old it is, from a day on.
Message morning_title(Seconds age);

/// The morning check of one system. Without files, it only says what is lacking.
SystemMorning morning_of_one(const Request& request, const MorningBasis& basis);

}  // namespace basiscope
