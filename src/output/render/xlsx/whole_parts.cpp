#include "render/xlsx/whole_parts.hpp"

#include <archive.h>

#include <array>
#include <memory>
#include <string_view>

#include "util/os.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// Reads the current member to its end.
bool closes_its_root(archive* reader) {
  constexpr std::size_t enough = 256;
  std::array<char, 1 << 16> block{};
  std::string head;
  std::string tail;
  la_ssize_t size = 0;
  while ((size = archive_read_data(reader, block.data(), block.size())) > 0) {
    const std::string_view read(block.data(), static_cast<std::size_t>(size));
    head += read.substr(0, enough - head.size());
    tail.erase(0, tail.size() - std::min(tail.size(), enough)).append(read);
  }
  // The first tag is the XML declaration.
  const std::size_t root = head.find('<', 1);
  if (size < 0 || root == std::string::npos) return false;
  return trim(tail).ends_with("</" + head.substr(root + 1, head.find_first_of(" >", root) - root - 1) + '>');
}

}  // namespace

bool has_whole_parts(const std::string& path) {
  const os::File file = os::open_file(path, os::Access::read);
  const std::unique_ptr<archive, decltype(&archive_read_free)> reader(archive_read_new(), archive_read_free);
  archive_read_support_format_zip_streamable(reader.get());
  if (!file || archive_read_open_FILE(reader.get(), file.get()) != ARCHIVE_OK) return false;
  archive_entry* entry = nullptr;
  int status = ARCHIVE_OK;
  while ((status = archive_read_next_header(reader.get(), &entry)) == ARCHIVE_OK) {
    if (!closes_its_root(reader.get())) return false;
  }
  return status == ARCHIVE_EOF;
}

}  // namespace basiscope
