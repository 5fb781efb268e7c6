#pragma once

#include "buffer/advice/factors.hpp"

namespace basiscope {

struct BufferAdvice {
  /// `wait` is advice that the system has no room, CPU or synchronisation for. `undecided` lacks an export.
  enum class Kind { enable, disable, change_type, fix, wait, undecided, leave };
  const TableUse* use = nullptr;
  Kind kind = Kind::leave;
  /// What it would get; for `fix` and `leave`, what the factors were weighed for.
  Buffering target;
  Factors factors;
  /// One or two sentences.
  Message reason;
  /// On the database, in the period of the counters. Negative if the advice costs time, which is never shown
  /// as a saving.
  double saved_s = 0;
  /// What fixing its statements would save, if most of its reads bypass its buffer.
  std::optional<double> mending_saves_s;
  /// It is left buffered although it changes more often than it should.
  bool is_unstable = false;
  /// It is undecided because the time that ST10's counters cover is not known.
  bool needs_period = false;
  /// Further evidence for a change of its setting, if that was simulated.
  std::vector<NamedValue> simulated;

  bool changes_setting() const { return kind <= Kind::change_type; }
};

Phrase word_for(BufferAdvice::Kind kind);

/// One for each table, those that save most first. Together they fit the buffers without the room that
/// unbuffering would free, so that any part of them can be followed.
std::vector<BufferAdvice> decide_buffering(const std::vector<TableUse>& uses, BufferSystem system);

/// Whether a table's name is in the customer's range.
inline bool is_customer_table(std::string_view name) {
  return name.starts_with('Z') || name.starts_with('Y') || name.starts_with("T9");
}

}  // namespace basiscope
