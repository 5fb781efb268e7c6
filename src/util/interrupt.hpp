#pragma once

#include <functional>
#include <list>

/// What Ctrl-C, a closed window and a request to terminate do.
namespace basiscope {

/// To be called before any thread starts. An interrupt then tidies up, says so and ends the program.
void watch_for_interrupts();

/// While it lives, an interrupt runs `tidy`, on another thread.
class OnInterrupt {
 public:
  explicit OnInterrupt(std::function<void()> tidy);
  OnInterrupt(const OnInterrupt&) = delete;
  OnInterrupt& operator=(const OnInterrupt&) = delete;
  ~OnInterrupt();

 private:
  std::list<std::function<void()>>::iterator entry_;
};

/// After this, the next interrupt does nothing but end `wait_for_interrupt`.
void hold_next_interrupt();
void wait_for_interrupt();

}  // namespace basiscope
