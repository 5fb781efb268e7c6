#pragma once

#include "sap/import/shared_values.hpp"

namespace basiscope {

/// Reads the planned start, start and end of job runs.
class TimesDecoder {
 public:
  explicit TimesDecoder(const Import& import) : import_(import) {}

  void begin_chunk() { last_date_ = {}; }

  /// Sets the times of `run`, whose status is known, and returns when it was last seen active.
  UtcTime operator()(FieldReader& row, JobRun& run) {
    if (is_usual_ && has_ended(run.status) && take_usual(row.cells(), run)) [[likely]]
      return run.end;
    return take_any(row, run);
  }

 private:
  /// So far back that no time of day brings it into `steady_`.
  static constexpr Seconds no_time = std::numeric_limits<Seconds>::min() / 4;

  /// Nearly every row: three times in a usual spelling, in order, with no clock change near.
  bool take_usual(const RowView& cells, JobRun& run) {
    const Seconds planned = usual_time(cells, planned_date_.index, planned_time_.index);
    const Seconds start = usual_time(cells, start_date_.index, start_time_.index);
    const Seconds end = usual_time(cells, end_date_.index, end_time_.index);
    if (planned < steady_.from || start < steady_.from || end < start) return false;
    if (planned >= steady_.to || end >= steady_.to) return false;
    run.planned = UtcTime(planned - steady_.offset);
    run.start = UtcTime(start - steady_.offset);
    run.end = UtcTime(end - steady_.offset);
    return true;
  }

  /// Most dates are that of the cell before.
  Seconds usual_time(const RowView& cells, std::size_t date, std::size_t time) {
    if (last_date_.changes(cells, date)) {
      const int day = usual_day(cells.unpadded(date));
      last_midnight_ = day == not_usual ? no_time : day * one_day;
    }
    const std::string_view raw = cells.raw(time);
    const int seconds = raw.size() == 6 ? usual_seconds(raw) : usual_seconds(cells.unpadded(time));
    return seconds == not_usual ? no_time : last_midnight_ + seconds;
  }

  UtcTime take_any(FieldReader& row, JobRun& run);
  void place_on_clock(JobRun& run, LocalTime start, LocalTime end) const;
  void check(FieldReader& row, const JobRun& run) const;

  const Import& import_;
  const Zone& zone_ = import_.options.zone;
  Column planned_date_ = import_["SDLSTRTDT"];
  Column planned_time_ = import_["SDLSTRTTM"];
  Column start_date_ = import_["STRTDATE"];
  Column start_time_ = import_["STRTTIME"];
  Column end_date_ = import_["ENDDATE"];
  Column end_time_ = import_["ENDTIME"];
  Column duration_ = import_["DURATION"];
  Column sharing_runs_ = import_["NUM_JOBS"];
  Column delay_ = import_["DELAY"];
  bool is_usual_ =
      planned_date_ && planned_time_ && start_date_ && start_time_ && end_date_ && end_time_ && !duration_;
  Zone::Steady steady_;
  LastCell last_date_;
  Seconds last_midnight_ = no_time;
};

/// SM37 shows only for how long a released job has been due. That counts back from the time of the list,
/// which is known when it is read to its end. `runs` are those of `list`.
void date_waiting_runs(std::span<JobRun> runs, const InputFile& list, UtcTime chosen_now);

}  // namespace basiscope
