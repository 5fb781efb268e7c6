#pragma once

#include <atomic>
#include <exception>

/// Lets one thread end the long work of others.
namespace basiscope {

class Cancelled : public std::exception {};

/// While it lives, the work of this thread, and of those that it starts through `run_on_threads`, ends once
/// `flag` is set.
class CancelScope {
 public:
  explicit CancelScope(const std::atomic<bool>* flag) : outer_(current) { current = flag; }
  CancelScope(const CancelScope&) = delete;
  CancelScope& operator=(const CancelScope&) = delete;
  ~CancelScope() { current = outer_; }

  static inline thread_local const std::atomic<bool>* current = nullptr;

 private:
  const std::atomic<bool>* outer_;
};

/// Throws `Cancelled`.
inline void stop_if_cancelled() {
  if (CancelScope::current != nullptr && CancelScope::current->load(std::memory_order_relaxed))
    throw Cancelled();
}

}  // namespace basiscope
