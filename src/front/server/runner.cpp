#include "server/runner.hpp"

#include <future>

#include "process/os_server.hpp"
#include "server/refusal.hpp"
#include "util/cancel.hpp"

namespace basiscope {
namespace {

constexpr std::chrono::milliseconds glance(20);

/// Calls a function when it ends.
template <class Undo>
class Finally {
 public:
  explicit Finally(Undo undo) : undo_(std::move(undo)) {}
  Finally(const Finally&) = delete;
  Finally& operator=(const Finally&) = delete;
  ~Finally() { undo_(); }

 private:
  Undo undo_;
};

}  // namespace

std::string Runner::answer(Call call, Workspace& workspace, const std::function<bool()>& abandoned) {
  constexpr int most_waiting = 100;
  if (!call.reads_exports() && call.command->operands != Command::Operands::none)
    return workspace.answer(std::move(call));
  const Finally leave([this] { --in_progress_; });
  if (++in_progress_ > most_waiting)
    throw Refusal(429, say("a hundred analyses are waiting already"), say("Try again when some are done."));
  const std::uint64_t cancellations = workspace.cancellations;
  std::atomic<bool> cancelled = false;
  std::future<std::string> work = std::async(std::launch::async, [&] {
    os::lower_thread_priority();
    const CancelScope scope(&cancelled);
    return answer_in_turn(std::move(call), workspace);
  });
  while (work.wait_for(glance) != std::future_status::ready) {
    if (abandoned() || workspace.cancellations != cancellations) cancelled = true;
  }
  return work.get();
}

std::string Runner::answer_in_turn(Call call, Workspace& workspace) {
  if (workspace.remembers(call)) return workspace.answer(std::move(call));
  while (!turns_.try_acquire_for(glance)) stop_if_cancelled();
  bool reading = false;
  const Finally done([&] {
    turns_.release();
    if (reading) workspace.set_progress(std::nullopt);
  });
  call.request.progress = [&](double share, const std::string& file) {
    stop_if_cancelled();
    reading = true;
    workspace.set_progress(std::pair(share, file));
  };
  return workspace.answer(std::move(call));
}

}  // namespace basiscope
