#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <string_view>

#include "util/message.hpp"

struct _xmlParserCtxt;  // NOLINT(bugprone-reserved-identifier, readability-identifier-naming)

namespace basiscope {

/// Those of one tag. Names are given without their namespace prefix, and in HTML in lower case.
class Attributes {
 public:
  /// Names and values in turn, ending in null. `pairs` itself may be null.
  explicit Attributes(const char* const* pairs) : pairs_(pairs) {}
  /// Empty if the attribute is missing or has no value.
  std::string_view operator[](std::string_view name) const;
  /// `fallback` if absent or not a number from 0 up.
  std::size_t number(std::string_view name, std::size_t fallback = 0) const;

 private:
  const char* const* pairs_;
};

/// XML's names come without their namespace prefix, and HTML's in lower case. Comments, scripts and styles
/// are left out.
class MarkupHandler {
 public:
  virtual ~MarkupHandler() = default;
  virtual void start(std::string_view name, const Attributes& attributes) = 0;
  /// Also for an end tag that HTML implies, but not for elements that are still open when the text ends.
  virtual void end(std::string_view /*name*/) {}
  /// Whole characters of UTF-8, with references resolved.
  virtual void text(std::string_view /*piece*/) {}
};

enum class Markup { xml, html };

/// Passes a document through libxml2 to a handler, block by block.
class MarkupParser {
 public:
  MarkupParser(Markup markup, MarkupHandler& handler);
  MarkupParser(const MarkupParser&) = delete;
  MarkupParser& operator=(const MarkupParser&) = delete;
  ~MarkupParser();

  /// Throws what the handler throws, and `Failure` for XML that is malformed, too deep or declares entities.
  /// The last block of HTML must end in a line feed.
  void parse(std::string_view utf8, bool is_last);

  /// What waits for the end of its tag or comment.
  std::string_view unparsed() const;
  /// The bytes of the blocks that have passed without a start or end tag.
  std::size_t since_tag() const { return since_tag_; }

 private:
  template <class Call>
  static void forward(void* self, Call call);
  std::string_view note_tag(const unsigned char* name, int deeper);

  Markup markup_;
  MarkupHandler& handler_;
  _xmlParserCtxt* context_;
  std::exception_ptr error_;
  int depth_ = 0;
  std::size_t since_tag_ = 0;
  bool is_last_ = false;
};

/// These throw `Failure`.
[[noreturn]] void refuse_xml(const Message& detail, std::int64_t line = 0);
[[noreturn]] void refuse_entities();

}  // namespace basiscope
