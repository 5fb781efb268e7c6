#include <fmt/format.h>

#include "support/generated_system.hpp"
#include "support/properties.hpp"
#include "support/schedule_table.hpp"
#include "util/eight_bytes.hpp"
#include "util/text.hpp"

// Laws 6 and 7: a fault is named or excused, and the date alone changes nothing.
namespace basiscope::test {
namespace {

enum class Start { daily, workdays, external, external_workdays, hourly, successor, shared };
enum class Fault { none, cancelled, repeated, hanging, stopped, left_out, slow };

/// Sixteen nights of one job of each kind. Its last two nights have the fault, if it is the `victim`.
struct Nights {
  Start victim = static_cast<Start>(some_number(0, 6));
  Fault fault = static_cast<Fault>(some_number(0, 6));
  /// From Wednesday to Friday, so that the last two nights are workdays.
  int today = some_number(18, 20);
  int seed = some_number(0, 1'000'000);

  static std::string name_of(Start start) { return fmt::format("Z_KIND_{}_JOB", static_cast<int>(start)); }

  ScheduleTable table(Seconds shift) const {
    ScheduleTable system(march(today - 16) + shift, march(today, 7, 15) + shift);
    for (int day = today - 16; day <= today + 1; ++day) {
      const LocalTime midnight = march(day) + shift;
      const bool is_workday = midnight.weekday() < 5;
      const Seconds drift = dice(day, 0) * 5;
      const std::string first = add(system, Start::daily, day, midnight + 10 * one_minute, every_day);
      if (is_workday || day > today)
        add(system, Start::workdays, day, midnight + 20 * one_minute + (is_workday ? 0 : 2 * one_day),
            every_workday);
      add(system, Start::shared, day, midnight + 30 * one_minute, every_day);
      system.add(name_of(Start::shared), midnight + 6 * one_hour, every_day);
      if (day > today) break;
      add(system, Start::external, day, midnight + one_hour + drift, {});
      if (is_workday) add(system, Start::external_workdays, day, midnight + 2 * one_hour + drift, {});
      if (!first.empty())
        add(system, Start::successor, day, midnight + 2 * one_hour,
            {{"EVENTID", "SAP_END_OF_JOB"}, {"EVENTPARM", first}});
      for (int hour = 0; hour < (day < today ? 24 : 8); ++hour)
        add(system, Start::hourly, hour == 2 || hour > 5 || fault == Fault::stopped ? day : 0,
            midnight + hour * one_hour, {});
    }
    return system;
  }

 private:
  Seconds dice(int day, int nth) const {
    return static_cast<Seconds>(hash_text(fmt::format("{} {} {}", seed, day, nth)) % 100);
  }

  /// Returns what a successor has in EVENTPARM, if the run has finished.
  std::string add(ScheduleTable& system, Start start, int day, LocalTime planned,
                  const ScheduleTable::Cells& cells) const {
    const Fault own = start == victim && day >= today - 1 ? fault : Fault::none;
    const bool is_last = day == today && planned.time_of_day() < 5 * one_hour;
    if (own == Fault::stopped || (own == Fault::left_out && is_last)) return "";
    const Seconds runtime = (100 + dice(day, static_cast<int>(start))) * (own == Fault::slow ? 12 : 1) /
                            (planned.time_of_day() >= 7 * one_hour && day == today ? 3 : 1);
    const bool is_cancelled = is_last && (own == Fault::cancelled || own == Fault::repeated);
    const char status = is_cancelled ? 'A' : is_last && own == Fault::hanging ? 'R' : 'F';
    const std::string parameter = system.add(name_of(start), planned, cells, runtime, status);
    if (is_cancelled && own == Fault::repeated)
      return system.add(name_of(start), planned + 10 * one_minute, {}, runtime);
    return status == 'F' ? parameter : "";
  }
};

/// Without planned starts, or without the columns that give a period.
Texts some_missing_columns() {
  return *rc::gen::element(Texts{}, Texts{"SDLSTRT"}, Texts{"PRD", "PERIODIC", "CALENDARID"});
}

}  // namespace

TEST(Laws, APlantedFaultIsNamedAndAMendedOneIsExcused) {
  EXPECT_TRUE(holds_for_systems([] {
    const Nights nights;
    // Two slow runs of an hourly job have passed by the morning.
    RC_PRE(nights.victim != Start::hourly || nights.fault != Fault::slow);
    const Texts left_out = some_missing_columns();
    // Without their periods, the two schedules of a name look like one job.
    RC_PRE(nights.victim != Start::shared || left_out.size() < 2 || nights.fault == Fault::stopped ||
           nights.fault == Fault::left_out);
    RC_LOG() << static_cast<int>(nights.victim) << ' ' << static_cast<int>(nights.fault) << ' '
             << join(left_out, " ");
    const Report report = report_of({"morning"}, nights.table(0).files({}, left_out));
    const std::string name = Nights::name_of(nights.victim);
    const bool is_mended = nights.fault == Fault::repeated ||
                           (nights.fault == Fault::cancelled && nights.victim == Start::hourly);
    if (nights.fault == Fault::none) {
      RC_ASSERT(report.rating == Rating::green);
      RC_ASSERT(report.table("excused") == nullptr);
    } else if (nights.fault == Fault::left_out && nights.victim == Start::workdays) {
      // SAP has released its next run, so the day may be a holiday of its calendar alone.
      if (report.rating != Rating::yellow)
        RC_ASSERT(rows(report, "excused", {"what", "job"}) == Texts{"did not run|" + name});
    } else if (is_mended) {
      RC_ASSERT(rows(report, "excused", {"what", "job"}) == Texts{"cancelled|" + name});
    } else {
      RC_ASSERT(contains(join(rows(report, "morning", {"job"}), " "), name));
    }
  }));
}

TEST(Laws, ShiftingAllDatesByWholeWeeksChangesNoFinding) {
  EXPECT_TRUE(holds_for_systems([] {
    const Nights nights;
    const Texts left_out = some_missing_columns();
    const auto found_after = [&](Seconds shift) {
      const Report report = report_of({"jobs", "--tz", "UTC"}, nights.table(shift).files({}, left_out));
      Texts found = findings(report);
      for (const Finding& each : report.findings) found.emplace_back(id_of(each.severity));
      return found;
    };
    RC_ASSERT(found_after(0) == found_after(some_number(-60, 30) * one_week));
  }));
}

}  // namespace basiscope::test
