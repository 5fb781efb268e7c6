#include "facts/spool_numbers.hpp"

#include <algorithm>

namespace basiscope {

SpoolNumbers spool_numbers(const Snapshot& data) {
  constexpr std::int64_t default_first = 100;
  constexpr std::int64_t default_last = 32'000;
  std::int64_t used = 0;
  for (const SpoolRequest& request : data.spool) used += request.weight;
  if (const std::optional<std::int64_t> stated = data.spool_numbers())
    return {.used = used, .size = *stated, .measured = true};
  const std::int64_t highest = data.spool.empty() ? 0 : data.spool.back().number;
  const std::int64_t size = std::max(used, std::max(highest, default_last) - default_first + 1);
  return {.used = used, .size = size, .at_least = size > default_last - default_first + 1};
}

}  // namespace basiscope
