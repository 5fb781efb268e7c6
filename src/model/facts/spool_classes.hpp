#pragma once

#include "facts/classes.hpp"
#include "facts/facts.hpp"

namespace basiscope {

struct RequestEntry;

/// RSPO1041 selects by owner and knows no job. So all requests of an owner share one class: the strictest
/// that any of them, or any job step that runs as that user, belongs to.
class SpoolClasses {
 public:
  explicit SpoolClasses(const Facts& facts);

  const Classes classes;
  /// None if the export lacks it, or has an alias in its place.
  Name owner_of(const SpoolRequest& request) const { return hides_owners_ ? Name::none : request.owner; }
  std::size_t of_owner(Name owner) const { return by_owner_.at(owner); }
  /// By its own job and owner alone.
  std::size_t of_request(const RequestEntry& entry) const;

  /// By class: the owners and patterns that select it.
  std::vector<ScreenValues> owners;
  /// By class: the patterns that match no owner, and no job whose owner is known. If the class keeps longer
  /// than a request's own, it also gets each request whose job is not known.
  std::vector<std::vector<std::string>> unplaced;
  /// By class: the jobs and patterns of jobs that write its requests; "*" if they cannot be told.
  std::vector<std::set<std::string>> jobs;

 private:
  std::size_t of_names(Name job, Name owner) const;
  void place_patterns(const std::set<std::pair<Name, Name>>& writers);

  const Snapshot& data_;
  bool hides_owners_;
  std::map<Name, std::size_t> by_owner_;
};

}  // namespace basiscope
