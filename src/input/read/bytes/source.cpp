#include "read/bytes/source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "read/bytes/left_out.hpp"
#include "util/os.hpp"
#include "util/os_path.hpp"
#include "util/say.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

namespace fs = std::filesystem;

Source file_source(const std::string& path, bool named_directly) {
  return {.name = path,
          .size = static_cast<std::int64_t>(fs::file_size(os::path_of(path))),
          .open = [path] { return file_stream(path); },
          .path = path,
          .named_directly = named_directly};
}

/// A pipe can be read only once, so its content is kept.
Source pipe_source(const std::string& path) {
  const Stream stream = file_stream(path);
  std::string bytes;
  while (append_from(*stream, bytes, block_size) > 0) {
  }
  Source source = memory_source(path, std::move(bytes));
  source.named_directly = true;
  return source;
}

std::vector<Source> files_under(const std::string& folder) {
  std::vector<Source> files;
  for (auto entry = fs::recursive_directory_iterator(os::path_of(folder)); entry != end(entry); ++entry) {
    const std::string path = os::with_slashes(os::text_of(entry->path()));
    if (is_clutter(os::text_of(entry->path().filename()))) {
      entry.disable_recursion_pending();
      files.push_back(left_out_as_hidden(path));
    } else if (entry->is_regular_file()) {
      files.push_back(file_source(path, false));
    } else if (!entry->is_directory()) {
      files.push_back(left_out(path, say("it is a broken link, or no ordinary file")));
    } else if (entry->is_symlink()) {
      files.push_back(left_out(path, say("it is a link to a folder, which is read only if you name it")));
    }
  }
  std::sort(files.begin(), files.end(), [](const Source& a, const Source& b) { return a.name < b.name; });
  return files;
}

/// Windows leaves wildcards to the program. One that matches nothing stays, and is then reported as missing.
void expand_wildcards(const std::string& path, std::vector<std::string>& found) {
  const std::size_t wildcard = path.find_first_of("*?");
  if (wildcard == std::string::npos || os::exists(path)) return found.push_back(path);
  const std::size_t begin = path.rfind('/', wildcard) + 1;
  const std::size_t end = std::min(path.find('/', wildcard), path.size());
  std::set<std::string> names;
  std::error_code absent;
  for (const fs::directory_entry& entry :
       fs::directory_iterator(os::path_of(begin == 0 ? "." : path.substr(0, begin)), absent)) {
    const std::string name = os::text_of(entry.path().filename());
    if (!is_clutter(name) && matches_pattern(path.substr(begin, end - begin), name)) names.insert(name);
  }
  std::vector<std::string> matches;
  for (const std::string& name : names)
    expand_wildcards(path.substr(0, begin) + name + path.substr(end), matches);
  std::erase_if(matches, [](const std::string& match) { return !os::exists(match); });
  if (matches.empty()) matches.push_back(path);
  found.insert(found.end(), matches.begin(), matches.end());
}

std::vector<std::string> with_wildcards_expanded(const std::vector<std::string>& paths) {
  std::vector<std::string> found;
  for (const std::string& path : paths) expand_wildcards(os::with_slashes(path), found);
  return found;
}

}  // namespace

Source memory_source(std::string name, std::string bytes) {
  const auto shared = std::make_shared<const std::string>(std::move(bytes));
  return {.name = std::move(name), .size = std::ssize(*shared), .open = [shared] {
            return memory_stream(shared);
          }};
}

void rethrow_in(const std::string& file, const Failure& failure) {
  Diagnostic diagnostic = failure.diagnostic();
  if (diagnostic.file.empty()) diagnostic.file = file;
  throw Failure(std::move(diagnostic));
}

bool is_clutter(const std::string& relative_path) {
  const std::vector<std::string_view> parts = split(relative_path, '/');
  return std::any_of(parts.begin(), parts.end(), [](std::string_view part) {
    return (part.starts_with('.') && part != "." && part != "..") || part.starts_with("~$") ||
           part == "__MACOSX" || part == "Thumbs.db" || part == "desktop.ini";
  });
}

std::vector<Source> find_files(const std::vector<std::string>& paths) try {
  std::vector<Source> sources;
  std::set<std::string> seen;
  const auto add = [&](Source file) {
    if (file.path.empty() || seen.insert(os::real_path(file.path)).second) sources.push_back(std::move(file));
  };
  for (const std::string& path : with_wildcards_expanded(paths)) {
    if (fs::is_directory(os::path_of(path))) {
      for (Source& file : files_under(path)) add(std::move(file));
    } else if (fs::is_regular_file(os::path_of(path))) {
      add(file_source(path, true));
    } else if (fs::is_fifo(os::path_of(path))) {
      sources.push_back(pipe_source(path));
    } else {
      throw Failure(
          {.file = path, .cause = say("there is no such file or folder"), .remedy = say("Check the path.")});
    }
  }
  return sources;
} catch (const fs::filesystem_error& error) {
  throw Failure({.file = error.path1().empty() ? join(paths, ", ") : os::text_of(error.path1()),
                 .cause = say("cannot be read ({reason})", error.code().message()),
                 .remedy = say("Check the path and its permissions.")});
}

std::string files_version(const std::vector<Source>& files) {
  std::string stamps;
  for (const Source& file : files) {
    std::error_code absent;
    stamps += fmt::format(
        "{} {} {} ", file.name, std::filesystem::file_size(os::path_of(file.path), absent),
        static_cast<std::int64_t>(
            std::filesystem::last_write_time(os::path_of(file.path), absent).time_since_epoch().count()));
  }
  return std::to_string(std::hash<std::string>()(stamps));
}

}  // namespace basiscope
