#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <tuple>

#include "sap/job_status.hpp"
#include "util/eight_bytes.hpp"
#include "util/names.hpp"
#include "util/time.hpp"
#include "util/units.hpp"

/// One compact record per row. `weight` is the number of rows that a record stands for, and `names()`
/// lists its interned texts, so that records made on several threads can be moved into one pool.
namespace basiscope {

// Aligned to eight bytes, it would leave a gap in every run.
#pragma pack(push, 4)
/// JOBCOUNT: up to eight characters, unique within a job name. Its order says nothing about time.
class JobCount {
 public:
  JobCount() = default;
  /// Puts back the leading zeros of a count that is all digits. Nothing if the text is too long.
  static std::optional<JobCount> parse(std::string_view text);
  /// As `parse`, for eight digits or capitals.
  static JobCount of_eight(std::string_view text) {
    JobCount count;
    count.packed_ = __builtin_bswap64(word_at(text.data()));
    return count;
  }
  std::string text() const;

  explicit operator bool() const { return packed_ != 0; }
  friend std::strong_ordering operator<=>(JobCount, JobCount) = default;

 private:
  std::uint64_t packed_ = 0;
};
#pragma pack(pop)

struct JobKey {
  Name name{};
  JobCount count;

  friend std::strong_ordering operator<=>(const JobKey&, const JobKey&) = default;
};

/// How SAP finds the next date of a periodic job, beyond its period.
struct DateRule {
  /// PRDBEHAV: what becomes of a start on a day that is no workday.
  enum class OnHoliday : std::uint8_t { unknown, run, skip, before, after };

  OnHoliday on_holiday = OnHoliday::unknown;
  /// With EMERGMODE W: 3 is the third workday of the month, and -1 is the last. Else 0.
  std::int8_t workday = 0;
  /// CALCORRECT: the days by which the calendar has moved this start.
  std::int8_t moved_days = 0;
  /// EOMCORRECT: the days by which this month was too short.
  std::int8_t cut_days = 0;
};

/// A longer one limits nothing. A history keeps it in 23 bits.
inline constexpr Seconds longest_start_window = 90 * one_day;

/// What many runs share.
struct JobDefinition {
  enum class Repeats : std::uint32_t { unknown, no, yes };

  Name scheduler{};
  Name user{};
  Name client{};
  Name event{};
  Name job_class{};
  Name calendar{};
  Repeats repeats = Repeats::unknown;
  /// In seconds. 0 if there is none, or it was not exported.
  std::uint32_t period = 0;
  DateRule date_rule;
  /// In SM37's words.
  Name delay_reason{};
  /// The instance that was asked for.
  Name target{};
  /// The server group that was asked for, by its id or its name.
  Name group{};
  /// Only of a run that waits: so many seconds after its planned start, it may no longer start. 0 for no
  /// limit.
  std::uint32_t start_window = 0;

  auto names() {
    return std::tie(scheduler, user, client, event, job_class, calendar, delay_reason, target, group);
  }
};

/// Where a job ran.
struct JobPlace {
  static constexpr std::int32_t absent = -1;

  Name server{};
  std::int32_t process = absent;
  std::int32_t pid = absent;

  auto names() { return std::tie(server); }
};

/// The host of "host_SID_nn". Any other text is a host itself.
std::string_view host_of(std::string_view server);
/// Its SID, in capitals. Empty for a host.
std::string system_of(std::string_view server);

/// Indexes into the snapshot's `definitions`, `places` and `inputs`. Few of their combinations occur.
struct JobOrigin {
  std::uint32_t definition = 0;
  std::uint32_t place = 0;
  std::uint32_t input = 0;

  static auto names() { return std::tie(); }
};

/// Stands for a TemSe name where keeping the text would double the size of a record. It has 56 bits and is
/// odd. Histories store it, so it must not change.
inline std::uint64_t log_key(std::string_view temse_name) {
  return hash_text(temse_name) >> 8U | 1U;
}

/// The number of rows that a `JobRun` stands for. Only a single row has a job log, so the number and the
/// `log_key` share seven bytes: a key is odd, and a number is stored doubled.
class RunWeight {
 public:
  /// `log` is 0, or a key. It is dropped unless `rows` is 1.
  explicit RunWeight(std::int64_t rows, std::uint64_t log = 0) {
    const std::uint64_t bits = rows == 1 && log % 2 != 0 ? log : static_cast<std::uint64_t>(rows) * 2;
    std::memcpy(bytes_.data(), &bits, bytes_.size());
  }
  // NOLINTNEXTLINE(google-explicit-constructor): it is read like the weight of any other record.
  operator std::int64_t() const { return is_key() ? 1 : static_cast<std::int64_t>(bits() / 2); }
  std::uint64_t log_key() const { return is_key() ? bits() : 0; }

