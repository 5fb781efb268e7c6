#include "util/zone.hpp"

// Abseil holds the maintained copy of cctz.
#include <absl/time/internal/cctz/include/cctz/time_zone.h>
#include <absl/time/internal/cctz/include/cctz/zone_info_source.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "util/number.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace embedded {
/// For each zone a line with its name, and the start and size of its TZif file. The files follow a blank
/// line.
std::string_view zones();
}  // namespace embedded

namespace {

namespace cctz = absl::time_internal::cctz;

struct ZoneFile {
  std::string_view name;
  std::string_view bytes;
};

/// In any letter case. Empty if there is none.
ZoneFile find_zone_file(std::string_view name) {
  std::string_view index = embedded::zones();
  const std::string_view files = index.substr(index.find("\n\n") + 2);
  for (std::string_view line = take_line(index); !line.empty(); line = take_line(index)) {
    if (!equals_ignoring_case(line.substr(0, line.find(' ')), name)) continue;
    const std::vector<std::string_view> fields = split(line, ' ');
    const auto number = [&](std::size_t i) { return static_cast<std::size_t>(value_of_number(fields[i])); };
    return {fields[0], files.substr(number(1), number(2))};
  }
  return {};
}

class EmbeddedZone final : public cctz::ZoneInfoSource {
 public:
  explicit EmbeddedZone(const std::string& name) : rest_(find_zone_file(name).bytes) {}

  std::size_t Read(void* to, std::size_t size) override {
    size = rest_.copy(static_cast<char*>(to), size);
    rest_.remove_prefix(size);
    return size;
  }
  int Skip(std::size_t size) override {
    rest_.remove_prefix(std::min(size, rest_.size()));
    return 0;
  }

 private:
  std::string_view rest_;
};

/// From the embedded files, so that every system gives the same times.
bool load_zone(const std::string& name, cctz::time_zone& zone) {
  static std::once_flag redirected;
  std::call_once(redirected, [] {
    absl::time_internal::cctz_extension::zone_info_source_factory =
        [](const std::string& wanted, const auto& /*from_disk*/) -> std::unique_ptr<cctz::ZoneInfoSource> {
      return std::make_unique<EmbeddedZone>(wanted);
    };
  });
  return cctz::load_time_zone(name, &zone);
}

}  // namespace

Result<Zone> Zone::named(std::string_view name) {
  // A landscape names the same few zones again and again.
  static std::mutex mutex;
  static std::map<std::string, Zone> known;
  const std::lock_guard lock(mutex);
  if (const auto found = known.find(lower(name)); found != known.end()) return found->second;
  Zone zone;
  zone.name_ = find_zone_file(name).name;
  cctz::time_zone rules;
  if (!zone.known() || !load_zone(zone.name_, rules)) {
    return fail({.value = std::string(name),
                 .cause = say("there is no such time zone"),
                 .remedy = say("Give a name such as Europe/Berlin, America/New_York or UTC.")});
  }
  // Millions of times are converted, so the changes of the clocks are listed once, for all that a time can
  // be.
  cctz::time_zone::civil_transition change;
  for (cctz::time_point<cctz::seconds> begin; begin.time_since_epoch().count() <= UtcTime::max().seconds();
       begin = rules.lookup(change.to).trans) {
    zone.periods_.push_back({begin.time_since_epoch().count(), rules.lookup(begin).offset});
    if (!rules.next_transition(begin, &change)) break;
  }
  return known[lower(name)] = zone;
}

std::vector<Zone::Period>::const_iterator Zone::period_at(Seconds utc) const {
  return std::upper_bound(periods_.begin() + 1, periods_.end(), utc,
                          [](Seconds time, const Period& period) { return time < period.begin; }) -
         1;
}

Zone::Steady Zone::steady_around(LocalTime time) const {
  const Seconds last = day_number({2099, 1, 1}) * one_day;
  if (periods_.empty()) return {one_day, last, 0};
  const auto period = period_at(time.seconds());
  return {period->begin + one_day, period + 1 == periods_.end() ? last : (period + 1)->begin - one_day,
          period->offset};
}

Zone::Readings Zone::look_up(LocalTime time) const {
  // No offset reaches a day, so at most one change lies within a day of the reading.
  const auto before = period_at(time.seconds() - one_day);
  const auto after = before + 1;
  const UtcTime by_old(time.seconds() - before->offset);
  if (after == periods_.end()) return {by_old, by_old};

  const UtcTime by_new(time.seconds() - after->offset);
  if (by_new.seconds() < after->begin) return {by_old, by_old};
  return {by_old.seconds() < after->begin ? by_old : by_new, by_new};
}

}  // namespace basiscope
