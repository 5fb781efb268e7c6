#include "sap/snapshot.hpp"

#include <algorithm>

namespace basiscope {

bool Snapshot::has(TableId table) const {
  return std::any_of(inputs.begin(), inputs.end(),
                     [&](const InputFile& input) { return input.table == table; });
}

bool Snapshot::has(TableId table, std::string_view field) const {
  return std::any_of(inputs.begin(), inputs.end(), [&](const InputFile& input) {
    return input.table == table && !input.is_superseded && input.fields.contains(field);
  });
}

bool Snapshot::has_waiting_runs() const {
  return std::any_of(jobs.begin(), jobs.end(), [](JobRuns each) { return is_pending(each.back().status); });
}

const Coverage& Snapshot::coverage(TableId table) const {
  static const Coverage unknown;
  const auto found = coverages.find(table_behind(table));
  return found == coverages.end() ? unknown : found->second;
}

std::span<const HeaderRow> Snapshot::rows_of(Area area) const {
  const auto found = header_rows.find(area);
  return found == header_rows.end() ? std::span<const HeaderRow>() : found->second;
}

JobRuns Snapshot::runs_of(Name job) const {
  const auto found =
      std::partition_point(jobs.begin(), jobs.end(), [&](JobRuns each) { return each.front().name < job; });
  return found != jobs.end() && found->front().name == job ? *found : JobRuns();
}

std::optional<std::int64_t> Snapshot::spool_numbers() const {
  const auto fit = [&](const NumberInterval& each) {
    return std::tuple(each.size > 0 && names[each.object] == "SPO_NUM", names[each.client] == "000",
                      names[each.number] == "01");
  };
  const auto best =
      std::max_element(system.intervals.begin(), system.intervals.end(),
                       [&](const NumberInterval& a, const NumberInterval& b) { return fit(a) < fit(b); });
  if (best == system.intervals.end() || !std::get<0>(fit(*best))) return std::nullopt;
  // A request's number has 32 bits, however wide the interval is.
  return static_cast<std::int64_t>(std::min(best->size, RangeNumber{1} << 32U));
}

const SpoolRequest* Snapshot::spool_request(std::uint32_t number) const {
  const auto found = std::partition_point(spool.begin(), spool.end(),
                                          [&](const SpoolRequest& each) { return each.number < number; });
  return number != 0 && found != spool.end() && found->number == number ? &*found : nullptr;
}

namespace {

/// Of the steps with its job count, those of its own day, or else the latest.
std::span<const JobStep> of_its_day(const JobRun& run, std::span<const JobStep> steps) {
  if (steps.empty() || steps.back().earlier_day == 0) return steps;
  const auto of_day = [&](std::int64_t day) {
    return std::span(std::ranges::lower_bound(steps, day, {}, &JobStep::earlier_day),
                     std::ranges::upper_bound(steps, day, {}, &JobStep::earlier_day));
  };
  const std::span<const JobStep> own = of_day(run.start.day());
  return own.empty() ? of_day(0) : own;
}

}  // namespace

std::span<const JobStep> own_steps_of(const JobRun& run, const Snapshot& data) {
  return of_its_day(run, records_of(data.steps, run.key()));
}

std::span<const JobStep> steps_of(const JobRun& run, const Snapshot& data) {
  // Runs are mostly gone through by name, and the steps of a name are few beside all.
  thread_local std::pair<std::size_t, std::size_t> last;
  const std::span<const JobStep> all = data.steps;
  const auto is_its = [&](std::size_t index) {
    return index < all.size() && all[index].job.name == run.name;
  };
  if (auto& [first, end] = last; !is_its(first) || !is_its(end - 1) || is_its(first - 1) || is_its(end)) {
    const std::span<const JobStep> found = records_of(data.steps, run.name);
    if (found.empty()) return {};
    first = static_cast<std::size_t>(found.data() - all.data());
    end = first + found.size();
  }
  const std::span<const JobStep> of_name = all.subspan(last.first, last.second - last.first);
  if (!run.count || !of_name.back().job.count) return of_name;
  const auto own = std::partition_point(of_name.begin(), of_name.end(),
                                        [&](const JobStep& step) { return step.job.count < run.count; });
  return of_its_day(run, {own, std::find_if(own, of_name.end(), [&](const JobStep& step) {
                            return step.job.count != run.count;
                          })});
}

}  // namespace basiscope
