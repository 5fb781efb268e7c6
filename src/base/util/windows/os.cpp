#include "util/os.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <io.h>

#include <algorithm>
#include <cerrno>
#include <ctime>
#include <vector>

#include "util/os_clock.hpp"
#include "util/say.hpp"
#include "util/windows/wide.hpp"

// It needs windows.h before it.
#include <bcrypt.h>

namespace basiscope::os {
namespace {

constexpr DWORD shared_with_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

HANDLE handle_of(std::FILE* stream) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));  // NOLINT(performance-no-int-to-ptr)
}

int errno_of(DWORD error) {
  switch (error) {
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT: return EACCES;
    case ERROR_SHARING_VIOLATION: return EBUSY;
    case ERROR_FILE_EXISTS: return EEXIST;
    case ERROR_DISK_FULL: return ENOSPC;
    case ERROR_INVALID_NAME: return EINVAL;
    default: return ENOENT;
  }
}

}  // namespace

std::optional<std::string> environment(const char* name) {
  const std::wstring wide = to_wide(name);
  if (GetEnvironmentVariableW(wide.c_str(), nullptr, 0) == 0) return std::nullopt;
  return text_from(
      [&](wchar_t* value, DWORD size) { return GetEnvironmentVariableW(wide.c_str(), value, size); });
}

bool shows_colour(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != 0 &&
         SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

TerminalSize terminal_size(std::FILE* stream) {
  CONSOLE_SCREEN_BUFFER_INFO info{};
  if (GetConsoleScreenBufferInfo(handle_of(stream), &info) == 0) return {};
  // A line that reaches the last column would wrap.
  return {static_cast<std::size_t>(info.srWindow.Right - info.srWindow.Left),
          static_cast<std::size_t>(info.srWindow.Bottom - info.srWindow.Top + 1)};
}

bool write_text(std::FILE* stream, std::string_view text) {
  if (text.empty()) return true;
  DWORD ignored = 0;
  if (GetConsoleMode(handle_of(stream), &ignored) == 0)
    return std::fwrite(text.data(), 1, text.size(), stream) == text.size();
  const std::wstring wide = to_wide(text);
  return WriteConsoleW(handle_of(stream), wide.data(), static_cast<DWORD>(wide.size()), &ignored, nullptr) !=
         0;
}

bool is_broken_pipe() {
  return GetFileType(handle_of(stdout)) == FILE_TYPE_PIPE;
}

std::string with_slashes(std::string_view path) {
  std::string changed(path);
  std::replace(changed.begin(), changed.end(), '\\', '/');
  return changed;
}

std::string real_path(const std::string& path) {
  HANDLE file = CreateFileW(to_wide(path).c_str(), 0, shared_with_all, nullptr, OPEN_EXISTING, 0, nullptr);
  if (file == INVALID_HANDLE_VALUE) return path;
  const std::string real =
      text_from([&](wchar_t* name, DWORD size) { return GetFinalPathNameByHandleW(file, name, size, 0); });
  CloseHandle(file);
  return real.empty() ? path : real;
}

/// It inherits the rights of the user's own temporary folder.
std::string make_private_folder() {
  std::string path =
      with_slashes(text_from([](wchar_t* name, DWORD size) { return GetTempPathW(size, name); })) +
      "basiscope-" + random_hex(8);
  if (CreateDirectoryW(to_wide(path).c_str(), nullptr) != 0) return path;
  errno = errno_of(GetLastError());
  throw Failure({.file = path,
                 .cause = say("a temporary folder cannot be made ({reason})", last_error()),
                 .remedy = say("Set TMP to a folder that you can write to.")});
}

/// Unlike `fopen`, this reads what Excel has open, and lets an interrupt remove what is being written.
File open_file(const std::string& path, Access access) {
  const bool reads = access == Access::read;
  HANDLE file = CreateFileW(to_wide(path).c_str(), reads ? GENERIC_READ : GENERIC_WRITE, shared_with_all,
                            nullptr, reads ? OPEN_EXISTING : CREATE_NEW, FILE_FLAG_SEQUENTIAL_SCAN, nullptr);
  if (file == INVALID_HANDLE_VALUE) {
    errno = errno_of(GetLastError());
    return nullptr;
  }
  return File(
      _fdopen(_open_osfhandle(reinterpret_cast<std::intptr_t>(file), _O_BINARY), reads ? "rb" : "wb"));
}

bool sync_file(std::FILE* file) {
  return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

/// Large pages need a privilege here.
void expect_dense_use(void* /*memory*/, std::size_t /*size*/) {}

std::string random_hex(std::size_t bytes) {
  std::vector<unsigned char> random(bytes);
  if (BCryptGenRandom(nullptr, random.data(), static_cast<ULONG>(bytes), BCRYPT_USE_SYSTEM_PREFERRED_RNG) !=
      0)
    throw Failure({.cause = say("the system gives no random numbers")});
  std::string digits;
  for (const unsigned char byte : random) digits += fmt::format("{:02x}", byte);
  return digits;
}

UtcTime clock_time(const Zone& zone) {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_s(&local, &now);
  return UtcTime(zone.known() ? now : _mkgmtime(&local));
}

}  // namespace basiscope::os
