#pragma once

#include "buffer/advice/buffer_system.hpp"
#include "buffer/dictionary.hpp"

namespace basiscope {

/// Reads or changes of one kind, in the period of the counters.
struct AccessHabit {
  /// Stands for the fields of a read that no buffer can answer.
  static constexpr int bypassing = -1;
  double count = 0;
  /// The leading key fields that it gives, with the client.
  int fields = 0;
  double rows_each = 1;
  /// For a change: it is made by WHERE, and not from a work area.
  bool by_where = false;
};

/// A table and how it is used, from its counters or from its design.
struct TableUse {
  TableFacts facts;
  TableAnswers answers;
  /// Made up where `facts` has no keys.
  KeyShape key;
  /// The values of each key field.
  std::vector<std::uint32_t> key_values;
  Buffering buffering;
  std::optional<Bytes> size;
  /// Estimated if it is not known.
  double rows = 1;
  std::vector<AccessHabit> reads;
  std::vector<AccessHabit> changes;
  AccessCosts costs;

  /// What ST10 measured on the database.
  std::optional<double> db_seconds;
  std::optional<double> db_rows;
  std::optional<double> hit_ratio;
  /// The most that it takes in one server's buffer.
  std::int64_t bytes_held = 0;
  /// Of a buffered table's reads, those that reach the database although no load or change explains it.
  std::optional<double> bypass_share;
  /// ST10 shows it as displaced, or as not storable.
  bool lacks_room = false;
  /// ST10's counters come from a time when it was buffered otherwise.
  bool setting_differs = false;
  bool has_statements = false;
  bool is_design = false;
  /// The statement in ST04 that bypasses its buffer most often: where it is, and why.
  Message worst_statement;

  double read_count() const { return count_of(reads); }
  double change_count() const { return count_of(changes); }
  /// How often the average row is changed.
  double changes_per_row() const {
    double changed = 0;
    for (const AccessHabit& habit : changes) changed += habit.count * habit.rows_each;
    return changed / rows;
  }

  /// Of the reads, those that a valid buffer of this kind would answer.
  double served_share(Buffering kind) const;

  static double count_of(const std::vector<AccessHabit>& habits) {
    double all = 0;
    for (const AccessHabit& habit : habits) all += habit.count;
    return all;
  }
};

/// Each table in ST10, summed over the servers.
std::vector<TableUse> observe_tables(const Snapshot& data, const BufferSettings& settings,
                                     const BufferSystem& system);

}  // namespace basiscope
