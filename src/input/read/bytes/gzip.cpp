#include "read/bytes/gzip.hpp"

#include <zlib.h>

#include <new>

#include "util/diagnostic.hpp"

namespace basiscope {
namespace {

class GzipStream final : public FilterStream {
 public:
  explicit GzipStream(Stream input) : FilterStream(std::move(input)) {
    constexpr int gzip_only = 16 + MAX_WBITS;
    if (inflateInit2(&zlib_, gzip_only) != Z_OK) throw std::bad_alloc();
  }
  ~GzipStream() override { inflateEnd(&zlib_); }

 private:
  bool produce(ByteStream& input, std::string& output) override {
    if (zlib_.avail_in == 0) {
      compressed_.clear();
      zlib_.avail_in = static_cast<uInt>(append_from(input, compressed_, block_size));
      zlib_.next_in = reinterpret_cast<Bytef*>(compressed_.data());
      if (zlib_.avail_in == 0 && member_ended_) return false;
    }
    if (member_ended_) inflateReset(&zlib_);
    output.resize(4 * block_size);
    zlib_.next_out = reinterpret_cast<Bytef*>(output.data());
    zlib_.avail_out = static_cast<uInt>(output.size());
    const int status = inflate(&zlib_, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) {
      throw Failure({.cause = say("the gzip data is damaged or cut short"),
                     .remedy = say("Copy or pack the file again.")});
    }
    member_ended_ = status == Z_STREAM_END;
    output.resize(output.size() - zlib_.avail_out);
    return true;
  }

  z_stream zlib_{};
  std::string compressed_;
  bool member_ended_ = false;
};

}  // namespace

Stream gunzip(Stream compressed) {
  return std::make_unique<GzipStream>(std::move(compressed));
}

std::string gzip(std::string text) {
  z_stream zlib{};
  if (deflateInit2(&zlib, Z_BEST_SPEED, Z_DEFLATED, 16 + MAX_WBITS, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY) !=
      Z_OK)
    throw std::bad_alloc();
  std::string packed(deflateBound(&zlib, text.size()), '\0');
  zlib.next_in = reinterpret_cast<Bytef*>(text.data());
  zlib.avail_in = static_cast<uInt>(text.size());
  zlib.next_out = reinterpret_cast<Bytef*>(packed.data());
  zlib.avail_out = static_cast<uInt>(packed.size());
  deflate(&zlib, Z_FINISH);
  packed.resize(zlib.total_out);
  deflateEnd(&zlib);
  return packed;
}

}  // namespace basiscope
