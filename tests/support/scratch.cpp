#include "support/scratch.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

namespace basiscope::test {
namespace {

std::string packed(const Files& files, const char* format, const char* filter) {
  std::string bytes(std::size_t{4} << 20U, '\0');
  std::size_t used = 0;
  archive* const writer = archive_write_new();
  archive_write_set_format_by_name(writer, format);
  if (filter != nullptr) archive_write_add_filter_by_name(writer, filter);
  archive_write_open_memory(writer, bytes.data(), bytes.size(), &used);
  for (const auto& [name, content] : files) {
    archive_entry* const entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_size(entry, std::ssize(content));
    archive_write_header(writer, entry);
    archive_write_data(writer, content.data(), content.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return bytes.substr(0, used);
}

}  // namespace

Scratch::Scratch(const Files& files) {
  std::filesystem::create_directory(folder_);
  for (const auto& [name, content] : files) write(name, content);
}

void Scratch::write(const std::string& name, const std::string& content) const {
  std::filesystem::create_directories((folder_ / name).parent_path());
  std::ofstream(path(name), std::ios::binary) << content;
}

std::string Scratch::read(const std::string& name) const {
  return read_file(path(name));
}

Texts Scratch::names() const {
  Texts found;
  for (const auto& entry : std::filesystem::directory_iterator(folder_))
    found.push_back(entry.path().filename().string());
  std::sort(found.begin(), found.end());
  return found;
}

Exit Scratch::run(const std::string& command) const {
  const std::string line = fmt::format(
      "cd '{}' && PATH='{}':$PATH && export XDG_CONFIG_HOME=\"$PWD/../home\" && ({}) >../out 2>../err",
      folder_.string(), std::filesystem::path(BASISCOPE_PROGRAM).parent_path().string(), command);
  const int status = std::system(line.c_str());
  return {WEXITSTATUS(status), read("../out"), read("../err")};
}

std::string read_file(const std::string& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

std::string zipped(const Files& files) {
  return packed(files, "zip", nullptr);
}

std::string compressed(const std::string& content, const char* method) {
  return packed({{"data", content}}, "raw", method);
}

}  // namespace basiscope::test
