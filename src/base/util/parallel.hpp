#pragma once

#include <cstddef>
#include <functional>

namespace basiscope {

/// The number of cores, within the range in which more threads help.
unsigned default_threads();

/// Runs `work` once on each of `threads` threads, the caller's among them, and rethrows the first exception.
void run_on_threads(unsigned threads, const std::function<void()>& work);

/// Calls `work(i)` for every i below `count`, in no particular order.
void parallel_for(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work);

}  // namespace basiscope
