#pragma once

#include <optional>
#include <string>

#include "util/time.hpp"
#include "util/zone.hpp"

/// What the commands that run unattended need of the operating system.
namespace basiscope::os {

/// The present time. Without a known zone, times are taken as they stand, and so is this computer's clock.
UtcTime clock_time(const Zone& zone);

/// Asks on the terminal, without echo. Nothing if there is no terminal.
std::optional<std::string> ask_for_secret(const std::string& prompt);

/// It stays loaded. Both steps throw a `Failure` with `remedy`.
class SharedLibrary {
 public:
  SharedLibrary(const char* name, const char* remedy);
  void* symbol(const char* name) const;

 private:
  void* handle_;
  const char* remedy_;
};

}  // namespace basiscope::os
