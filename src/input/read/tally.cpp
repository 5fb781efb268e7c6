#include "read/tally.hpp"

#include <algorithm>

namespace basiscope {
namespace {

void keep_example(std::vector<Diagnostic>& examples, Diagnostic fault) {
  constexpr std::size_t most = 5;
  const auto place = std::find_if(examples.begin(), examples.end(),
                                  [&](const Diagnostic& kept) { return kept.line > fault.line; });
  if (place == examples.end() && examples.size() == most) return;
  examples.insert(place, std::move(fault));
  if (examples.size() > most) examples.pop_back();
}

}  // namespace

void Tally::reject(Diagnostic fault) {
  ++rejected[fault.cause.text()];
  keep_example(examples, std::move(fault));
}

void Tally::add(const Tally& part, std::int64_t lines_before) {
  used += part.used;
  for (const auto& [reason, count] : part.skipped) skipped[reason] += count;
  for (const auto& [reason, count] : part.rejected) rejected[reason] += count;
  for (Diagnostic fault : part.examples) {
    fault.line += lines_before;
    keep_example(examples, std::move(fault));
  }
}

std::int64_t total(const Tally::Reasons& reasons) {
  std::int64_t sum = 0;
  for (const auto& [reason, count] : reasons) sum += count;
  return sum;
}

}  // namespace basiscope
