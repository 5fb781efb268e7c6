#pragma once

#include "util/time.hpp"

namespace basiscope {

struct Interval {
  UtcTime from;
  UtcTime to;
};

}  // namespace basiscope
