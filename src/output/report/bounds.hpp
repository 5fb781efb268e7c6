#pragma once

#include "report/report.hpp"

namespace basiscope {

/// `value`, read as "at most" if `is_bound`. Nothing and 0 are exact in any case.
inline Value at_most(bool is_bound, Value value) {
  value.is_bound = is_bound && value.number().value_or(0) > 0;
  return value;
}

}  // namespace basiscope
