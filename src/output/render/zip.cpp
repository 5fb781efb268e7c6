#include "render/zip.hpp"

#include <archive.h>
#include <archive_entry.h>

#include "util/diagnostic.hpp"

namespace basiscope {

std::string zip(const std::vector<std::pair<std::string, std::string>>& files) {
  const auto check = [](bool is_good) {
    if (!is_good)
      throw Failure({.cause = say("the document cannot be packed"), .remedy = say("Choose another format.")});
  };
  // Exceptions must not pass through libarchive, which is C.
  const auto append = [](archive* /*writer*/, void* all, const void* bytes, std::size_t size) -> la_ssize_t {
    try {
      static_cast<std::string*>(all)->append(static_cast<const char*>(bytes), size);
      return static_cast<la_ssize_t>(size);
    } catch (const std::bad_alloc&) {
      return ARCHIVE_FATAL;
    }
  };
  std::string bytes;
  const std::unique_ptr<archive, decltype(&archive_write_free)> writer(archive_write_new(),
                                                                       archive_write_free);
  // Not every version of Office reads Zip64. A mistake in these steps shows in the next one.
  archive_write_set_format_zip(writer.get());
  archive_write_set_options(writer.get(), "zip:compression-level=1,zip:!zip64");
  archive_write_set_bytes_in_last_block(writer.get(), 1);
  archive_write_open(writer.get(), &bytes, nullptr, append, nullptr);
  for (const auto& [path, content] : files) {
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                              archive_entry_free);
    archive_entry_set_pathname(entry.get(), path.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | 0644U);
    check(archive_write_header(writer.get(), entry.get()) == ARCHIVE_OK);
    check(archive_write_data(writer.get(), content.data(), content.size()) == std::ssize(content));
  }
  check(archive_write_close(writer.get()) == ARCHIVE_OK);
  return bytes;
}

}  // namespace basiscope
