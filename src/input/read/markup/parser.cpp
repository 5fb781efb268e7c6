#include "read/markup/parser.hpp"

#include <libxml/HTMLparser.h>
#include <libxml/parser.h>

#include <charconv>
#include <mutex>
#include <new>

#include "read/limits.hpp"
#include "read/text/scan.hpp"
#include "util/say.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

std::string_view local_name(std::string_view name) {
  return name.substr(name.rfind(':') + 1);
}

const char* chars(const xmlChar* text) {
  return reinterpret_cast<const char*>(text);
}

}  // namespace

std::string_view Attributes::operator[](std::string_view name) const {
  for (const char* const* pair = pairs_; pair != nullptr && *pair != nullptr; pair += 2) {
    if (local_name(pair[0]) == name) return pair[1] != nullptr ? pair[1] : "";
  }
  return {};
}

std::size_t Attributes::number(std::string_view name, std::size_t fallback) const {
  const std::string_view text = (*this)[name];
  std::from_chars(text.data(), text.data() + text.size(), fallback);
  return fallback;
}

/// Exceptions must not pass through libxml2, which is C.
template <class Call>
void MarkupParser::forward(void* self, Call call) {
  auto& parser = *static_cast<MarkupParser*>(self);
  try {
    if (!parser.error_) call(parser);
  } catch (...) {
    parser.error_ = std::current_exception();
    if (parser.markup_ == Markup::xml) xmlStopParser(parser.context_);
  }
}

MarkupParser::MarkupParser(Markup markup, MarkupHandler& handler) : markup_(markup), handler_(handler) {
  static std::once_flag initialised;
  std::call_once(initialised, xmlInitParser);
  xmlSAXHandler events{};
  events.startElement = [](void* self, const xmlChar* name, const xmlChar** pairs) {
    forward(self, [&](MarkupParser& parser) {
      parser.handler_.start(parser.note_tag(name, 1),
                            Attributes(reinterpret_cast<const char* const*>(pairs)));
    });
  };
  events.endElement = [](void* self, const xmlChar* name) {
    forward(self, [&](MarkupParser& parser) {
      // A line feed follows the last real tag of a page. After that the parser closes whatever is open.
      if (parser.markup_ == Markup::xml || !parser.is_last_ || !parser.unparsed().empty())
        parser.handler_.end(parser.note_tag(name, -1));
    });
  };
  events.characters = events.ignorableWhitespace = [](void* self, const xmlChar* text, int size) {
    forward(self, [&](MarkupParser& parser) {
      parser.handler_.text({chars(text), static_cast<std::size_t>(size)});
    });
  };
  events.entityDecl = [](void* self, auto... /*declaration*/) {
    forward(self, [](MarkupParser& /*parser*/) { refuse_entities(); });
  };
  constexpr int silent_in_utf8 =
      XML_PARSE_IGNORE_ENC | XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING;
  if (markup == Markup::html) {
    events.cdataBlock = [](void* /*self*/, const xmlChar* /*script*/, int /*size*/) {};
    context_ = htmlCreatePushParserCtxt(&events, this, nullptr, 0, nullptr, XML_CHAR_ENCODING_UTF8);
    htmlCtxtUseOptions(context_, silent_in_utf8 | HTML_PARSE_NOIMPLIED);
  } else {
    context_ = xmlCreatePushParserCtxt(&events, this, nullptr, 0, nullptr);
    // NOENT resolves &amp; in attributes, and no other entity can be declared. HUGE leaves the limits to us.
    xmlCtxtUseOptions(context_, silent_in_utf8 | XML_PARSE_NOENT | XML_PARSE_HUGE);
  }
  if (context_ == nullptr) throw std::bad_alloc();
}

MarkupParser::~MarkupParser() {
  // libxml2 makes a document of its own when it meets a declaration of an entity.
  xmlFreeDoc(context_->myDoc);
  xmlFreeParserCtxt(context_);
}

/// Returns the name as the handler gets it.
std::string_view MarkupParser::note_tag(const xmlChar* name, int deeper) {
  since_tag_ = 0;
  if (markup_ == Markup::html) return chars(name);
  if ((depth_ += deeper) <= limits::deepest_element) return local_name(chars(name));
  throw Failure({.line = context_->input->line,
                 .cause = say("the XML is nested more than {most} deep", limits::deepest_element),
                 .remedy = say("Export it again.")});
}

void MarkupParser::parse(std::string_view utf8, bool is_last) {
  is_last_ = is_last;
  since_tag_ += utf8.size();
  const auto parse_block = markup_ == Markup::html ? htmlParseChunk : xmlParseChunk;
  parse_block(context_, utf8.data(), static_cast<int>(utf8.size()), is_last ? 1 : 0);
  if (error_) std::rethrow_exception(error_);
  if (markup_ == Markup::xml && context_->wellFormed == 0) {
    std::string_view detail = context_->lastError.message != nullptr ? context_->lastError.message : "";
    refuse_xml(verbatim(take_line(detail)), context_->lastError.line);
  }
  if (!is_last && context_->instate == XML_PARSER_EOF)
    throw Failure({.cause = say("the page is damaged, and cannot be read to its end"),
                   .remedy = say("Export it again.")});
  // libxml2 compares each attribute of a tag with all the others.
  if (context_->instate == XML_PARSER_START_TAG && count_byte(unparsed(), '=') > limits::most_attributes)
    throw Failure({.cause = say("a tag has more than {most} attributes", limits::most_attributes),
                   .remedy = say("Export it again.")});
}

std::string_view MarkupParser::unparsed() const {
  return {chars(context_->input->cur), chars(context_->input->end)};
}

void refuse_xml(const Message& detail, std::int64_t line) {
  throw Failure({.line = line,
                 .cause = say("the XML is damaged or cut short ({detail})", detail),
                 .remedy = say("Export it again.")});
}

void refuse_entities() {
  throw Failure(
      {.cause = say("the XML declares entities, which no export does"), .remedy = say("Export it again.")});
}

}  // namespace basiscope
