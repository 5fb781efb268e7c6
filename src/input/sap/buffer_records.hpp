#pragma once

#include <optional>
#include <vector>

#include "util/names.hpp"
#include "util/time.hpp"
#include "util/units.hpp"

/// What is known about table buffering. A negative count was not exported.
namespace basiscope {

enum class BufferType : std::uint8_t { none, single, generic, full };

/// A row of ST10.
struct TableCalls {
  /// What the list's head says that it covers. An `open` one, such as "this week", has no known length.
  enum class Frame : std::uint8_t { unstated, day, week, month, since_startup, open };
  Name table{};
  Name server{};
  /// In small letters.
  Name state{};
  /// Nothing without that column.
  std::optional<BufferType> type;
  std::int64_t bytes = -1;
  std::int64_t invalidations = -1;
  std::int64_t reads = 0;
  std::int64_t direct_reads = -1;
  std::int64_t changes = 0;
  std::int64_t calls = -1;
  std::int64_t rows = -1;
  std::uint16_t input = 0;
  Frame frame = Frame::unstated;
  bool of_all_servers = false;
};

/// The active version of a table in DD09L.
struct TechnicalSettings {
  enum class Permission : std::uint8_t { unknown, not_allowed, switched_off, switched_on };
  Name table{};
  Name data_class{};
  Permission permission = Permission::unknown;
  /// Only a suggestion unless it is switched on.
  BufferType type = BufferType::none;
  /// With the client.
  std::int32_t generic_fields = 0;
};

/// The active version of a table in DD02L.
struct TableClass {
  Name table{};
  Name kind{};
  bool client_dependent = false;
};

/// For a key field whose type is not known.
inline bool is_usual_client_field(std::string_view name) {
  return name == "MANDT" || name == "MANDANT" || name == "CLIENT" || name == "RCLNT";
}

/// A field of a table, or of one of its secondary indexes.
struct TableField {
  Name table{};
  Name field{};
  Name index{};
  Name data_type{};
  std::int32_t position = 0;
  std::int32_t bytes = 0;
  bool is_key = false;
  bool is_client = false;
  std::uint16_t input = 0;
};

/// ST02's row for a table buffer.
struct BufferGauge {
  /// From kernel 7.40 there is one buffer for all types.
  enum class Holds : std::uint8_t { all, generic, single };
  Holds holds = Holds::all;
  double hit_ratio = -1;
  std::int64_t allocated_kb = -1;
  std::int64_t free_kb = -1;
  double free_share = -1;
  std::int64_t entries = -1;
  std::int64_t free_entries = -1;
  std::int64_t swaps = -1;
  /// 0 if the list's head does not tell.
  Seconds uptime = 0;
  Name server{};
  std::uint16_t input = 0;
};

struct ProfileParameter {
  /// In small letters.
  Name name{};
  Name value{};
  std::uint16_t input = 0;
};

/// A row of ST04's SQL cache.
struct CachedStatement {
  Name text{};
  std::int64_t executions = -1;
  std::int64_t rows = -1;
  /// Of all executions.
  double seconds = -1;
  std::int64_t line = 0;
  std::uint16_t input = 0;
};

struct BufferData {
  std::vector<TableCalls> calls;
  std::vector<TechnicalSettings> settings;
  std::vector<TableClass> classes;
  /// Ordered by table, index and position.
  std::vector<TableField> fields;
  std::vector<BufferGauge> gauges;
  std::vector<ProfileParameter> parameters;
  std::vector<CachedStatement> statements;
};

}  // namespace basiscope
