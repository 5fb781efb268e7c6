#pragma once

#include <exception>
#include <memory>
#include <string>
#include <vector>

#include "render/sink.hpp"

struct archive;

namespace basiscope {

/// Packs files while they are written. Every step throws `Failure` if it cannot be done.
class ZipWriter {
 public:
  explicit ZipWriter(Sink sink);
  ZipWriter(const ZipWriter&) = delete;
  ZipWriter& operator=(const ZipWriter&) = delete;
  ~ZipWriter();

  void begin_file(const std::string& path);
  void write(std::string_view bytes);
  void finish();

 private:
  void check(bool is_good) const;

  Sink sink_;
  std::exception_ptr sink_error_;
  archive* writer_;
};

/// Of pairs of a path and its content.
std::string zip(const std::vector<std::pair<std::string, std::string>>& files);

}  // namespace basiscope
