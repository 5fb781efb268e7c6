#pragma once

#include <cstddef>
#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "util/interrupt.hpp"

/// Files and terminals. What differs between systems is in `posix/` and `windows/`. Paths are UTF-8.
namespace basiscope::os {

std::optional<std::string> environment(const char* name);

bool shows_colour(std::FILE* stream);
/// Whether `stream` shows colour, and its user has not turned that off.
bool wants_colour(std::FILE* stream);
struct TerminalSize {
  std::size_t columns = 0;
  std::size_t lines = 0;
};
/// Zeros if `stream` is no terminal.
TerminalSize terminal_size(std::FILE* stream);

/// Whole characters of UTF-8, which a Windows console needs converted. False on failure.
bool write_text(std::FILE* stream, std::string_view text);
/// Whether that is why a write to standard output has just failed.
bool is_broken_pipe();

/// Whoever read standard output, such as `head`, has seen enough.
class ReaderLeft : public std::exception {};
/// Write to standard output, and flush it. They throw `ReaderLeft` or `Failure`.
void print(std::string_view text);
void finish_printing();

/// With "/" between its parts, as all other code expects.
std::string with_slashes(std::string_view path);
/// The same for all paths that lead to one file.
std::string real_path(const std::string& path);
bool exists(const std::string& path);
/// False if either does not exist.
bool is_same_file(const std::string& a, const std::string& b);
/// With its parents. Throws `Failure`.
void make_folder(const std::string& path);

/// Unguessable, as twice so many hexadecimal digits. Throws `Failure` if the system has no randomness.
std::string random_hex(std::size_t bytes);

/// A new temporary folder that only this user can read. Throws `Failure`.
std::string make_private_folder();

/// A private folder that is removed with all in it, also at an interrupt.
class TemporaryFolder {
 public:
  TemporaryFolder();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
  TemporaryChange made_;
};

struct CloseFile {
  void operator()(std::FILE* file) const;
};
using File = std::unique_ptr<std::FILE, CloseFile>;

enum class Access { read, create };
/// Null on failure, with the cause in `last_error()`. It creates no file that exists.
File open_file(const std::string& path, Access access);
/// Writes buffered data through to the disk.
bool sync_file(std::FILE* file);
std::string last_error();

/// Asks for large pages under a big array that is about to be filled. Only speed depends on it.
void expect_dense_use(void* memory, std::size_t size);

}  // namespace basiscope::os
