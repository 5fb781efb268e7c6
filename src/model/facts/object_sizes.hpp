#pragma once

#include <unordered_map>

#include "facts/facts.hpp"
#include "facts/table_sizes.hpp"

namespace basiscope {

/// What removing one job, spool request or other object frees. No sum of these exceeds what a size list gives
/// for the tables that hold them: a database may compress what the rows state as their lengths.
class ObjectSizes {
 public:
  explicit ObjectSizes(const Facts& facts);

  /// Its rows in TBTCO and TBTCP, and its log in TemSe.
  Mass of(const JobRun& run) const;
  /// Its data in TemSe.
  Mass of(const SpoolRequest& request) const;
  /// Its stated length, or else its share of its tables.
  Mass of(const HeaderRow& row) const;

  /// Whether the sizes of a main table's objects are shares of what a size list gives, while the export may
  /// lack objects that have a share too. The true sizes may then be smaller.
  bool are_bounds(TableId table) const;

  /// The space that the exported areas take now: as their rows explain it, or as the size lists give it if
  /// that is more.
  Bytes present_size(Space space) const;

 private:
  Mass in_temse(const TemseObject& object) const;

  const Facts& facts_;
  std::int64_t job_row_bytes_ = 0;
  SpaceShares job_spaces_;
  /// By `log_key`.
  std::unordered_map<std::uint64_t, Mass> job_logs_;
  /// The share of their stated lengths that objects take in TST03.
  double temse_share_ = 1;
  SpaceShares temse_spaces_;
  struct HeaderScale {
    /// The same for one header table, and the bytes of each row where none states a length.
    double share = 1;
    double bytes_each = 0;
    SpaceShares spaces;
  };
  std::map<TableId, HeaderScale> scales_;
};

}  // namespace basiscope
