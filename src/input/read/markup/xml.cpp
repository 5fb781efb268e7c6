#include "read/markup/xml.hpp"

#include <expat.h>
#include <fmt/core.h>

#include <charconv>
#include <new>

#include "read/limits.hpp"

namespace basiscope {
namespace {

std::string_view local_name(std::string_view name) {
  return name.substr(name.rfind(':') + 1);
}

}  // namespace

std::string_view XmlAttributes::operator[](std::string_view name) const {
  for (const char** pair = pairs_; *pair != nullptr; pair += 2) {
    if (local_name(pair[0]) == name) return pair[1];
  }
  return {};
}

std::size_t XmlAttributes::number(std::string_view name, std::size_t fallback) const {
  const std::string_view text = (*this)[name];
  std::from_chars(text.data(), text.data() + text.size(), fallback);
  return fallback;
}

/// Exceptions must not pass through expat, which is C.
template <class Call>
void XmlReader::forward(void* self, Call call) {
  auto& reader = *static_cast<XmlReader*>(self);
  try {
    if (!reader.error_) call(reader.handler_);
  } catch (...) {
    reader.error_ = std::current_exception();
    XML_StopParser(reader.parser_.get(), XML_FALSE);
  }
}

XmlReader::XmlReader(Stream stream, XmlHandler& handler, const char* encoding)
    : stream_(std::move(stream)), handler_(handler), parser_(XML_ParserCreate(encoding), XML_ParserFree) {
  if (!parser_) throw std::bad_alloc();
  XML_SetUserData(parser_.get(), this);
  XML_SetStartElementHandler(parser_.get(), [](void* self, const char* name, const char** pairs) {
    forward(self, [&](XmlHandler& to) {
      static_cast<XmlReader*>(self)->note_tag(1);
      to.start(local_name(name), XmlAttributes(pairs));
    });
  });
  XML_SetEndElementHandler(parser_.get(), [](void* self, const char* name) {
    forward(self, [&](XmlHandler& to) {
      static_cast<XmlReader*>(self)->note_tag(-1);
      to.end(local_name(name));
    });
  });
  XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int size) {
    forward(self, [&](XmlHandler& to) { to.text({text, static_cast<std::size_t>(size)}); });
  });
  XML_SetEntityDeclHandler(parser_.get(), [](void* self, auto... /*declaration*/) {
    forward(self, [](XmlHandler& /*to*/) { refuse_entities(); });
  });
}

void XmlReader::note_tag(int deeper) {
  since_tag_ = 0;
  if ((depth_ += deeper) <= limits::deepest_element) return;
  throw Failure({.line = static_cast<std::int64_t>(XML_GetCurrentLineNumber(parser_.get())),
                 .cause = fmt::format("the XML is nested more than {} deep", limits::deepest_element),
                 .remedy = say("Export it again.")});
}

bool XmlReader::advance() {
  limits::check_line(since_tag_, "a tag or text of the XML");
  // The rows of a block are all held at once, and expat goes through an unfinished tag again with each block.
  const std::size_t size = std::max(block_size / 4, since_tag_ / 2);
  since_tag_ += size;
  block_.clear();
  const bool last = append_from(*stream_, block_, size) < size;
  const XML_Status status =
      XML_Parse(parser_.get(), block_.data(), static_cast<int>(block_.size()), last ? 1 : 0);
  if (error_) std::rethrow_exception(error_);
  if (status != XML_STATUS_OK)
    refuse_xml(XML_ErrorString(XML_GetErrorCode(parser_.get())),
               static_cast<std::int64_t>(XML_GetCurrentLineNumber(parser_.get())));
  return !last;
}

void read_xml(Stream stream, XmlHandler& handler) {
  XmlReader reader(std::move(stream), handler);
  while (reader.advance()) {
  }
}

void refuse_xml(std::string_view detail, std::int64_t line) {
  throw Failure({.line = line,
                 .cause = fmt::format("the XML is damaged or cut short ({})", detail),
                 .remedy = say("Export it again.")});
}

void refuse_entities() {
  throw Failure(
      {.cause = say("the XML declares entities, which no export does"), .remedy = say("Export it again.")});
}

}  // namespace basiscope
