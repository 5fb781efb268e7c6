#pragma once

#include <cstddef>
#include <memory>
#include <string>

namespace basiscope {

/// Bytes in order. Throws `Failure` when they break off or cannot be decoded.
class ByteStream {
 public:
  virtual ~ByteStream() = default;
  /// Fills at most `size` bytes. Returns 0 only at the end.
  virtual std::size_t read(char* buffer, std::size_t size) = 0;
  /// The share of the underlying file that has been read, from 0 to 1.
  virtual double progress() const = 0;
};
using Stream = std::unique_ptr<ByteStream>;

/// A stream that makes its bytes piece by piece from another one.
class FilterStream : public ByteStream {
 public:
  explicit FilterStream(Stream input) : input_(std::move(input)) {}
  std::size_t read(char* buffer, std::size_t size) final;
  double progress() const final { return input_->progress(); }

 protected:
  /// Appends the next piece, which may be empty. False at the end.
  virtual bool produce(ByteStream& input, std::string& output) = 0;

 private:
  Stream input_;
  std::string piece_;
  std::size_t taken_ = 0;
};

/// A convenient amount to read at once.
inline constexpr std::size_t block_size = std::size_t{64} << 10U;

Stream file_stream(const std::string& path);
Stream memory_stream(std::shared_ptr<const std::string> bytes);

/// Appends `size` bytes to `text`, or fewer at the end of the stream, and returns how many.
std::size_t append_from(ByteStream& stream, std::string& text, std::size_t size);

/// The same after the first `at` bytes of `text`. What was there need not be zeroed first.
std::size_t replace_from(ByteStream& stream, std::string& text, std::size_t at, std::size_t size);

/// The next `size` bytes, which `stream` will then give again.
std::string peek(Stream& stream, std::size_t size);
void skip(ByteStream& stream, std::size_t size);

}  // namespace basiscope
