#pragma once

#include <optional>
#include <vector>

#include "sap/records.hpp"

/// The tables that say how a system is set up and kept: number ranges, variants and archiving.
namespace basiscope {

/// Twenty digits do not fit 64 bits.
__extension__ using RangeNumber = __int128;

/// A row of NRIV.
struct NumberInterval {
  /// It is 0 unless both limits are numbers and the system draws them.
  RangeNumber size = 0;
  RangeNumber first = 0;
  /// By its level, and at most `size`.
  RangeNumber used = 0;
  Name client{};
  Name object{};
  Name subobject{};
  Name number{};
  /// The last fiscal year that it covers. 0 for all.
  std::int32_t to_year = 0;
  /// When it was read, if its export shows that.
  UtcTime time;
  std::uint16_t input = 0;
  bool is_external = false;
  bool has_level = false;

  auto names() { return std::tie(client, object, subobject, number); }
  /// What the intervals of all its years share.
  auto series() const { return std::tuple(object, subobject, number, client); }
  auto key() const { return std::pair(series(), to_year); }
};

/// A row of TNRO.
struct NumberObject {
  enum class Buffer : std::uint8_t { unknown, none, memory, local, process, parallel };

  Name object{};
  Buffer buffer = Buffer::unknown;
  std::int32_t buffered_numbers = 0;
  /// SAP warns when no more than this share is left. 0 if it does not.
  double warning_share = 0;
  /// Whether a full interval starts again.
  std::optional<bool> rolls;
  bool is_yearly = false;
  std::uint16_t input = 0;

  auto names() { return std::tie(object); }
};

/// One value of a selection field.
struct VariantValue {
  Name program{};
  Name variant{};
  Name field{};
  /// Both are empty for a parameter.
  Name sign{};
  Name option{};
  Name low{};
  Name high{};
  std::uint16_t input = 0;

  auto names() { return std::tie(program, variant, field, sign, option, low, high); }
};

/// A row of ADMI_RUN.
struct ArchiveRun {
  Name run{};
  Name object{};
  Name client{};
  UtcTime start;
  std::optional<bool> is_invalid;
  bool is_interrupted = false;
  std::uint16_t input = 0;

  auto names() { return std::tie(run, object, client); }
};

/// A row of ADMI_FILES.
struct ArchiveFile {
  /// In the order of a file's life.
  enum class State : std::uint8_t { unknown, writing, cancelled, written, deleting, deleted, reloaded };

  Name run{};
  Name key{};
  UtcTime created;
  /// Negative if it was not exported.
  std::int64_t objects = -1;
  Bytes size;
  State state = State::unknown;
  /// It has been handed to a storage system.
  bool is_stored = false;
  std::uint16_t input = 0;

  auto names() { return std::tie(run, key); }
};

struct SystemData {
  /// The latest reading of each interval, and its earlier ones by time. Both are ordered by `key`.
  std::vector<NumberInterval> intervals;
  std::vector<NumberInterval> past_intervals;
  /// Ordered by object.
  std::vector<NumberObject> number_objects;
  /// Ordered by program and variant.
  std::vector<VariantValue> variants;
  /// Both are ordered by run.
  std::vector<ArchiveRun> archive_runs;
  std::vector<ArchiveFile> archive_files;
};

}  // namespace basiscope
