#include "util/os.hpp"

#include <cerrno>
#include <system_error>

#include "util/os_path.hpp"
#include "util/say.hpp"

namespace basiscope::os {
namespace {

[[noreturn]] void fail_to_print() {
  if (is_broken_pipe()) throw ReaderLeft();
  throw Failure({.cause = say("standard output cannot be written ({reason})", last_error()),
                 .remedy = say("Check the free space where it goes.")});
}

/// At an interrupt, other threads may still be making and removing files in it.
void remove_folder(const std::string& path) {
  // They go by its name, so under another one it stays as it is.
  const std::filesystem::path aside = path_of(path + ".old");
  std::error_code error;
  std::filesystem::rename(path_of(path), aside, error);
  const std::filesystem::path folder = error ? path_of(path) : aside;
  // A call that was already under way can still spoil an attempt, once for each thread.
  constexpr int most_attempts = 200;
  for (int attempt = 0; attempt < most_attempts; ++attempt) {
    std::filesystem::remove_all(folder, error);
    if (!error) return;
  }
}

}  // namespace

bool wants_colour(std::FILE* stream) {
  return shows_colour(stream) && environment("NO_COLOR").value_or("").empty() &&
         environment("TERM") != "dumb";
}

void print(std::string_view text) {
  if (!write_text(stdout, text)) fail_to_print();
}

void finish_printing() {
  if (std::fflush(stdout) != 0) fail_to_print();
}

bool exists(const std::string& path) {
  std::error_code unknown;
  return std::filesystem::exists(path_of(path), unknown);
}

bool is_same_file(const std::string& a, const std::string& b) {
  std::error_code absent;
  return std::filesystem::equivalent(path_of(a), path_of(b), absent);
}

void make_folder(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directories(path_of(path), error);
  if (error)
    throw Failure({.file = path,
                   .cause = say("this folder cannot be made ({reason})", error.message()),
                   .remedy = say("Choose another place.")});
}

TemporaryFolder::TemporaryFolder()
    : made_([this] { path_ = make_private_folder(); }, [this] { remove_folder(path_); }) {}

void CloseFile::operator()(std::FILE* file) const {
  std::fclose(file);
}

std::string last_error() {
  return std::generic_category().message(errno);
}

}  // namespace basiscope::os
