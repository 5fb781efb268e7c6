#pragma once

#include "analysis/context.hpp"

#include "util/message.hpp"

namespace basiscope {

inline constexpr Phrase spool_section = say("Spool and TemSe");

struct SpoolSettings {
  double range_warning_percent = 80;
  double range_critical_percent = 90;
  /// How near the day must be on which the numbers run out, to be a finding below those shares.
  double range_horizon_days = 30;
  double expired_grace_days = 7;
  double other_temse_percent = 20;
};

/// Patterns. Where one is set, only the spool requests and TemSe objects that match are counted.
struct SpoolFilter {
  std::vector<std::string> users;
  std::vector<std::string> clients;
  UtcTime since;
  UtcTime until;

  bool active() const { return !users.empty() || !clients.empty() || since || until; }
};

/// Adds the figures and findings of spool and TemSe.
void analyse_spool(const Context& context, const SpoolSettings& settings, const SpoolFilter& filter,
                   Report& report);

}  // namespace basiscope
