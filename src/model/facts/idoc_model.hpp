#pragma once

#include "facts/amount.hpp"
#include "facts/facts.hpp"
#include "facts/table_sizes.hpp"

namespace basiscope {

/// What an IDoc weighs, and whether it can be archived. Sizes are sums of whole bytes per row, so counts give
/// the same totals as the rows that they stand for.
class IdocModel {
 public:
  explicit IdocModel(const Facts& facts);

  Amount amount_of(const Idoc& idoc) const;
  /// The disk and memory of an amount, and of all exported IDocs.
  Mass mass_of(const Amount& amount) const;
  Mass all() const { return mass_of({idocs, taken_segments_}); }
  bool is_archivable_kind(std::size_t index) const { return archivable_[index]; }
  const IdocKind& kind_of(const Idoc& idoc) const { return data_.idocs.kinds[idoc.kind]; }

  /// Rows of EDIDC, EDIDS and EDID4, as exported or as EDIDC counts them. 0 where that is not known.
  std::int64_t idocs = 0;
  std::int64_t status_rows = 0;
  std::int64_t segments = 0;

  struct RowSize {
    /// As the rows' lengths, or else usual ones, would have it; and as it is taken.
    std::int64_t expected = 0;
    std::int64_t bytes = 0;
    bool measured = false;
  };
  RowSize control_row;
  RowSize status_row;
  RowSize segment_row;
  /// The status records that an IDoc is taken to have.
  double statuses_each = 0;
  /// The mean length of a segment's data, from EDID4.
  std::optional<double> segment_length;

  /// Each IDoc has its own number of segments. Otherwise it is given the mean.
  bool knows_segments() const { return own_segments_ || joined_segments_; }
  bool is_measured() const { return control_row.measured && status_row.measured && segment_row.measured; }
  /// No export and no size list counts the segments.
  bool assumes_segments() const { return assumes_segments_; }
  /// Its own segments, or else the mean.
  std::int64_t segments_taken(const Amount& amount) const {
    return amount.segments > 0 ? amount.segments : amount.rows * mean_segments_;
  }
  std::int64_t mean_segments() const { return mean_segments_; }
  /// The clients of IDocs for which the export of STACUST has no rows.
  std::vector<std::string> clients_without_rules() const;

  /// Of all exported IDocs.
  Bytes bytes;

 private:
  std::int64_t own_segments(const Idoc& idoc) const;
  /// `space` is what the exported IDocs take in all three tables.
  void share_spaces(const Mass& space);

  const Snapshot& data_;
  /// By kind.
  std::vector<bool> archivable_;
  bool own_segments_ = false;
  bool joined_segments_ = false;
  bool assumes_segments_ = false;
  std::int64_t mean_segments_ = 0;
  /// Of an IDoc's control record, its share of the status records, and what rounding left of the segments'.
  std::int64_t fixed_bytes_ = 0;
  std::int64_t taken_segments_ = 0;
  /// EDID4 has LOBs, so far less of the segments is in memory than of the rest.
  SpaceShares fixed_spaces_;
  SpaceShares segment_spaces_;
};

}  // namespace basiscope
