#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "util/value.hpp"

/// Keeps messages unworded in a file, so that they can be read in any language later. The text has the
/// numbers of `Unit` and `Message::Kind`, so new ones go to the ends of those lists.
namespace basiscope {

std::string packed(const std::vector<Message>& messages);

/// Empty if `text` is not what `packed` gives.
std::vector<Message> unpacked(std::string_view text);

}  // namespace basiscope
