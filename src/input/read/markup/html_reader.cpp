#include "read/markup/html_reader.hpp"

#include <libxml/HTMLparser.h>

#include <exception>
#include <mutex>
#include <new>

#include "read/limits.hpp"
#include "read/text/scan.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// Rewrites the tag at the start of `piece` where libxml2 would not take it as a browser does.
void respell(std::string& piece) {
  const auto is_tag = [&](std::string_view tag) {
    return piece.size() > tag.size() && !is_letter(piece[tag.size()]) &&
           equals_ignoring_case(std::string_view(piece).substr(0, tag.size()), tag);
  };
  if (piece.starts_with("<!") && (!piece.starts_with("<!--") || piece.starts_with("<!-->"))) {
    // It would take SAP's <!script!> and Excel's <![if ...]> for text, but skips a processing instruction.
    piece.replace(0, 2, "<?x ");
  } else if (is_tag("<tr") || is_tag("</tr")) {
    // Either ends a row with all that is open in it, even where the other is missing.
    piece.replace(0, piece[1] == '/' ? 4 : 3, "</tr><tr");
  } else if (is_tag("</body") || is_tag("</html")) {
    piece.insert(0, "</table>");
  }
}

}  // namespace

std::string_view HtmlAttributes::operator[](std::string_view name) const {
  for (const char* const* pair = pairs_; pair != nullptr && *pair != nullptr; pair += 2) {
    if (pair[0] == name) return pair[1] != nullptr ? pair[1] : "";
  }
  return {};
}

class HtmlReader::Parser {
 public:
  explicit Parser(HtmlHandler& handler) : handler_(handler) {
    static std::once_flag initialised;
    std::call_once(initialised, xmlInitParser);
    htmlSAXHandler events{};
    events.startElement = on_start;
    events.endElement = on_end;
    events.characters = on_text;
    events.ignorableWhitespace = on_text;
    events.cdataBlock = [](void* /*self*/, const xmlChar* /*script*/, int /*size*/) {};
    context_.reset(htmlCreatePushParserCtxt(&events, this, nullptr, 0, nullptr, XML_CHAR_ENCODING_UTF8));
    if (!context_) throw std::bad_alloc();
    htmlCtxtUseOptions(context_.get(), HTML_PARSE_NOIMPLIED | HTML_PARSE_IGNORE_ENC | HTML_PARSE_NONET |
                                           HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING);
    // The parser stops at the end of the outermost element, and an MHTML file can hold several pages.
    parse("<all-pages>", false);
  }

  void parse(std::string_view utf8, bool last) {
    last_ = last;
    htmlParseChunk(context_.get(), utf8.data(), static_cast<int>(utf8.size()), last ? 1 : 0);
    if (error_) std::rethrow_exception(error_);
    if (!last && context_->instate == XML_PARSER_EOF)
      throw Failure({.cause = say("the page is damaged, and cannot be read to its end"),
                     .remedy = say("Export it again.")});
  }

  /// Bytes that wait for the end of their tag or comment.
  std::size_t unparsed() const {
    return static_cast<std::size_t>(context_->input->end - context_->input->cur);
  }

 private:
  static const char* chars(const xmlChar* text) { return reinterpret_cast<const char*>(text); }

  /// Exceptions must not pass through libxml2, which is C.
  template <class Call>
  static void forward(void* self, Call call) {
    auto& parser = *static_cast<Parser*>(self);
    try {
      if (!parser.error_) call(parser);
    } catch (...) {
      parser.error_ = std::current_exception();
    }
  }

  static void on_start(void* self, const xmlChar* name, const xmlChar** pairs) {
    forward(self, [&](Parser& parser) {
      parser.handler_.start(chars(name), HtmlAttributes(reinterpret_cast<const char* const*>(pairs)));
    });
  }

  static void on_end(void* self, const xmlChar* name) {
    forward(self, [&](Parser& parser) {
      // A line feed follows the last real tag. After that the parser closes whatever is open.
      if (!parser.last_ || parser.unparsed() > 0) parser.handler_.end(chars(name));
    });
  }

  static void on_text(void* self, const xmlChar* text, int size) {
    forward(self, [&](Parser& parser) {
      parser.handler_.text({chars(text), static_cast<std::size_t>(size)});
    });
  }

  HtmlHandler& handler_;
  std::unique_ptr<htmlParserCtxt, void (*)(htmlParserCtxt*)> context_{nullptr, htmlFreeParserCtxt};
  std::exception_ptr error_;
  bool last_ = false;
};

HtmlReader::HtmlReader(Stream stream, HtmlHandler& handler, const std::string& code_page)
    : stream_(std::move(stream)), decoder_({}, code_page), parser_(std::make_unique<Parser>(handler)) {}

HtmlReader::~HtmlReader() = default;

bool HtmlReader::advance() {
  const std::size_t waiting = pending_.size() + parser_->unparsed();
  limits::check_line(waiting, "a tag or text of the page");
  // The rows of a block are all held at once, and an unfinished tag is searched again with each block.
  const std::size_t size = std::max(block_size / 4, waiting / 2);
  const bool last = append_from(*stream_, pending_, size) < size;
  const std::size_t last_tag = pending_.rfind('<');
  if (last) {
    parser_->parse(prepared(pending_) + '\n', true);
  } else if (last_tag != std::string::npos) {
    parser_->parse(prepared(std::string_view(pending_).substr(0, last_tag)), false);
    pending_.erase(0, last_tag);
  }
  return !last;
}

/// In UTF-8, and respelled for libxml2.
std::string HtmlReader::prepared(std::string_view markup) const {
  const bool is_plain = is_ascii(markup);
  std::string utf8;
  std::string piece;
  while (!markup.empty()) {
    const std::string_view raw = markup.substr(0, markup.find('<', 1));
    markup.remove_prefix(raw.size());
    if (is_plain && (raw.starts_with("<td") || raw.starts_with("</td") || raw.starts_with("<nobr") ||
                     raw.starts_with("</nobr"))) {
      utf8 += raw;
      continue;
    }
    piece = raw;
    respell(piece);
    if (!is_plain) decoder_.to_utf8(piece);
    utf8 += piece;
  }
  return utf8;
}

}  // namespace basiscope
