#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <future>
#include <list>
#include <mutex>
#include <string>

namespace basiscope {

/// Runs calls in order on a thread of its own, so that its owner can go on reading messages.
class CallQueue {
 public:
  CallQueue();
  CallQueue(const CallQueue&) = delete;
  CallQueue& operator=(const CallQueue&) = delete;
  /// Cancels what is left, and waits for it.
  ~CallQueue();

  /// `work` runs in a `CancelScope`, even if it is cancelled before its turn. If it throws, nothing more
  /// runs.
  void add(std::string id, std::function<void()> work);

  /// Does nothing if no call with this id waits or runs.
  void cancel(const std::string& id);

  /// Waits for all calls, and throws what one of them threw.
  void finish();

 private:
  struct Entry {
    std::string id;
    std::function<void()> work;
    std::atomic<bool> cancelled = false;
  };

  void work_off();
  void close();

  std::mutex mutex_;
  std::condition_variable changed_;
  /// The first is the one that runs.
  std::list<Entry> entries_;
  bool closed_ = false;
  std::future<void> worker_;
};

}  // namespace basiscope
