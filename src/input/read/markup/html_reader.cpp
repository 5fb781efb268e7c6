#include "read/markup/html_reader.hpp"

#include "read/limits.hpp"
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

std::string respelled(std::string_view markup) {
  std::string all;
  std::string piece;
  while (!markup.empty()) {
    const std::string_view raw = markup.substr(0, markup.find('<', 1));
    markup.remove_prefix(raw.size());
    // Most tags are these, which need no closer look.
    if (raw.starts_with("<td") || raw.starts_with("</td") || raw.starts_with("<nobr") ||
        raw.starts_with("</nobr")) {
      all += raw;
      continue;
    }
    piece = raw;
    respell(piece);
    all += piece;
  }
  return all;
}

}  // namespace

HtmlReader::HtmlReader(Stream utf8, MarkupHandler& handler)
    : stream_(std::move(utf8)), parser_(Markup::html, handler) {
  // The parser stops at the end of the outermost element, and an MHTML file can hold several pages.
  parser_.parse("<all-pages>", false);
}

bool HtmlReader::advance() {
  const std::size_t waiting = pending_.size() + parser_.unparsed().size();
  limits::check_line(waiting, say("a tag or text of the page"));
  // The rows of a block are all held at once, and an unfinished tag is searched again with each block.
  const std::size_t size = std::max(block_size / 4, waiting / 2);
  const bool last = append_from(*stream_, pending_, size) < size;
  const std::size_t last_tag = pending_.rfind('<');
  if (last) {
    parser_.parse(respelled(pending_) + '\n', true);
  } else if (last_tag != std::string::npos) {
    parser_.parse(respelled(std::string_view(pending_).substr(0, last_tag)), false);
    pending_.erase(0, last_tag);
  }
  return !last;
}

}  // namespace basiscope
