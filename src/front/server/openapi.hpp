#pragma once

#include "session/call.hpp"

namespace basiscope {

/// The OpenAPI description of the server.
Json openapi_document();

}  // namespace basiscope
