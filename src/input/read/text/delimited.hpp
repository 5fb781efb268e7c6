#pragma once

#include "read/text/layout.hpp"

namespace basiscope {

/// CSV with any separator, SAP's text with tabs, and the output of hdbsql and sapcontrol.
std::optional<LayoutGuess> guess_delimited(std::string_view head, const ReadOptions& options);

}  // namespace basiscope
