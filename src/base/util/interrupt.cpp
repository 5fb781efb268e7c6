#include "util/interrupt.hpp"

#include <condition_variable>
#include <cstdlib>
#include <mutex>

#include "util/message.hpp"
#include "util/os.hpp"

namespace basiscope {
namespace {

struct Interrupts {
  std::mutex mutex;
  std::list<std::function<void()>> undoing;
  bool held = false;
  std::condition_variable released;
};

/// Never destroyed, since an interrupt may come while the program exits.
Interrupts& interrupts() {
  static Interrupts& all = *new Interrupts;
  return all;
}

}  // namespace

bool handle_interrupt() {
  Interrupts& all = interrupts();
  std::unique_lock lock(all.mutex);
  if (all.held) {
    all.held = false;
    all.released.notify_all();
    return false;
  }
  for (const auto& undo : all.undoing) undo();
  os::write_text(stderr, '\n' + say("error: interrupted. No file is left half written.").text() + '\n');
  lock.release();
  return true;
}

TemporaryChange::TemporaryChange(const std::function<void()>& make, std::function<void()> undo) {
  Interrupts& all = interrupts();
  const std::lock_guard lock(all.mutex);
  make();
  entry_ = all.undoing.insert(all.undoing.begin(), std::move(undo));
}

TemporaryChange::~TemporaryChange() {
  const std::lock_guard lock(interrupts().mutex);
  (*entry_)();
  interrupts().undoing.erase(entry_);
}

void undo_and_exit(int code) {
  const std::lock_guard lock(interrupts().mutex);
  for (const auto& undo : interrupts().undoing) undo();
  std::_Exit(code);
}

void hold_next_interrupt() {
  const std::lock_guard lock(interrupts().mutex);
  interrupts().held = true;
}

void wait_for_interrupt() {
  std::unique_lock lock(interrupts().mutex);
  interrupts().released.wait(lock, [] { return !interrupts().held; });
}

}  // namespace basiscope
