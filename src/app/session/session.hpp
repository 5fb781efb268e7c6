#pragma once

#include "session/cache.hpp"
#include "session/catalog.hpp"

namespace basiscope {

/// A set of files, and the commands on them. It is synchronous and knows no transport. Any thread may use it.
class Session {
 public:
  struct State {
    std::vector<Source> files;
    /// It differs for each change of the files, and between sessions.
    std::string version;
    bool is_sample = false;
  };

  /// Sessions that share a cache share its limits.
  explicit Session(std::shared_ptr<Cache> cache = std::make_shared<Cache>());
  ~Session();

  static Json catalog();

  State state() const;

  std::size_t file_count() const;

  /// The state for the web app: its version, and each file's name and size.
  Json description() const;

  /// The configs among the files, also within archives: each one's name, its text, and the file that has it.
  Json configs() const;

  /// In the order of names. A file of that name is replaced.
  void add(Source file);

  /// Reports then say that they are of the sample, until another file is added.
  void add_sample();

  /// False if there is none of that name.
  bool remove(const std::string& name);

  /// For files on a disk, in place of all others. What has been read stays valid while they stay the same.
  void set_files(std::vector<Source> files);

  /// On these files, and on those within the call. Throws `UsageError`, `Failure` or `Cancelled`. A listing
  /// needs the call until its rows are written.
  Outcome run(Call& call) const { return run_on(state(), call); }

  /// The same in the call's format, and from the cache if `remembers` says so.
  std::string answer(Call call) const;
  bool remembers(const Call& call) const { return cache_->recall(state().version + call.key) != nullptr; }

  const std::string id;

 private:
  Outcome run_on(const State& state, Call& call) const;
  void note_change();

  std::shared_ptr<Cache> cache_;
  mutable std::mutex mutex_;
  std::vector<Source> files_;
  std::uint64_t revision_ = 0;
  bool is_sample_ = false;
};

}  // namespace basiscope
