#pragma once

#include "util/diagnostic.hpp"

namespace basiscope {

/// A failure with its own HTTP status.
class Refusal : public Failure {
 public:
  Refusal(int code, Message cause, Message remedy)
      : Failure({.cause = std::move(cause), .remedy = std::move(remedy)}), status(code) {}

  int status;
};

}  // namespace basiscope
