#pragma once

#include "util/say.hpp"

namespace basiscope {

/// Who usually fixes the IDocs of a status, and what then processes them again.
struct IdocRemedy {
  Message owner;
  /// Empty if none is known.
  std::string_view program;
  /// What to look at first, as a sentence.
  Phrase advice;
};

/// `message_id` is class and number, as "V1 391". For status 51, the class suggests the application.
IdocRemedy remedy_for(std::uint32_t status, std::string_view message_id);

}  // namespace basiscope
