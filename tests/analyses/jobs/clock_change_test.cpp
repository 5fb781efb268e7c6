#include "support/job_tables.hpp"
#include "util/zone.hpp"

namespace basiscope::test {
namespace {

struct RealChange {
  const char* zone;
  CalendarDate day;
  /// What the clock shows as it is changed.
  int hour;
};

constexpr std::array<RealChange, 12> real_changes{{{"Europe/Berlin", {2026, 3, 29}, 2},
                                                   {"Europe/Berlin", {2025, 10, 26}, 3},
                                                   {"Europe/London", {2026, 3, 29}, 1},
                                                   {"Europe/Helsinki", {2025, 10, 26}, 4},
                                                   {"America/Chicago", {2026, 3, 8}, 2},
                                                   {"America/Chicago", {2025, 11, 2}, 2},
                                                   {"America/Santiago", {2025, 9, 7}, 0},
                                                   {"America/Santiago", {2026, 4, 5}, 0},
                                                   {"Australia/Adelaide", {2025, 10, 5}, 2},
                                                   {"Australia/Adelaide", {2026, 4, 5}, 3},
                                                   {"Pacific/Auckland", {2025, 9, 28}, 2},
                                                   {"Pacific/Auckland", {2026, 4, 5}, 3}}};

/// A system without a fault, exported `later` after the change. SAP plans its jobs by the clock, and starts
/// those of a skipped hour at its end. An external scheduler counts real minutes.
JobTables healthy_across(const RealChange& change, Seconds later) {
  const Zone zone = Zone::named(change.zone).value();
  const UtcTime moment =
      zone.to_utc(LocalTime(day_number(change.day) * one_day + change.hour * one_hour - 1)) + 1;
  const UtcTime now = moment + later;
  JobTables system;
  const auto add = [&](const std::string& name, LocalTime planned, UtcTime start, Seconds runtime,
                       Seconds period) {
    const char status = start > now ? 'S' : start + runtime > now ? 'R' : 'F';
    system.add({name, planned, status, zone.to_local(start + runtime) - zone.to_local(start),
                zone.to_local(start) - planned, period});
  };
  for (const Seconds minutes : {7, 15, 25, 60, 24 * 60}) {
    const Seconds period = minutes * one_minute;
    const Seconds runtime = std::min(period * 2 / 5, 15 * one_minute);
    for (const Seconds shift : {-4 * one_minute, 5 * one_minute, 35 * one_minute}) {
      const std::string name = std::to_string(minutes) + (shift < 0 ? "_A" : shift < 600 ? "_B" : "_C");
      const UtcTime first = moment + shift - (period == one_day ? 10 : 30) * period;
      for (UtcTime start = first; start <= now; start = start + period)
        add("Z_EXTERNAL_" + name, zone.to_local(start), start, runtime, 0);
      UtcTime start;
      for (LocalTime planned = zone.to_local(first); start <= now; planned = planned + period) {
        if (start && planned <= zone.to_local(start)) continue;
        const bool is_skipped = zone.to_local(zone.to_utc(planned)) != planned;
        start = is_skipped ? moment : zone.to_utc(planned);
        add("Z_SAP_" + name, planned, start, runtime, period);
      }
    }
  }
  return system;
}

}  // namespace

TEST(ClockChange, WithoutAZoneRejectsNoRunAndMakesNoFinding) {
  for (const RealChange& change : real_changes) {
    for (const Seconds minutes : {6, 25, 50, 70, 100, 300}) {
      SCOPED_TRACE(change.zone + (' ' + format_day(day_number(change.day))) + " +" + std::to_string(minutes));
      const Report report = healthy_across(change, minutes * one_minute).report({"jobs"});
      EXPECT_EQ(warnings(report), "");
      EXPECT_THAT(findings(report, "job."), IsEmpty());
    }
  }
}

TEST(ClockChange, ARunThatEndsBeforeItStartsIsRightOnlyInAnHourThatCameTwice) {
  const auto from_0250_to_0210 = [](CalendarDate day) {
    const LocalTime start(day_number(day) * one_day + 170 * one_minute);
    return JobTables()
        .add({"Z_OTHER", start, 'F', 0})
        .add({"Z_A", start, 'F', -40 * one_minute})
        .report({"jobs"});
  };
  EXPECT_EQ(number(from_0250_to_0210({2025, 10, 26}), "jobs.runtime_total_s"), 20 * 60);
  EXPECT_THAT(warnings(from_0250_to_0210({2025, 10, 19})), HasSubstr("ends before it starts"));
}

TEST(ClockChange, ExcusesNoRunOfAnHourInWhichOtherJobsStarted) {
  const auto lacking_the_run_at_two = [](int day, bool others_ran) {
    JobTables system;
    system.repeat({.name = "Z_HOURLY", .planned = march(day - 1), .period = one_hour}, 26, one_hour)
        .repeat({.name = "Z_HOURLY", .planned = march(day, 3), .period = one_hour}, 5, one_hour);
    if (others_ran) system.repeat({"Z_OTHER", march(day, 2, 10)}, 2, one_minute);
    return findings(system.report({"jobs"}), "job.missed_run").size();
  };
  EXPECT_EQ(lacking_the_run_at_two(29, false), 0);
  EXPECT_EQ(lacking_the_run_at_two(29, true), 1);
  // No clock is changed on the third Sunday of March.
  EXPECT_EQ(lacking_the_run_at_two(15, false), 1);
}

}  // namespace basiscope::test
