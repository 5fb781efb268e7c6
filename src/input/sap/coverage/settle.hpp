#pragma once

#include "sap/coverage/succession.hpp"

namespace basiscope {

/// Settles which rows of a snapshot count, and what they cover. Its two steps lie before and after the merge
/// of records by their keys.
class CoverageSettler {
 public:
  /// Removes the exports that later ones stand in for. The size lists must be merged.
  explicit CoverageSettler(Snapshot& data);

  /// Makes the rows count once that no key has merged, and fills the snapshot's `coverages`. Throws
  /// `Failure` for files whose overlap cannot be resolved.
  void finish();

 private:
  Snapshot& data_;
  std::map<TableId, Succession> tables_;
};

}  // namespace basiscope