 private:
  bool is_key() const { return bytes_[0] % 2 != 0; }
  std::uint64_t bits() const {
    return word_at<std::uint32_t>(bytes_.data()) | std::uint64_t{word_at<std::uint32_t>(&bytes_[3])} << 24U;
  }

  std::array<char, 7> bytes_{};
};

struct JobRun {
  JobCount count;
  Name name{};
  /// Index into the snapshot's `origins`.
  std::uint32_t origin = 0;
  UtcTime planned;
  UtcTime start;
  UtcTime end;
  RunWeight weight{1};
  JobStatus status : 3 = JobStatus::unknown;
  /// Start or end is a day without a time.
  bool coarse : 1 = false;
  /// A row of a file of counts.
  bool counted : 1 = false;
  bool log_in_table : 1 = false;
  /// It touches the hour that comes twice, and was given the shortest possible runtime.
  bool clock_ambiguous : 1 = false;
  /// Only a history has it: the system has deleted it.
  bool deleted : 1 = false;

  JobKey key() const { return {name, count}; }
  /// Of its job log, if that is a TemSe object. Else 0.
  std::uint64_t log_key() const { return weight.log_key(); }
  /// One run whose times are known to the second.
  bool is_exact() const { return !coarse && !counted; }
  bool has_runtime() const { return has_ended(status) && start && end && !coarse; }
  Seconds runtime() const { return end - start; }
  bool has_delay() const { return start && planned && !coarse; }
  Seconds delay() const { return std::max<Seconds>(0, start - planned); }
  /// The time by which runs are ordered.
  UtcTime when() const { return start ? start : std::max(planned, end); }
};

static_assert(sizeof(JobRun) == 36 && job_statuses.size() <= 8);

struct JobStep {
  JobKey job;
  /// 0 if it was not exported.
  std::int32_t number = 0;
  Name program{};
  Name variant{};
  Name user{};
  std::uint32_t spool = 0;
  std::int64_t weight = 1;
  JobStatus status = JobStatus::unknown;
  std::uint16_t input = 0;
  /// Where a history has had its job count again since: the day, in UTC, on which its own run started. Else
  /// 0.
  std::uint16_t earlier_day = 0;

  auto names() { return std::tie(job.name, program, variant, user); }
};

/// A row of TBTCS or BTCEVTJOB.
struct QueuedJob {
  JobKey job;
  UtcTime planned;
  Name event{};

  auto names() { return std::tie(job.name, event); }
};

/// What a run starts, or started, after. That is another run, or an event with a parameter.
struct JobLink {
  JobKey job;
  /// Without a count, its name is the parameter.
  JobKey predecessor;

  auto names() { return std::tie(job.name, predecessor.name); }
};

struct SpoolLink {
  JobKey job;
  std::int32_t step = 0;
  std::uint32_t spool = 0;
  bool recycled = false;

  auto names() { return std::tie(job.name); }
};

/// An error or abort message of a job log.
struct LogMessage {
  JobKey job;
  UtcTime time;
  std::int32_t line = 0;
  /// Class and number, as "00 671".
  Name id{};
  Name text{};

  auto names() { return std::tie(job.name, id, text); }
};

struct WorkProcess {
  Name instance{};
  Name program{};
  std::int32_t number = JobPlace::absent;
  std::int32_t pid = JobPlace::absent;
  std::uint16_t input = 0;
  bool background = false;
  /// It waits for work, or has ended.
  bool idle = false;

  auto names() { return std::tie(instance, program); }
};

/// Of the TemSe object of a spool request: "SPOOL" and ten digits.
inline constexpr std::size_t spool_object_name_length = 15;

struct SpoolRequest {
  /// 0 in a file of counts.
  std::uint32_t number = 0;
  Name client{};
  Name owner{};
  Name suffix{};
  Name object{};
  UtcTime created;
  UtcTime expires;
  std::uint16_t input = 0;
  std::int64_t weight = 1;

  auto names() { return std::tie(client, owner, suffix, object); }
};

struct TemseObject {
  enum class Storage : std::uint8_t { unknown, database, file };

  Bytes size;
  Name name{};
  Name client{};
  Name owner{};
  /// Negative if it was not exported.
  std::int32_t part = -1;
  UtcTime created;
  UtcTime expires;
  std::int64_t weight = 1;
  Storage storage = Storage::unknown;
  bool counted = false;
  std::uint16_t input = 0;

  auto names() { return std::tie(name, client, owner); }
};

}  // namespace basiscope
