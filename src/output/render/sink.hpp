#pragma once

#include <functional>
#include <string_view>

namespace basiscope {

/// Takes a document piece by piece. Throws `Failure` if it cannot.
using Sink = std::function<void(std::string_view)>;

}  // namespace basiscope
