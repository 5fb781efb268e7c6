#include "landscape/covered_time.hpp"

#include "history/entries.hpp"

namespace basiscope {
namespace {

/// An export begins with its first run, and those of two nights are not taken at the same minute.
constexpr Seconds seam = one_hour;

}  // namespace

CoveredTime::CoveredTime(const HistoryStore& store, const StoredSystem& system) : zone_(system.zone) {
  UtcTime pruned;
  for (const Entry& entry : entries_of(store, system)) {
    if (!entry.undone) pruned = std::max(pruned, zone_.to_utc(entry.before));
  }
  Query query(store, R"(SELECT iif(area = 'jobs', covers_from, as_of - 86400) AS start, as_of FROM observation
      WHERE system = ?1 AND start IS NOT NULL AND (area = 'jobs' OR (area IN ('idocs', 'messages') AND NOT may_hide_failures
      AND NOT EXISTS (SELECT 1 FROM observation WHERE system = ?1 AND area = 'jobs'))) ORDER BY start)");
  for (query.with(system.id); query.next();) {
    const UtcTime from = std::max(query.time(0), pruned);
    if (times_.empty() || from - times_.back().to > seam) times_.push_back({from, {}});
    times_.back().to = std::max(times_.back().to, query.time(1));
  }
}

bool CoveredTime::has(Interval time) const {
  return std::any_of(times_.begin(), times_.end(),
                     [&](Interval each) { return each.from <= time.from && time.to <= each.to; });
}

bool CoveredTime::has_day(std::int64_t day) const {
  return has(
      {zone_.to_utc(LocalTime(day * one_day + seam)), zone_.to_utc(LocalTime((day + 1) * one_day - seam))});
}

}  // namespace basiscope
