#include "read/markup/xml.hpp"

#include <algorithm>

#include "read/limits.hpp"

namespace basiscope {

std::string code_page_of_xml(Stream& bytes) {
  const std::string head = peek(bytes, 200);
  return head.starts_with("<?xml") ? declared_code_page(head.substr(0, head.find('>')), "encoding") : "";
}

XmlReader::XmlReader(TextFile text, MarkupHandler& handler) : parser_(Markup::xml, handler) {
  text.encoding->declare(code_page_of_xml(text.bytes));
  stream_ = in_utf8(std::move(text));
}

bool XmlReader::advance() {
  limits::check_line(parser_.since_tag(), say("a tag or text of the XML"));
  // The rows of a block are all held at once, and an unfinished tag is searched again with each block.
  const std::size_t size = std::max(block_size / 4, parser_.since_tag() / 2);
  const bool is_last = replace_from(*stream_, block_, 0, size) < size;
  parser_.parse(block_, is_last);
  return !is_last;
}

}  // namespace basiscope
