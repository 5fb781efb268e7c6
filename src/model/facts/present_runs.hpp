#pragma once

#include <span>

#include "sap/records.hpp"

namespace basiscope {

/// For a range-based `for`: those of some runs that the system has not deleted.
class PresentRuns {
 public:
  explicit PresentRuns(std::span<const JobRun> runs) : rest_(runs) { skip_deleted(); }

  struct End {};
  PresentRuns begin() const { return *this; }
  static End end() { return {}; }

  const JobRun& operator*() const { return rest_.front(); }
  bool operator==(End /*end*/) const { return rest_.empty(); }
  void operator++() {
    rest_ = rest_.subspan(1);
    skip_deleted();
  }

 private:
  void skip_deleted() {
    while (!rest_.empty() && rest_.front().deleted) rest_ = rest_.subspan(1);
  }

  std::span<const JobRun> rest_;
};

}  // namespace basiscope
