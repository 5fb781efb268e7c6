#pragma once

#include <cstdint>

#include "util/message.hpp"

namespace basiscope {

struct IdocStatusInfo {
  enum class Class { unknown, pending, in_transit, success, error, closed };
  std::uint32_t code = 0;
  Class kind = Class::unknown;
  Phrase meaning = say("Not a known status");
  /// Where STACUST does not say. This default is unconfirmed, and errs on the side of keeping.
  bool archivable = false;
};

/// For any code from 0 to 99.
const IdocStatusInfo& idoc_status(std::uint32_t code);

/// Codes from 50 are those of inbound IDocs.
constexpr bool is_inbound_status(std::uint32_t code) {
  return code >= 50;
}

}  // namespace basiscope
