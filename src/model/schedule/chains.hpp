#pragma once

#include <map>
#include <vector>

#include "facts/facts.hpp"

namespace basiscope {

/// Which run starts after which, as far as both were exported. EVENTPARM names the predecessor of a job that
/// waits for another. A step of a process chain has a parameter of its own, and was planned for the moment at
/// which its predecessor ended.
class Chains {
 public:
  explicit Chains(const Facts& facts);

  struct Link {
    const JobRun* from;
    const JobRun* to;
  };

  /// Ordered by `from`.
  const std::vector<Link>& links() const { return forward_; }

  /// The runs that an event with a parameter starts, each with that parameter. Ordered by run.
  const std::map<const JobRun*, Name>& parameters() const { return parameters_; }

  /// Null if it has none.
  const JobRun* predecessor_of(const JobRun& run) const;
  /// The run itself, or the nearest before it, that waits for no other.
  const JobRun& awaited_by(const JobRun& run) const;
  const JobRun& first_of(const JobRun& run) const;
  /// All that follow, each directly after its predecessor or an earlier branch of that.
  std::vector<const JobRun*> after(const JobRun& run) const;
  /// Those of them that cannot start before `run` has finished.
  std::vector<const JobRun*> waiting_for(const JobRun& run) const;

 private:
  std::span<const Link> links_from(const JobRun& run) const;

  std::map<const JobRun*, Name> parameters_;
  std::vector<Link> forward_;
  /// Ordered by `to`.
  std::vector<Link> backward_;
};

/// For a run that has a predecessor.
inline bool waits_for_another(const JobRun& run) {
  return run.status == JobStatus::released || run.status == JobStatus::scheduled;
}

}  // namespace basiscope
