#include "read/bytes/stream.hpp"

#include <algorithm>

#include "util/os.hpp"
#include "util/os_path.hpp"
#include "util/say.hpp"

namespace basiscope {
namespace {

class FileStream final : public ByteStream {
 public:
  explicit FileStream(const std::string& path) : file_(os::open_file(path, os::Access::read)) {
    if (!file_) give_up(os::last_error());
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(os::path_of(path), error);
    size_ = error ? 0 : static_cast<std::int64_t>(size);
  }

  std::size_t read(char* buffer, std::size_t size) override {
    const std::size_t count = std::fread(buffer, 1, size, file_.get());
    position_ += static_cast<std::int64_t>(count);
    if (std::ferror(file_.get()) != 0) give_up(os::last_error());
    if (count < size && position_ < size_) give_up(say("it shrank while it was being read"));
    return count;
  }
  double progress() const override { return std::min(1.0, ratio(position_, size_)); }

 private:
  [[noreturn]] static void give_up(const Value& reason) {
    throw Failure({.cause = say("the file cannot be read ({reason})", reason),
                   .remedy = say("Check its permissions, and that no program is still writing it.")});
  }

  os::File file_;
  std::int64_t size_ = 0;
  std::int64_t position_ = 0;
};

class MemoryStream final : public ByteStream {
 public:
  explicit MemoryStream(std::shared_ptr<const std::string> bytes) : bytes_(std::move(bytes)) {}

  std::size_t read(char* buffer, std::size_t size) override {
    const std::size_t count = bytes_->copy(buffer, size, position_);
    position_ += count;
    return count;
  }
  double progress() const override {
    return ratio(static_cast<std::int64_t>(position_), static_cast<std::int64_t>(bytes_->size()));
  }

 private:
  std::shared_ptr<const std::string> bytes_;
  std::size_t position_ = 0;
};

class ReplayStream final : public ByteStream {
 public:
  ReplayStream(std::string head, Stream rest) : head_(std::move(head)), rest_(std::move(rest)) {}

  std::size_t read(char* buffer, std::size_t size) override {
    if (position_ == head_.size()) return rest_->read(buffer, size);
    const std::size_t count = head_.copy(buffer, size, position_);
    position_ += count;
    return count;
  }
  double progress() const override { return rest_->progress(); }

 private:
  std::string head_;
  Stream rest_;
  std::size_t position_ = 0;
};

}  // namespace

std::size_t FilterStream::read(char* buffer, std::size_t size) {
  while (taken_ == piece_.size()) {
    piece_.clear();
    taken_ = 0;
    if (!produce(*input_, piece_) && piece_.empty()) return 0;
  }
  const std::size_t count = piece_.copy(buffer, size, taken_);
  taken_ += count;
  return count;
}

Stream file_stream(const std::string& path) {
  return std::make_unique<FileStream>(path);
}

Stream memory_stream(std::shared_ptr<const std::string> bytes) {
  return std::make_unique<MemoryStream>(std::move(bytes));
}

std::size_t replace_from(ByteStream& stream, std::string& text, std::size_t at, std::size_t size) {
  text.resize(at + size);
  std::size_t filled = 0;
  while (filled < size) {
    const std::size_t count = stream.read(text.data() + at + filled, size - filled);
    if (count == 0) break;
    filled += count;
  }
  text.resize(at + filled);
  return filled;
}

std::size_t append_from(ByteStream& stream, std::string& text, std::size_t size) {
  return replace_from(stream, text, text.size(), size);
}

std::string peek(Stream& stream, std::size_t size) {
  std::string head;
  append_from(*stream, head, size);
  stream = std::make_unique<ReplayStream>(head, std::move(stream));
  return head;
}

void skip(ByteStream& stream, std::size_t size) {
  std::string skipped;
  append_from(stream, skipped, size);
}

}  // namespace basiscope
