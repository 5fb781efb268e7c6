#pragma once

#include "analysis/context.hpp"

namespace basiscope {

/// It finds nothing where its tables were not exported.
using SystemCheck = void(const Context& context, Report& report);

}  // namespace basiscope
