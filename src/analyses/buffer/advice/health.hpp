#pragma once

#include "buffer/advice/buffer_system.hpp"

namespace basiscope {

/// The buffers that ST02 shows. Adds the table `buffer_health`, and a finding for each that is unwell.
std::vector<BufferRoom> check_buffer_health(const Snapshot& data, const BufferSettings& settings,
                                            Report& report);

}  // namespace basiscope
