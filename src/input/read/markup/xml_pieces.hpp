#pragma once

#include <pugixml.hpp>
#include <string>
#include <vector>

#include "read/bytes/encoding.hpp"

namespace basiscope {

/// Cuts a document that is mostly one long list into small, well-formed documents. Those can be parsed side
/// by side, and by pugixml, which is several times as fast as a streaming parser but needs a document whole.
class XmlPieces {
 public:
  /// `path` names the elements from the root to an item of the list, without their namespace prefix.
  XmlPieces(TextFile text, std::vector<std::string_view> path);

  /// Replaces `piece` with the next, of about `size` bytes. False at the end.
  bool cut(std::string& piece, std::size_t size);
  double progress() const { return stream_->progress(); }

  /// Calls `visit` with each item of a piece, which it spoils. Throws `Failure` if that is malformed. Any
  /// number of threads at once.
  template <class Visit>
  void for_each_item(std::string& piece, Visit visit) const;

 private:
  static void parse(std::string& piece, pugi::xml_document& document);
  std::vector<pugi::xml_node> items_of(pugi::xml_node document) const;
  std::size_t last_gap(std::string_view text);
  void close(std::string& piece) const;

  Stream stream_;
  std::vector<std::string_view> path_;
  /// Of the items, with its colon.
  std::string prefix_;
  std::string carried_;
  bool has_ended_ = false;
};

template <class Visit>
void XmlPieces::for_each_item(std::string& piece, Visit visit) const {
  pugi::xml_document document;
  parse(piece, document);
  for (const pugi::xml_node item : items_of(document)) visit(item);
}

/// Without its namespace prefix.
inline std::string_view local_name_of(pugi::xml_node node) {
  const char* begin = node.name();
  const char* end = begin;
  for (; *end != '\0'; ++end) begin = *end == ':' ? end + 1 : begin;
  return {begin, static_cast<std::size_t>(end - begin)};
}

/// Appends the text that stands directly within an element. Throws `Failure` unless it is UTF-8.
void append_text_of(pugi::xml_node element, std::string& text);

}  // namespace basiscope
