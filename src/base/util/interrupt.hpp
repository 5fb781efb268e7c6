#pragma once

#include <functional>
#include <list>

/// What Ctrl-C, a closed window and a request to terminate do.
namespace basiscope {

/// Returns whether the program must end. It has then tidied up and said so, and lets nothing new begin.
bool handle_interrupt();

/// A change outside the process, such as a temporary file, that is undone when this ends or at an interrupt.
/// An interrupt waits while `make` or `undo` runs, and after it no `make` begins, so nothing is left behind.
class TemporaryChange {
 public:
  /// If `make` throws, there is nothing to undo. `undo` may run on another thread, and must not throw.
  /// Neither may use another `TemporaryChange`.
  TemporaryChange(const std::function<void()>& make, std::function<void()> undo);
  TemporaryChange(const TemporaryChange&) = delete;
  TemporaryChange& operator=(const TemporaryChange&) = delete;
  ~TemporaryChange();

 private:
  std::list<std::function<void()>>::iterator entry_;
};

/// Undoes every temporary change and ends the program, without waiting for its other threads.
[[noreturn]] void undo_and_exit(int code);

/// After this, the next interrupt does nothing but end `wait_for_interrupt`.
void hold_next_interrupt();
void wait_for_interrupt();

}  // namespace basiscope
