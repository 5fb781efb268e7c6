#include "buffer/settings.hpp"

#include "util/text.hpp"

namespace basiscope {

TableAnswers BufferSettings::answers_for(std::string_view table) const {
  std::multimap<std::size_t, const TableAnswers*> by_exactness;
  for (const auto& [pattern, each] : answers) {
    if (matches_pattern(pattern, table))
      by_exactness.emplace(contains(pattern, "*") ? pattern.size() : std::string::npos, &each);
  }
  TableAnswers found;
  for (const auto& [exactness, each] : by_exactness) {
    for (const auto answer : {&TableAnswers::stale_reads_ok, &TableAnswers::quiet_changes,
                              &TableAnswers::business_critical, &TableAnswers::replacement_object}) {
      if (each->*answer) found.*answer = each->*answer;
    }
  }
  return found;
}

}  // namespace basiscope
