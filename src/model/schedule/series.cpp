#include "schedule/series.hpp"

namespace basiscope {

std::vector<Series> split_into_series(std::span<const JobRuns> jobs, const Snapshot& data) {
  std::vector<Series> all;
  const auto series_of = [&](Name client, std::size_t expected) {
    for (Series& each : all) {
      if (each.client == client) return &each;
    }
    all.push_back({{}, client});
    all.back().runs.reserve(expected);
    return &all.back();
  };
  Series* series = nullptr;
  for (const JobRuns job_runs : jobs) {
    for (const JobRun& run : job_runs) {
      if (!run.is_exact()) continue;
      const Name client = data.definition(run).client;
      if (series == nullptr || series->client != client) series = series_of(client, job_runs.size());
      series->runs.push_back(&run);
    }
  }
  // A list without clients goes on with the job's only one.
  const bool joins = all.size() == 2 && (all[0].client == Name::none || all[1].client == Name::none);
  if (joins) {
    all[0].client = std::max(all[0].client, all[1].client);
    all[0].runs.insert(all[0].runs.end(), all[1].runs.begin(), all[1].runs.end());
    all.pop_back();
  }
  if (jobs.size() > 1 || joins) {
    for (Series& each : all) {
      std::stable_sort(each.runs.begin(), each.runs.end(),
                       [](const JobRun* a, const JobRun* b) { return a->when() < b->when(); });
    }
  }
  return all;
}

}  // namespace basiscope
