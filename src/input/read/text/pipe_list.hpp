#pragma once

#include "read/text/layout.hpp"

namespace basiscope {

/// SAP's "unconverted" list, with its cells padded between pipes.
std::optional<LayoutGuess> guess_pipe_list(std::string_view head, const ReadOptions& options);

}  // namespace basiscope
