#include "mcp/call_queue.hpp"

#include "util/cancel.hpp"

namespace basiscope {

CallQueue::CallQueue() : worker_(std::async(std::launch::async, [this] { work_off(); })) {}

CallQueue::~CallQueue() {
  close();
  const std::lock_guard lock(mutex_);
  for (Entry& entry : entries_) entry.cancelled = true;
}

void CallQueue::add(std::string id, std::function<void()> work) {
  const std::lock_guard lock(mutex_);
  Entry& entry = entries_.emplace_back();
  entry.id = std::move(id);
  entry.work = std::move(work);
  changed_.notify_one();
}

void CallQueue::cancel(const std::string& id) {
  const std::lock_guard lock(mutex_);
  for (Entry& entry : entries_) {
    if (entry.id == id) entry.cancelled = true;
  }
}

void CallQueue::finish() {
  close();
  worker_.get();
}

void CallQueue::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  changed_.notify_one();
}

void CallQueue::work_off() {
  for (std::unique_lock lock(mutex_);; entries_.pop_front()) {
    changed_.wait(lock, [this] { return closed_ || !entries_.empty(); });
    if (entries_.empty()) return;
    const Entry& entry = entries_.front();
    lock.unlock();
    const CancelScope scope(&entry.cancelled);
    entry.work();
    lock.lock();
  }
}

}  // namespace basiscope
