#pragma once

#include "read/bytes/encoding.hpp"
#include "read/markup/parser.hpp"

namespace basiscope {

/// The code page that the XML declaration names. Empty for Unicode.
std::string code_page_of_xml(Stream& bytes);

/// Streams a document to a handler.
class XmlReader {
 public:
  XmlReader(TextFile text, MarkupHandler& handler);

  /// Parses the next block. False at the end. Throws `Failure`, and what the handler throws.
  bool advance();
  double progress() const { return stream_->progress(); }

 private:
  Stream stream_;
  MarkupParser parser_;
  std::string block_;
};

}  // namespace basiscope
