#include "facts/observed_retention.hpp"

#include <map>
#include <numeric>

#include "util/sample.hpp"

namespace basiscope {
namespace {

/// The oldest row says little, since any clean-up leaves a few behind. So this takes each group that adds
/// rows about daily, finds how far back its rows go without a long break, and takes the median of those.
class RetentionSurvey {
 public:
  explicit RetentionSurvey(UtcTime now) : now_(now) {}

  /// Adds a row, and notes its age in seconds among those of its `group`.
  void add(UtcTime time, std::int64_t weight, std::vector<std::uint32_t>& group) {
    if (!time) return;
    const auto age = static_cast<std::uint32_t>(std::max<Seconds>(0, now_ - time));
    const std::uint32_t days = whole_days(age);
    if (group.empty() || whole_days(group.back()) != days) [[unlikely]]
      begin_day(age, group);
    rows_by_age_[days] += weight;
    group.back() = std::max(group.back(), age);
  }

  void end_group(std::vector<std::uint32_t>& ages) {
    constexpr std::size_t fewest_days = 3;
    constexpr std::size_t still_active = 3;
    keep_oldest_of_each_day(ages);
    const std::size_t days = unbroken_days(ages);
    if (days >= fewest_days && whole_days(ages.front()) <= still_active &&
        whole_days(ages[days - 1]) <= 2 * days)
      reaches_.add(ages[days - 1]);
    all_.insert(all_.end(), ages.begin(), ages.end());
    ages.clear();
  }

  std::optional<ObservedRetention> result() {
    keep_oldest_of_each_day(all_);
    if (all_.empty()) return std::nullopt;
    return ObservedRetention{Days::of(reaches_.empty() ? all_[unbroken_days(all_) - 1] : reaches_.median()),
                             Days::of(all_.back()), rows_by_age_};
  }

 private:
  static std::uint32_t whole_days(std::uint32_t age) { return age / static_cast<std::uint32_t>(one_day); }

  [[gnu::noinline]] void begin_day(std::uint32_t age, std::vector<std::uint32_t>& group) {
    rows_by_age_.resize(std::max<std::size_t>(rows_by_age_.size(), whole_days(age) + 1));
    group.push_back(age);
  }

  static void keep_oldest_of_each_day(std::vector<std::uint32_t>& ages) {
    sort_numbers(ages);
    const auto same_day = [](std::uint32_t a, std::uint32_t b) { return whole_days(a) == whole_days(b); };
    ages.erase(ages.begin(), std::unique(ages.rbegin(), ages.rend(), same_day).base());
  }

  static std::size_t unbroken_days(const std::vector<std::uint32_t>& ages) {
    constexpr std::size_t longest_break = 7;
    const auto last = std::adjacent_find(ages.begin(), ages.end(), [](std::uint32_t a, std::uint32_t b) {
      return whole_days(b) - whole_days(a) > longest_break;
    });
    return last == ages.end() ? ages.size() : static_cast<std::size_t>(last - ages.begin()) + 1;
  }

  UtcTime now_;
  std::vector<std::int64_t> rows_by_age_;
  std::vector<std::uint32_t> all_;
  Sample reaches_;
};

}  // namespace

std::int64_t ObservedRetention::rows_from_age(std::int64_t days) const {
  const auto first = std::min<std::ptrdiff_t>(days, std::ssize(rows_by_age));
  return std::accumulate(rows_by_age.begin() + first, rows_by_age.end(), std::int64_t{0});
}

std::optional<ObservedRetention> observe_job_retention(const Facts& facts) {
  // The runs end where the extractor began to read, and not where a clean-up cuts.
  if (facts.data.coverage(TableId::jobs).has(Coverage::Limit::since)) return std::nullopt;
  RetentionSurvey survey(facts.as_of.of(Area::jobs));
  std::vector<std::uint32_t> ages;
  for (const JobRuns job_runs : facts.data.jobs) {
    for (const JobRun& run : PresentRuns(job_runs)) {
      if (has_ended(run.status)) survey.add(run.end ? run.end : run.start, run.weight, ages);
    }
    survey.end_group(ages);
  }
  return survey.result();
}

std::optional<ObservedRetention> observe_spool_retention(const Facts& facts) {
  RetentionSurvey survey(facts.as_of.of(Area::spool));
  std::map<std::tuple<Name, Name, Name>, std::vector<std::uint32_t>> groups;
  for (const SpoolRequest& request : facts.data.spool) {
    if (!is_kept_for_ever(request))
      survey.add(request.created, request.weight, groups[{request.client, request.owner, request.suffix}]);
  }
  for (auto& [source, ages] : groups) survey.end_group(ages);
  return survey.result();
}

bool is_kept_for_ever(const SpoolRequest& request) {
  constexpr UtcTime year_2099(4'070'908'800);
  return request.expires >= year_2099;
}

const ObservedRetention* observed_retention(const Facts& facts, Area area) {
  if (area != Area::jobs && area != Area::spool) return nullptr;
  const std::optional<ObservedRetention>& seen =
      area == Area::jobs ? facts.get<observe_job_retention>() : facts.get<observe_spool_retention>();
  return seen ? &*seen : nullptr;
}

double stated_days(const Facts& facts, Area area) {
  return facts.thresholds[area == Area::jobs ? job_retention_days : spool_retention_days];
}

}  // namespace basiscope
