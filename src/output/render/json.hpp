#pragma once

#include "render/sink.hpp"
#include "report/listing.hpp"

namespace basiscope {

/// Each ends with a line feed. docs/output.md describes the keys.
void write_json(const Report& report, Audience audience, const Sink& sink);
void write_json(const Listing& listing, const Sink& sink);

}  // namespace basiscope
