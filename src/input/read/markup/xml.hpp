#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <string_view>

#include "read/bytes/stream.hpp"

struct XML_ParserStruct;

namespace basiscope {

/// Names are given without their namespace prefix.
class XmlAttributes {
 public:
  explicit XmlAttributes(const char** pairs) : pairs_(pairs) {}
  /// Empty if absent.
  std::string_view operator[](std::string_view name) const;
  /// `fallback` if absent or not a number from 0 up.
  std::size_t number(std::string_view name, std::size_t fallback = 0) const;

 private:
  const char** pairs_;
};

class XmlHandler {
 public:
  virtual ~XmlHandler() = default;
  virtual void start(std::string_view name, const XmlAttributes& attributes) = 0;
  virtual void end(std::string_view /*name*/) {}
  virtual void text(std::string_view /*piece*/) {}
};

/// Streams a document to a handler. Refuses entity declarations. Throws `Failure` where it is malformed.
class XmlReader {
 public:
  /// `encoding` overrides what the document declares.
  XmlReader(Stream stream, XmlHandler& handler, const char* encoding = nullptr);
  XmlReader(const XmlReader&) = delete;
  XmlReader& operator=(const XmlReader&) = delete;
  ~XmlReader() = default;

  /// Reads one block. False at the end.
  bool advance();
  double progress() const { return stream_->progress(); }

 private:
  template <class Call>
  static void forward(void* self, Call call);

  void note_tag(int deeper);

  Stream stream_;
  XmlHandler& handler_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_ParserStruct*)> parser_;
  std::exception_ptr error_;
  std::string block_;
  int depth_ = 0;
  /// The bytes of the blocks that have passed without a tag.
  std::size_t since_tag_ = 0;
};

void read_xml(Stream stream, XmlHandler& handler);

/// These throw `Failure`.
[[noreturn]] void refuse_xml(std::string_view detail, std::int64_t line = 0);
[[noreturn]] void refuse_entities();

}  // namespace basiscope
