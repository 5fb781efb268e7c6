#pragma once

#include "render/document/blocks.hpp"

namespace basiscope {

/// What a printed report holds, in order: a first page to act on, the findings, each section's figures,
/// charts and top rows, and its basis. It says what it leaves out. All its text is printable.
Document outline(const Report& report);

}  // namespace basiscope
