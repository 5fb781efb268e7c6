#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "read/bytes/encoding.hpp"

namespace basiscope {

class HtmlAttributes {
 public:
  /// Names and values in turn, ending in null. `pairs` itself may be null.
  explicit HtmlAttributes(const char* const* pairs) : pairs_(pairs) {}
  /// For a name in lower case. Empty if the attribute is missing or has no value.
  std::string_view operator[](std::string_view name) const;

 private:
  const char* const* pairs_;
};

/// Names are in lower case. Comments, scripts and styles are left out.
class HtmlHandler {
 public:
  virtual ~HtmlHandler() = default;
  virtual void start(std::string_view name, const HtmlAttributes& attributes) = 0;
  /// Also for an end tag that is implied, but not for elements that are still open when the text ends.
  virtual void end(std::string_view name) = 0;
  /// Whole characters of UTF-8, with references resolved.
  virtual void text(std::string_view piece) = 0;
};

/// Streams one page, or several in a row, through libxml2's HTML parser.
class HtmlReader {
 public:
  /// `code_page` applies to text that is not UTF-8. It may be empty, for Windows-1252.
  HtmlReader(Stream stream, HtmlHandler& handler, const std::string& code_page);
  HtmlReader(const HtmlReader&) = delete;
  HtmlReader& operator=(const HtmlReader&) = delete;
  ~HtmlReader();

  /// Parses the next block. False at the end. Throws `Failure`, and what the handler throws.
  bool advance();
  double progress() const { return stream_->progress(); }

 private:
  class Parser;
  std::string prepared(std::string_view markup) const;

  Stream stream_;
  LineDecoder decoder_;
  std::unique_ptr<Parser> parser_;
  /// What has been read from the last "<" on.
  std::string pending_;
};

}  // namespace basiscope
