#pragma once

#include <atomic>
#include <list>
#include <mutex>
#include <optional>

#include "session/session.hpp"
#include "util/os.hpp"
#include "util/units.hpp"

namespace basiscope {

/// A session that clients reach by its id. Any thread may use it.
class Workspace : public Session {
 public:
  using Session::Session;

  /// While its files are being read: the share that is done, and the file at hand.
  using Progress = std::optional<std::pair<double, std::string>>;
  Progress progress() const;
  void set_progress(Progress progress);

  /// Work on it ends when this has changed since the work began.
  std::atomic<std::uint64_t> cancellations = 0;

 private:
  mutable std::mutex progress_mutex_;
  Progress progress_;
};

/// All workspaces, and the private folder with their uploads. Any thread may use it.
class Workspaces {
 public:
  explicit Workspaces(Bytes upload_limit) : limit_(upload_limit) {}

  /// Beyond a hundred, the one that was used longest ago goes.
  std::shared_ptr<Workspace> create();

  /// Throws `Refusal` if there is none.
  std::shared_ptr<Workspace> find(const std::string& id);
  void remove(const std::string& id);

  /// Hands each piece of an upload to the function that it is given. False if the upload broke off.
  using Receive = std::function<bool(const std::function<void(std::string_view)>&)>;

  /// Streams `size` bytes to a file that lasts as long as the result does. `name` is only what it is called.
  /// Throws `Refusal`, and then leaves nothing behind.
  Source store(const std::string& name, std::int64_t size, const Receive& receive);

  Bytes upload_limit() const { return limit_; }

 private:
  class Upload;

  Bytes limit_;
  os::TemporaryFolder folder_;
  std::atomic<std::int64_t> stored_ = 0;
  std::atomic<std::uint64_t> uploads_ = 0;
  std::shared_ptr<Cache> cache_ = std::make_shared<Cache>();
  std::mutex mutex_;
  /// The latest used first.
  std::list<std::shared_ptr<Workspace>> all_;
};

}  // namespace basiscope
