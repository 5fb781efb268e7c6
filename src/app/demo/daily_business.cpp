#include "demo/daily_business.hpp"

#include <fmt/format.h>

#include <array>
#include <map>
#include <set>

namespace basiscope {
namespace {

constexpr std::size_t business_server = 2;

enum class Work {
  departmental,
  external,
  self_planned,
  on_event,
  picking,
  loading,
  archiving,
  closing,
  ad_hoc
};

/// The same for every seed. Jobs refer to `texts`.
struct Landscape {
  std::set<std::string> texts;
  std::map<Work, std::vector<SampleJob>> jobs;
  Random random{1};

  void add(Work work, const std::string& name, const std::string& user, Seconds period = 0,
           char job_class = 'C') {
    const auto keep = [&](const std::string& text) { return std::string_view(*texts.insert(text).first); };
    jobs[work].push_back({.name = keep(name),
                          .program = keep('Z' + name.substr(name.find('_') + 1)),
                          .user = keep(user),
                          .server = business_server,
                          .period = period,
                          .offset = random.between(0, 287) * 5 * one_minute,
                          .runtime = Seconds{15} << random.between(0, 6),
                          .job_class = job_class});
  }

  Landscape() {
    for (const std::string area : {"CO", "FI", "HR", "MM", "PM", "PP", "QM", "SD"}) {
      for (const char* task : {"CHECK", "EXPORT", "POST", "REMIND", "STATS"}) {
        for (const int plant : {1000, 2000, 3000})
          add(Work::departmental, fmt::format("Z_{}_{}_{}", area, task, plant), "BATCH_" + area,
              random.between(0, 9) == 0 ? 6 * one_hour : one_day);
      }
      for (const char* task : {"FEED", "UPLOAD"})
        add(Work::external, fmt::format("EXT_{}_{}", area, task), "BATCH_EXT", 0, 'B');
      for (const char* list : {"AGING", "BALANCES", "CHANGES", "ITEMS", "OVERVIEW", "TOTALS"})
        add(Work::ad_hoc, fmt::format("Y_{}_{}", area, list),
            fmt::format("CLERK{:02}", random.between(1, 20)));
    }
    add(Work::external, "EXT_FI_DIRECT_DEBIT", "BATCH_EXT", 0, 'B');
    add(Work::self_planned, "Z_IF_MAILBOX_POLL", "BATCH_IF");
    for (const char* name : {"Z_IF_FILE_ARRIVED", "Z_WM_TRUCK_AT_GATE"})
      add(Work::on_event, name, "BATCH_IF");
    add(Work::picking, "Z_LE_ORDER_RELEASE", "BATCH_SD", one_day, 'B');
    for (const char* name : {"Z_LE_PICKING_WAVES", "Z_LE_PACKING_LISTS", "Z_LE_CARRIER_NOTICE"})
      add(Work::picking, name, "BATCH_SD", 0, 'B');
    for (const char* name : {"Z_BW_START_SALES", "Z_BW_START_STOCK", "Z_BW_START_LEDGER"})
      add(Work::loading, name, "BATCH_BW", one_day);
    add(Work::loading, "Z_BW_STEP", "BATCH_BW");
    add(Work::archiving, "Z_ARC_WRITE_ORDERS", "BATCH_SD");
    for (const char* name : {"Z_FI_CLOSE_ACCRUALS", "Z_CO_CLOSE_ASSESS"})
      add(Work::closing, name, "BATCH_FI", 0, 'A');
  }
};

class BusinessPlanner {
 public:
  BusinessPlanner(Random& random, std::vector<SampleRun>& runs) : random_(random), runs_(runs) {}

