#include "util/os.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <vector>

#include "util/os_clock.hpp"
#include "util/say.hpp"

namespace basiscope::os {

std::optional<std::string> environment(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
}

bool shows_colour(std::FILE* stream) {
  return isatty(fileno(stream)) == 1;
}

TerminalSize terminal_size(std::FILE* stream) {
  winsize size{};
  return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 ? TerminalSize{size.ws_col, size.ws_row}
                                                       : TerminalSize();
}

bool write_text(std::FILE* stream, std::string_view text) {
  return text.empty() || std::fwrite(text.data(), 1, text.size(), stream) == text.size();
}

bool is_broken_pipe() {
  return errno == EPIPE;
}

std::string with_slashes(std::string_view path) {
  return std::string(path);
}

std::string real_path(const std::string& path) {
  std::error_code error;
  const std::filesystem::path real = std::filesystem::canonical(path, error);
  return error ? path : real.string();
}

std::string make_private_folder() {
  const std::string parent = environment("TMPDIR").value_or("");
  const std::string pattern = (parent.empty() ? "/tmp" : parent) + "/basiscope-XXXXXX";
  if (std::string path = pattern; mkdtemp(path.data()) != nullptr) return path;
  throw Failure({.file = pattern,
                 .cause = say("a temporary folder cannot be made ({reason})", last_error()),
                 .remedy = say("Set TMPDIR to a folder that you can write to.")});
}

File open_file(const std::string& path, Access access) {
  return File(std::fopen(path.c_str(), access == Access::read ? "rb" : "wbx"));
}

bool sync_file(std::FILE* file) {
  return std::fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL);
}

void expect_dense_use(void* memory, std::size_t size) {
  constexpr std::size_t large_page = std::size_t{2} << 20U;
  if (std::align(large_page, large_page, memory, size) != nullptr) {
    madvise(memory, size / large_page * large_page, MADV_HUGEPAGE);
  }
}

std::string random_hex(std::size_t bytes) {
  std::vector<unsigned char> random(bytes);
  if (getentropy(random.data(), bytes) != 0)
    throw Failure({.cause = say("the system gives no random numbers ({reason})", last_error())});
  std::string digits;
  for (const unsigned char byte : random) digits += fmt::format("{:02x}", byte);
  return digits;
}

UtcTime clock_time(const Zone& zone) {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  return UtcTime(now + (zone.known() ? 0 : local.tm_gmtoff));
}

}  // namespace basiscope::os
