#include "util/os_process.hpp"

#include <dlfcn.h>
#include <termios.h>
#include <unistd.h>

#include <ctime>
#include <iostream>

#include "util/diagnostic.hpp"

namespace basiscope::os {

UtcTime clock_time(const Zone& zone) {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  return UtcTime(now + (zone.known() ? 0 : local.tm_gmtoff));
}

std::optional<std::string> ask_for_secret(const std::string& prompt) {
  termios usual{};
  if (tcgetattr(STDIN_FILENO, &usual) != 0) return std::nullopt;
  termios silent = usual;
  silent.c_lflag = (silent.c_lflag & ~static_cast<tcflag_t>(ECHO)) | ECHONL;
  tcsetattr(STDIN_FILENO, TCSAFLUSH, &silent);
  std::cerr << prompt << std::flush;
  std::string secret;
  std::getline(std::cin, secret);
  tcsetattr(STDIN_FILENO, TCSANOW, &usual);
  return secret;
}

SharedLibrary::SharedLibrary(const char* name, const char* remedy)
    : handle_(dlopen(name, RTLD_NOW)), remedy_(remedy) {
  if (handle_ == nullptr)
    throw Failure({.file = name, .cause = "this library cannot be loaded", .remedy = remedy});
}

void* SharedLibrary::symbol(const char* name) const {
  void* const found = dlsym(handle_, name);
  if (found == nullptr)
    throw Failure({.value = name, .cause = "the library lacks this function", .remedy = remedy_});
  return found;
}

}  // namespace basiscope::os
