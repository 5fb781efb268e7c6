#pragma once

#include <string>

#include "read/bytes/stream.hpp"
#include "read/markup/parser.hpp"

namespace basiscope {

/// Streams one page, or several in a row, to a handler.
class HtmlReader {
 public:
  HtmlReader(Stream utf8, MarkupHandler& handler);

  /// Parses the next block. False at the end. Throws `Failure`, and what the handler throws.
  bool advance();
  double progress() const { return stream_->progress(); }

 private:
  Stream stream_;
  MarkupParser parser_;
  /// What has been read from the last "<" on.
  std::string pending_;
};

}  // namespace basiscope
