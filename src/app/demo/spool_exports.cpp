#include "demo/spool_exports.hpp"

#include <fmt/core.h>

#include "demo/job_exports.hpp"
#include "demo/sheet.hpp"

namespace basiscope {
namespace {

constexpr Seconds spool_lifetime = 8 * one_day;

struct SampleRequest {
  LocalTime created;
  std::string_view owner;
  std::string_view program;
  std::int64_t bytes;
  SampleRun* run = nullptr;
};

/// Clean-up kept ten days until it began to fail, ten days ago.
std::vector<SampleRequest> requests_of(std::vector<SampleRun>& runs, Random& random) {
  constexpr Seconds retained = 20 * one_day;
  constexpr std::array<std::pair<std::string_view, std::string_view>, 3> desks{
      {{"SHIPPING", "ZSD_DELIVERY_NOTE"}, {"WAREHOUSE", "ZWM_PICK_LIST"}, {"ACCOUNTS", "ZFI_STATEMENT"}}};
  std::vector<SampleRequest> requests;
  for (SampleRun& run : runs) {
    if (run.status == 'F' && run.job->spool_bytes > 0)
      requests.push_back(
          {run.end - 1, run.job->user, run.job->program, random.around(run.job->spool_bytes), &run});
  }
  for (LocalTime time = sample_now - retained; time < sample_now; time = time + random.between(5, 59)) {
    if (time.weekday() >= 5 || time.time_of_day() < 6 * one_hour || time.time_of_day() >= 19 * one_hour)
      continue;
    const auto& [owner, program] = desks[static_cast<std::size_t>(random.between(0, 4) / 2)];
    requests.push_back({time, owner, program, random.between(4000, 60'000)});
  }
  std::stable_sort(requests.begin(), requests.end(),
                   [](const SampleRequest& a, const SampleRequest& b) { return a.created < b.created; });
  return requests;
}

}  // namespace

std::vector<SampleFile> spool_exports(std::vector<SampleRun>& runs, Random& random) {
  constexpr std::int64_t first_number = 100;
  constexpr std::int64_t last_number = 32'000;
  SampleSheet requests{{{"RQIDENT", "RQCLIENT", "RQOWNER", "RQ2NAME", "RQCRETIME", "RQDELTIME", "RQO1NAME"}}};
  SampleSheet objects{{{"DCLIENT", "DNAME", "DPART", "DCRETIME", "DCREATER", "DSTOTYP", "DSIZE"}}};
  const auto add_object = [&](const std::string& name, LocalTime created, std::string_view user,
                              const char* storage, std::int64_t bytes) {
    objects.rows.push_back(
        {"100", name, "1", stored_stamp(created), std::string(user), storage, std::to_string(bytes)});
  };

  std::int64_t number = 17'000;
  for (const SampleRequest& request : requests_of(runs, random)) {
    number = number == last_number ? first_number : number + 1;
    if (request.run != nullptr) request.run->spool = number;
    const std::string object = fmt::format("SPOOL{:010}", number);
    requests.rows.push_back({std::to_string(number), "100", std::string(request.owner),
                             std::string(request.program.substr(0, 12)), stored_stamp(request.created),
                             stored_stamp(request.created + spool_lifetime), object});
    add_object(object, request.created, request.owner, "D", request.bytes);
  }
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (runs[i].start)
      add_object(sample_log_name(runs[i], i), runs[i].start, runs[i].job->user, "F",
                 random.around(2000 + 12 * runs[i].job->runtime));
  }
  for (int week = 1; week <= 90; ++week)
    add_object(fmt::format("HR_FILE_{:04}", week), sample_now - week * one_week, "BATCH_HR", "D",
               random.around(4'000'000));

  return {{"TSP01.csv", requests.separated_by(",")}, {"TST01.csv", objects.separated_by(",")}};
}

}  // namespace basiscope
