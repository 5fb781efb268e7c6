#include "read/markup/xml_pieces.hpp"

#include <fmt/core.h>
#include <charconv>
#include <utility>

#include "read/limits.hpp"
#include "read/markup/xml.hpp"
#include "util/say.hpp"
#include "util/text.hpp"
#include "util/utf8.hpp"

namespace basiscope {
namespace {

/// "x:row" of `<x:row r="1">`, and "/x:row" of `</x:row>`.
std::string_view name_of_tag(std::string_view tag) {
  return tag.substr(1, tag.find_first_of(" \t\r\n/>", 2) - 1);
}

/// `text` without its CDATA sections and comments, in which anything may stand.
std::vector<std::string_view> markup_in(std::string_view text) {
  std::vector<std::string_view> stretches;
  for (std::size_t at = 0; (at = text.find('!', at + 1)) != std::string::npos;) {
    const std::string_view tag = text.substr(at - 1);
    if (!tag.starts_with("<![CDATA[") && !tag.starts_with("<!--")) continue;
    stretches.push_back(text.substr(0, at - 1));
    const std::size_t end = tag.find(tag[2] == '[' ? "]]>" : "-->", 4);
    text = tag.substr(end == std::string::npos ? tag.size() : end + 3);
    at = 0;
  }
  stretches.push_back(text);
  return stretches;
}

/// pugixml passes over a reference that it does not know, and ends a text at &#0;.
void check_references(std::string_view markup) {
  constexpr std::size_t longest = 12;
  for (std::size_t at = 0; (at = markup.find('&', at)) != std::string::npos;) {
    std::string_view name = markup.substr(++at, longest);
    name = name.substr(0, name.find(';') + 1);
    if (name == "amp;" || name == "lt;" || name == "gt;" || name == "quot;" || name == "apos;") continue;
    std::uint32_t code = 0;
    const bool is_hex = name.starts_with("#x");
    if (!name.starts_with('#') ||
        std::from_chars(&name[is_hex ? 2 : 1], &name.back(), code, is_hex ? 16 : 10).ptr != &name.back() ||
        code == 0 || code > 0x10FFFF)
      refuse_xml(say("a reference is to no character"));
  }
}

}  // namespace

XmlPieces::XmlPieces(TextFile text, std::vector<std::string_view> path) : path_(std::move(path)) {
  const std::string code_page = code_page_of_xml(text.bytes);
  text.encoding->declare(code_page);
  // Any other document is UTF-8, which is checked with its pieces.
  stream_ = code_page.empty() ? std::move(text.bytes) : in_utf8(std::move(text));
}

bool XmlPieces::cut(std::string& piece, std::size_t size) {
  if (has_ended_) return false;
  piece = carried_;
  for (std::size_t more = size; append_from(*stream_, piece, more) == more; more = piece.size()) {
    const std::vector<std::string_view> stretches = markup_in(piece);
    for (auto markup = stretches.rbegin(); markup != stretches.rend(); ++markup) {
      std::size_t gap = last_gap(*markup);
      if (gap == std::string::npos) continue;
      gap += static_cast<std::size_t>(markup->data() - piece.data());
      carried_.clear();
      for (std::size_t i = 0; i + 1 < path_.size(); ++i) carried_ += fmt::format("<{}{}>", prefix_, path_[i]);
      carried_.append(piece, gap);
      piece.resize(gap);
      close(piece);
      return true;
    }
    // What follows the list, such as a sheet's merged cells, may be of any length. Reading it checks the
    // checksum.
    if (const std::size_t end = piece.find(fmt::format("</{}{}>", prefix_, path_[path_.size() - 2]));
        end != std::string::npos) {
      piece.resize(end);
      close(piece);
      while (replace_from(*stream_, carried_, 0, block_size) > 0) {
      }
      break;
    }
    limits::check_line(piece.size(), say("a tag or text of the XML"));
  }
  has_ended_ = true;
  return true;
}

/// The last place at which one item follows another.
std::size_t XmlPieces::last_gap(std::string_view text) {
  std::string_view after;
  for (std::size_t end = text.size(), at = 0; end > 0 && (at = text.rfind('<', end - 1)) != std::string::npos;
       end = at) {
    const std::string_view tag = trim(text.substr(at, end - at));
    const std::string_view name = name_of_tag(tag);
    if (!after.empty() &&
        (name.starts_with('/') ? name.substr(1) == after : name == after && tag.ends_with("/>"))) {
      prefix_ = after.substr(0, after.rfind(':') + 1);
      return end;
    }
    const bool opens_item =
        contains(tag, ">") && !name.starts_with('/') && name.substr(name.rfind(':') + 1) == path_.back();
    after = opens_item ? name : "";
  }
  return std::string::npos;
}

void XmlPieces::close(std::string& piece) const {
  for (std::size_t i = path_.size() - 1; i-- > 0;) piece += fmt::format("</{}{}>", prefix_, path_[i]);
}

void XmlPieces::parse(std::string& piece, pugi::xml_document& document) {
  for (const std::string_view markup : markup_in(piece)) {
    if (contains(markup.substr(0, block_size / 16), "<!ENTITY")) refuse_entities();
    check_references(markup);
  }
  const pugi::xml_parse_result result = document.load_buffer_inplace(
      piece.data(), piece.size(),
      pugi::parse_default | pugi::parse_ws_pcdata_single | pugi::parse_embed_pcdata, pugi::encoding_utf8);
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (!result) refuse_xml(verbatim(lower(result.description())));
}

std::vector<pugi::xml_node> XmlPieces::items_of(pugi::xml_node document) const {
  std::vector<pugi::xml_node> level{document};
  for (const std::string_view name : path_) {
    for (const pugi::xml_node parent : std::exchange(level, {})) {
      for (pugi::xml_node child = parent.first_child(); !child.empty(); child = child.next_sibling()) {
        if (local_name_of(child) == name) level.push_back(child);
      }
    }
  }
  return level;
}

void append_text_of(pugi::xml_node element, std::string& text) {
  const std::size_t before = text.size();
  text += element.value();
  for (pugi::xml_node part = element.first_child(); !part.empty(); part = part.next_sibling())
    text += part.value();
  if (!is_utf8(std::string_view(text).substr(before))) refuse_xml(say("a text is not UTF-8"));
}

}  // namespace basiscope
