#include "util/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

#include "util/cancel.hpp"

namespace basiscope {

unsigned default_threads() {
  return std::clamp(std::thread::hardware_concurrency(), 1U, 16U);
}

void run_on_threads(unsigned threads, const std::function<void()>& work) {
  std::mutex mutex;
  std::exception_ptr first;
  const auto guarded = [&, flag = CancelScope::current] {
    try {
      const CancelScope scope(flag);
      work();
    } catch (...) {
      const std::lock_guard lock(mutex);
      if (!first) first = std::current_exception();
    }
  };
  {
    // Each waits for its thread when it ends.
    std::vector<std::future<void>> helpers;
    for (unsigned i = 1; i < threads; ++i) helpers.push_back(std::async(std::launch::async, guarded));
    guarded();
  }
  if (first) std::rethrow_exception(first);
}

void parallel_for(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work) {
  const std::size_t step = std::max<std::size_t>(1, count / 1024);
  std::atomic<std::size_t> next = 0;
  run_on_threads(static_cast<unsigned>(std::min<std::size_t>(threads, count)), [&] {
    for (std::size_t begin = next.fetch_add(step); begin < count; begin = next.fetch_add(step)) {
      stop_if_cancelled();
      for (std::size_t i = begin; i < std::min(count, begin + step); ++i) work(i);
    }
  });
}

}  // namespace basiscope
