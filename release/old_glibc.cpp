// Debian 12's libstdc++ refers to two things that glibc 2.31 lacks.
#include <unistd.h>

#include <cstdint>
#include <cstdlib>

extern "C" {

/// Zero says that there may be several threads, which is always safe.
char __libc_single_threaded = 0;  // NOLINT(bugprone-reserved-identifier, readability-identifier-naming)

std::uint32_t arc4random() noexcept {
  std::uint32_t random = 0;
  if (getentropy(&random, sizeof(random)) != 0) std::abort();
  return random;
}
}
