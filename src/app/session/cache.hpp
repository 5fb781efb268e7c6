#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "commands/command.hpp"

namespace basiscope {

/// The last few sets of exports that were read, and the last few reports, so that paging and downloads need
/// no new analysis. Any thread may use it.
class Cache {
 public:
  /// As `read_exports`. `version` must change whenever the content of the files does. Of those who ask for
  /// the same at once, one reads.
  std::shared_ptr<const Snapshot> load(const std::string& version, const std::vector<Source>& files,
                                       const ImportOptions& options);

  /// `key` is a version of the files, followed by the key of a call. Null if there is none.
  std::shared_ptr<const Outcome> recall(const std::string& key);
  void keep(const std::string& key, std::shared_ptr<const Outcome> outcome);

  /// Drops what belongs to the versions that start so.
  void forget(std::string_view start);

 private:
  struct Exports {
    std::timed_mutex loading;
    std::shared_ptr<const Snapshot> snapshot;
  };

  /// By key, the latest used first.
  template <class T>
  using Recent = std::list<std::pair<std::string, std::shared_ptr<T>>>;

  std::mutex mutex_;
  Recent<Exports> exports_;
  Recent<const Outcome> outcomes_;
};

}  // namespace basiscope
