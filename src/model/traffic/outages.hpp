#pragma once

#include <set>

#include "traffic/flows.hpp"

namespace basiscope {

inline constexpr Threshold outage_rows{"outage_rows", 5, 1, 1'000'000,
                                       say("So many IDocs or messages that fail in a row are an outage")};
inline constexpr Threshold outage_share{
    "outage_share", 0.1, 0.001, 1,
    say("It is a warning if this share of a day's IDocs or messages fails, and that is far more than usual")};
inline constexpr Threshold outage_silence_hours{
    "outage_silence_hours", 2, 0.25, 100'000,
    say("IDocs or messages may come so many hours earlier or later than is their habit")};

/// For so long a failure is news, so that Monday morning still shows Friday evening's. Then it is backlog.
inline constexpr Seconds fresh_failure = 3 * one_day;

/// The traffic of a message type or an interface, or of one of its partners, fails or has stopped.
struct Outage {
  /// The worst comes first.
  enum class Kind {
    /// All or nearly all of its latest rows have failed, or wait.
    failing,
    /// So it was for a while, and those rows are still open.
    recovered,
    /// Far more of them fail than usual.
    frequent,
    /// Many more fail than before, but the export does not show whether others got through.
    unproven,
    /// It has been failing for over a week, and only a few rows still come.
    dormant,
    stopped
  };

  Kind kind = Kind::failing;
  TableId table{};
  /// The flows that it concerns, which have one type and side, each with its rows that did not get through or
  /// are missing.
  std::map<FlowKey, std::int64_t> flows;
  /// The type has other partners or clients, whose traffic it does not describe.
  bool is_of_one_partner = false;
  /// All rows of its time. If it has stopped, the last slot before the silence.
  FlowSlot rows;
  /// The share that failed in the four weeks before, if they had traffic.
  std::optional<double> usual_share;
  /// If it has stopped: how long it is known to be silent, and the most that earlier weeks had in that time.
  Seconds silence = 0;
  std::int64_t missed = 0;
  /// A holiday explains the silence.
  bool is_on_holiday = false;

  Name type() const { return flows.begin()->first.type; }
  /// Whether a row of that flow and time is one of its own.
  bool has(const FlowKey& flow, UtcTime time) const {
    return kind != Kind::stopped && time >= rows.first && time <= rows.last && flows.contains(flow);
  }
};

/// Of one table, whatever the filters are: a filter for errors must not make all traffic look failed.
struct Outages {
  Outages(const Facts& facts, TableId of);

  TableId table;
  std::vector<Outage> all;
  /// The export has only one status, so the rows that these lack may be in another.
  std::vector<Outage> possible_stops;
  /// These may have stopped, but the export has too few days to tell.
  std::set<Name> silent_types;
  /// The export has failures but no success, and nothing shows that it is whole.
  bool lacks_successes = false;
  /// The time of the last row, if the whole table is silent from then on against its habit. That may only be
  /// where the export ends.
  UtcTime ends_early;
  std::map<FlowKey, Seconds> excused_waits;

  bool is_failing(Name type) const;
};

/// `table` is EDIDC, BC_MSG or SXMSPMAST. Each is computed once.
const Outages& outages_of(const Facts& facts, TableId table);

}  // namespace basiscope
