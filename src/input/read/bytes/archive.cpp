#include "read/bytes/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <exception>

#include "read/limits.hpp"
#include "util/os_path.hpp"
#include "util/say.hpp"
#include "util/text.hpp"
#include "util/utf8.hpp"

namespace basiscope {
namespace {

/// `detail` ends in the method, as "(9: deflation-64-bit)".
[[noreturn]] void refuse_method(std::string_view detail) {
  const std::string_view method = detail.substr(std::min(detail.rfind('('), detail.size()));
  throw Failure(
      {.cause = contains(method, "deflation-64")
                    ? Message(say("it is packed with Deflate64, which Windows uses for files above 2 GB, and "
                                  "basiscope cannot unpack that"))
                    : say("it is packed with another method than Deflate {method}, and basiscope cannot "
                          "unpack that",
                          method),
       .remedy = say("Unpack the zip and give the folder, or pack it again as gzip or as a zip with "
                     "plain Deflate.")});
}

/// One pass through an archive. As a stream it gives the current member.
class ArchiveReader final : public ByteStream {
 public:
  enum class Content { members, zstd };

  /// Opening by path lets libarchive use a zip's directory in place of unpacking every member.
  explicit ArchiveReader(const Source& source) {
    if (source.path.empty()) {
      open(source.open(), Content::members);
    } else {
      enable(Content::members);
      check(open_by_name(os::path_of(source.path).c_str()));
    }
  }
  ArchiveReader(Stream input, Content content) { open(std::move(input), content); }

  /// Moves to the next member. Null at the end.
  archive_entry* next() {
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(handle_.get(), &entry);
    if (status == ARCHIVE_EOF) return nullptr;
    if (status != ARCHIVE_WARN) check(status);
    size_ = archive_entry_size(entry);
    encrypted_ = archive_entry_is_encrypted(entry) != 0;
    return entry;
  }

  std::size_t read(char* buffer, std::size_t size) override {
    if (encrypted_) {
      throw Failure(
          {.cause = say("the archive is protected by a password"), .remedy = say("Unpack it first.")});
    }
    const la_ssize_t count = archive_read_data(handle_.get(), buffer, size);
    check(count);
    position_ += count;
    return static_cast<std::size_t>(count);
  }

  double progress() const override {
    return size_ > 0 || !input_ ? ratio(position_, size_) : input_->progress();
  }

 private:
  int open_by_name(const char* path) { return archive_read_open_filename(handle_.get(), path, block_size); }
  int open_by_name(const wchar_t* path) {
    return archive_read_open_filename_w(handle_.get(), path, block_size);
  }

  void enable(Content content) {
    if (content == Content::zstd) {
      archive_read_support_filter_zstd(handle_.get());
      archive_read_support_format_raw(handle_.get());
      archive_read_support_format_empty(handle_.get());
    } else {
      archive_read_support_format_zip(handle_.get());
      archive_read_support_format_tar(handle_.get());
    }
  }

  void open(Stream input, Content content) {
    input_ = std::move(input);
    enable(content);
    check(archive_read_open(handle_.get(), this, nullptr, supply, nullptr));
  }

  static la_ssize_t supply(archive* /*handle*/, void* self, const void** data) {
    auto& reader = *static_cast<ArchiveReader*>(self);
    try {
      reader.block_.clear();
      append_from(*reader.input_, reader.block_, block_size);
    } catch (...) {
      reader.input_error_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
    *data = reader.block_.data();
    return static_cast<la_ssize_t>(reader.block_.size());
  }

  void check(la_ssize_t status) const {
    if (input_error_) std::rethrow_exception(input_error_);
    if (status >= ARCHIVE_OK) return;
    const char* detail = archive_error_string(handle_.get());
    // libarchive has no status of its own for a method that it lacks.
    if (detail != nullptr && contains(detail, "Unsupported ZIP compression method")) refuse_method(detail);
    throw Failure({.cause = say("the packed data is damaged or cut short ({detail})",
                                detail != nullptr ? verbatim(detail) : say("it ends too early")),
                   .remedy = say("Copy or export the file again.")});
  }

  Stream input_;
  std::string block_;
  std::exception_ptr input_error_;
  std::int64_t size_ = 0;
  std::int64_t position_ = 0;
  bool encrypted_ = false;
  std::unique_ptr<archive, int (*)(archive*)> handle_{archive_read_new(), archive_read_free};
};

/// A zip need not say that its names are UTF-8. On Windows, libarchive has only the wide form of some that
/// are.
std::string member_name(archive_entry* entry, std::size_t index) {
  const char* plain = archive_entry_pathname(entry);
  if (plain != nullptr && is_utf8(plain)) return plain;
  if (const wchar_t* wide = archive_entry_pathname_w(entry)) return os::text_of(wide);
  return plain != nullptr ? plain : fmt::format("member {}", index + 1);
}

Stream open_member(const Source& archive, std::size_t index) {
  auto reader = std::make_unique<ArchiveReader>(archive);
  for (std::size_t i = 0; i <= index; ++i) {
    if (reader->next() == nullptr) {
      throw Failure(
          {.cause = say("the archive changed while it was being read"), .remedy = say("Run again.")});
    }
  }
  return reader;
}

}  // namespace

std::vector<Source> archive_members(const Source& archive, std::size_t most) {
  std::vector<Source> members;
  ArchiveReader reader(archive);
  std::size_t index = 0;
  for (archive_entry* entry = reader.next(); entry != nullptr; entry = reader.next(), ++index) {
    if (archive_entry_filetype(entry) != AE_IFREG) continue;
    if (members.size() == most)
      throw Failure({.cause = say("it holds more than {most:# file|# files}", limits::most_members),
                     .remedy = say("Unpack it first.")});
    members.push_back({.name = member_name(entry, index),
                       .size = archive_entry_size(entry),
                       .open = [archive, index] { return open_member(archive, index); }});
  }
  return members;
}

Stream unzstd(Stream compressed) {
  auto reader = std::make_unique<ArchiveReader>(std::move(compressed), ArchiveReader::Content::zstd);
  if (reader->next() == nullptr) return memory_stream(std::make_shared<const std::string>());
  return reader;
}

}  // namespace basiscope
