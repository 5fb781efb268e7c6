#pragma once

#include "commands/command.hpp"

namespace basiscope {

/// The monitoring plug-in.
Outcome run_check(const Request& request);

/// Any failure of the check itself, which is the state UNKNOWN.
class FailedCheck {
 public:
  FailedCheck(Arguments arguments, std::string why)
      : arguments_(std::move(arguments)), why_(std::move(why)) {}

  /// Picks what decides the output from a command line, which may itself be what is wrong.
  static Arguments arguments_in(const std::vector<std::string>& words);

  /// What to print, in the format that was asked for.
  std::string text() const;
  int exit_code() const;

  /// Keeps the figures of an earlier run from outliving this one. Does nothing if it cannot write.
  void replace_prometheus_file() const;

 private:
  Arguments arguments_;
  std::string why_;
};

}  // namespace basiscope
