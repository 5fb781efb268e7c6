#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "util/diagnostic.hpp"
#include "util/time.hpp"

namespace basiscope {

/// The time zone of an SAP system. The default zone is unknown and takes every time as it stands.
class Zone {
 public:
  /// Looks up an IANA name such as Europe/Berlin.
  static Result<Zone> named(std::string_view name);

  bool known() const { return !name_.empty(); }
  const std::string& name() const { return name_; }

  /// The two differ only in the hour that comes twice when summer time ends.
  struct Readings {
    UtcTime earliest;
    UtcTime latest;
  };
  Readings readings(LocalTime time) const {
    if (!time) return {};
    if (periods_.empty()) return {UtcTime(time.seconds()), UtcTime(time.seconds())};
    return look_up(time);
  }
  /// Local seconds from `from` up to `to`, each of which has one reading, `offset` earlier.
  struct Steady {
    Seconds from = 0;
    Seconds to = 0;
    Seconds offset = 0;
  };
  /// It keeps a day clear of each clock change, and so need not hold `time`.
  Steady steady_around(LocalTime time) const;

  UtcTime to_utc(LocalTime time) const { return readings(time).earliest; }

  LocalTime to_local(UtcTime time) const {
    if (!time) return {};
    return LocalTime(time.seconds() + (periods_.empty() ? 0 : period_at(time.seconds())->offset));
  }

 private:
  struct Period {
    Seconds begin;
    Seconds offset;
  };
  std::vector<Period>::const_iterator period_at(Seconds utc) const;
  Readings look_up(LocalTime time) const;

  std::string name_;
  std::vector<Period> periods_;
};

}  // namespace basiscope
