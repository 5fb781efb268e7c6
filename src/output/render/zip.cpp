#include "render/zip.hpp"

#include <archive.h>
#include <archive_entry.h>

#include "util/diagnostic.hpp"

namespace basiscope {

ZipWriter::ZipWriter(Sink sink) : sink_(std::move(sink)), writer_(archive_write_new()) {
  const auto pass_on = [](archive* /*writer*/, void* self, const void* bytes,
                          std::size_t size) -> la_ssize_t {
    auto& writer = *static_cast<ZipWriter*>(self);
    try {
      if (writer.sink_ && !writer.sink_error_) writer.sink_({static_cast<const char*>(bytes), size});
    } catch (...) {
      writer.sink_error_ = std::current_exception();
    }
    return static_cast<la_ssize_t>(size);
  };
  // Not every version of Office reads Zip64. A mistake in these steps shows in the next one.
  archive_write_set_format_zip(writer_);
  archive_write_set_options(writer_, "zip:compression-level=1,zip:!zip64");
  archive_write_set_bytes_in_last_block(writer_, 1);
  archive_write_open(writer_, this, nullptr, pass_on, nullptr);
}

ZipWriter::~ZipWriter() {
  // Freeing it writes the zip's end, which must not make half a document look whole.
  sink_ = nullptr;
  archive_write_free(writer_);
}

void ZipWriter::begin_file(const std::string& path) {
  const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                            archive_entry_free);
  archive_entry_set_pathname(entry.get(), path.c_str());
  archive_entry_set_mode(entry.get(), AE_IFREG | 0644U);
  check(archive_write_header(writer_, entry.get()) == ARCHIVE_OK);
}

void ZipWriter::write(std::string_view bytes) {
  check(archive_write_data(writer_, bytes.data(), bytes.size()) == std::ssize(bytes));
}

void ZipWriter::finish() {
  check(archive_write_close(writer_) == ARCHIVE_OK);
}

void ZipWriter::check(bool is_good) const {
  if (sink_error_) std::rethrow_exception(sink_error_);
  if (!is_good)
    throw Failure({.cause = say("the document cannot be packed"), .remedy = say("Choose another format.")});
}

std::string zip(const std::vector<std::pair<std::string, std::string>>& files) {
  std::string bytes;
  ZipWriter writer([&](std::string_view part) { bytes += part; });
  for (const auto& [path, content] : files) {
    writer.begin_file(path);
    writer.write(content);
  }
  writer.finish();
  return bytes;
}

}  // namespace basiscope
