#pragma once

#include <string>
#include <vector>

#include "options/threshold.hpp"
#include "sap/buffer_records.hpp"
#include "util/diagnostic.hpp"

namespace basiscope {

inline constexpr int most_key_fields = 16;

/// A table's primary key. The client is its first field, and counts as one.
struct KeyShape {
  int fields = 1;
  bool client_dependent = true;

  int client_fields() const { return client_dependent ? 1 : 0; }
};

struct Buffering {
  BufferType type = BufferType::none;
  /// With the client.
  int generic_fields = 0;

  explicit operator bool() const { return type != BufferType::none; }
  friend bool operator==(Buffering, Buffering) = default;

  /// The leading key fields that the rows of a unit share, and that a read must therefore give.
  int unit_fields(KeyShape key) const;

  /// "none", "single", "generic2" or "full".
  std::string id() const;
  /// The same for a report, where it is translated.
  Message word() const;

  /// "generic, 2 key fields".
  Message label() const;
};

/// Reads what `Buffering::id` writes, and "generic" without a length.
Result<Buffering> parse_buffering(std::string_view text);

/// Full, each generic length from the shortest, and single.
std::vector<Buffering> bufferings_for(KeyShape key);

/// The release of the ABAP platform: 752 for 7.52.
struct Release {
  int number = 752;

  std::string text() const;
};

Result<Release> parse_release(std::string_view text);

/// What rdisp/bufrefmode says.
struct SyncMode {
  bool sends = true;
  bool polls = true;
};

Result<SyncMode> parse_sync_mode(std::string_view text);

inline constexpr Threshold db_call_cost{"db_call_us", 300, 0, 1e7,
                                        say("Microseconds of a database call, for modelled times")};
inline constexpr Threshold db_row_cost{
    "db_row_us", 2, 0, 1e7, say("Microseconds for each row that a database call reads or changes")};
inline constexpr Threshold buffer_read_cost{"buffer_read_us", 10, 0, 1e7,
                                            say("Microseconds of a read from the buffer")};

/// The times from which all others are modelled. They are assumptions, unless ST04 has measured one.
struct AccessCosts {
  double db_call_us = 0;
  double db_row_us = 0;
  double buffer_read_us = 0;

  static AccessCosts of(const Thresholds& chosen) {
    return {chosen[db_call_cost], chosen[db_row_cost], chosen[buffer_read_cost]};
  }

  double db_seconds(double calls, double rows) const { return (calls * db_call_us + rows * db_row_us) / 1e6; }

  /// A sentence for a report's assumptions.
  Message describe() const;
};

}  // namespace basiscope