  void plan_day(LocalTime day) {
    const bool is_workday = day.weekday() < 5;
    const int date = calendar_date(day.day()).day;
    is_closing_ = date >= 27 || date <= 4;
    for (const SampleJob& job : jobs(Work::departmental)) {
      for (Seconds time = job.offset % job.period; time < one_day; time += job.period) {
        // A lock conflict, which the next run fixes.
        if (SampleRun* run = plan(job, day + time); run != nullptr && is_over(*run, job.period) && chance(1))
          run->cancelled_with = "MC 601";
      }
    }
    for (const SampleJob& job : jobs(Work::external)) {
      const bool has_stopped = job.name == "EXT_FI_DIRECT_DEBIT" && sample_now - day < 4 * one_day;
      if (is_workday && !has_stopped) plan(job, day + job.offset + random_.between(0, 10 * one_minute));
    }
    for (Seconds time = 0; time < one_day; time += one_hour)
      plan(jobs(Work::self_planned).front(), day + time + random_.between(0, 40));
    for (int i = 0; is_workday && i < 20; ++i) {
      if (SampleRun* run = plan_in_office_hours(Work::on_event, day)) run->event = run->name;
      if (SampleRun* run = plan_in_office_hours(Work::ad_hoc, day); run != nullptr && chance(5))
        run->cancelled_with = "BT 608";
    }
    for (int i = 0; day.weekday() == 5 && i < 12; ++i)
      plan(jobs(Work::archiving).front(), day + (24 + i) * 20 * one_minute);
    for (const SampleJob& job : jobs(Work::closing)) {
      if (is_closing_) plan(job, day + job.offset);
    }
    plan_chains(day);
  }

 private:
  static const std::vector<SampleJob>& jobs(Work work) {
    static const Landscape landscape;
    return landscape.jobs.at(work);
  }
  SampleRun* plan_in_office_hours(Work work, LocalTime day) {
    // Two draws among the arguments of one call would be made in the order that the compiler likes.
    const LocalTime time = day + random_.between(8 * one_hour, 17 * one_hour);
    return plan(jobs(work)[static_cast<std::size_t>(random_.between(0, std::ssize(jobs(work)) - 1))], time);
  }
  bool chance(int percent) { return random_.between(1, 100) <= percent; }
  static bool is_over(const SampleRun& run, Seconds period) {
    return sample_now - run.planned > period + 2 * one_hour;
  }

  /// Null if no row shows that time: it is deleted, or lies ahead and is not the job's next.
  SampleRun* plan(const SampleJob& job, LocalTime time) {
    if (time < sample_now - sample_retention || time > sample_now + job.period) return nullptr;
    // Mostly near the usual runtime, now and then far above it, and longer for finance during the close.
    Seconds runtime = random_.around(random_.around(job.runtime));
    if (chance(4)) runtime *= 3;
    if (is_closing_ && job.user == "BATCH_FI") runtime *= 2;
    return &runs_.emplace_back(
        SampleRun{.job = &job,
                  .name = std::string(job.name),
                  .count = fmt::format("{:04}{:04}", time.time_of_day() / one_minute, runs_.size() % 10'000),
                  .planned = time,
                  .status = time > sample_now ? 'S' : 'F',
                  .runtime = runtime});
  }

  /// Plans `job` after the latest run.
  void follow(const SampleJob& job) {
    const SampleRun before = runs_.back();
    const bool is_blocked = before.status == 'S' || !before.cancelled_with.empty();
    if (SampleRun* run = plan(job, before.planned + (before.runtime + longest_sample_delay))) {
      run->event = "SAP_END_OF_JOB";
      run->event_parameter = fmt::format("{:32}{}", before.name, before.count);
      if (is_blocked) run->status = 'S';
    }
  }

  void plan_chains(LocalTime day) {
    const auto begin = [&](const SampleJob& job, Seconds time) {
      const SampleRun* const run = plan(job, day + time);
      return run != nullptr && run->status != 'S';
    };
    if (begin(jobs(Work::picking).front(), 3 * one_hour)) {
      for (const SampleJob& job : std::span(jobs(Work::picking)).subspan(1)) {
        follow(job);
        if (job.name == "Z_LE_PICKING_WAVES" && day.day() == sample_now.day())
          runs_.back().cancelled_with = "00 671";
      }
    }
    for (const SampleJob& job : std::span(jobs(Work::loading)).first(3)) {
      if (!begin(job, one_hour)) continue;
      for (int step = 0; step < 3; ++step) follow(jobs(Work::loading).back());
    }
  }

  Random& random_;
  std::vector<SampleRun>& runs_;
  bool is_closing_ = false;
};

}  // namespace

void add_daily_business(Random& random, std::vector<SampleRun>& runs) {
  BusinessPlanner planner(random, runs);
  for (std::int64_t day = (sample_now - sample_retention).day(); day <= sample_now.day() + 1; ++day)
    planner.plan_day(LocalTime(day * one_day));
}

}  // namespace basiscope
