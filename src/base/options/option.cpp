#include "options/option.hpp"

namespace basiscope {

Message Option::message() const {
  return as_setting("--" + std::string(name), say("the setting “{label}”", label));
}

}  // namespace basiscope
