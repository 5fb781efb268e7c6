#include "read/markup/html_tokens.hpp"

#include <array>
#include <charconv>
#include <cstdint>

#include "read/limits.hpp"
#include "util/text.hpp"
#include "util/utf8.hpp"

namespace basiscope {
namespace {

std::optional<char32_t> resolve_reference(std::string_view name) {
  static const std::vector<std::string_view> latin_letters = split(
      "Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml "
      "ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig "
      "agrave aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc euml igrave iacute icirc iuml "
      "eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml",
      ' ');
  constexpr std::array<std::pair<std::string_view, char32_t>, 10> others{{{"nbsp", 0xA0},
                                                                          {"amp", '&'},
                                                                          {"lt", '<'},
                                                                          {"gt", '>'},
                                                                          {"quot", '"'},
                                                                          {"apos", '\''},
                                                                          {"euro", 0x20AC},
                                                                          {"deg", 0xB0},
                                                                          {"sect", 0xA7},
                                                                          {"micro", 0xB5}}};
  if (name.size() > 1 && name.starts_with('#')) {
    const bool hex = to_lower(name[1]) == 'x';
    std::uint32_t code = 0;
    const char* const end = name.data() + name.size();
    const auto result = std::from_chars(name.data() + (hex ? 2 : 1), end, code, hex ? 16 : 10);
    return result.ec == std::errc() && result.ptr == end ? std::optional<char32_t>(code) : std::nullopt;
  }
  for (const auto& [known, character] : others) {
    if (name == known) return character;
  }
  const auto letter = std::find(latin_letters.begin(), latin_letters.end(), name);
  if (letter == latin_letters.end()) return std::nullopt;
  return static_cast<char32_t>(0xC0 + (letter - latin_letters.begin()));
}

}  // namespace

bool HtmlTokens::fill() {
  buffer_.erase(0, at_);
  at_ = 0;
  limits::check_line(buffer_.size(), "a tag or text of the page");
  return append_from(*stream_, buffer_, block_size) > 0;
}

std::size_t HtmlTokens::distance_to(std::string_view text, std::size_t from) {
  for (;; ++from) {
    while (at_ + from + text.size() > buffer_.size()) {
      if (!fill()) return buffer_.size() - at_;
    }
    if (equals_ignoring_case({&buffer_[at_ + from], text.size()}, text)) return from;
  }
}

std::string HtmlTokens::take(std::size_t size) {
  std::string taken = buffer_.substr(at_, size);
  at_ += taken.size();
  return taken;
}

std::optional<HtmlToken> HtmlTokens::next() {
  constexpr std::string_view comment = "<!--";
  for (;;) {
    if (at_ + comment.size() > buffer_.size()) fill();
    const std::string_view ahead = std::string_view(buffer_).substr(at_, comment.size());
    if (ahead.empty()) return std::nullopt;
    if (ahead.size() < 2 || ahead[0] != '<' ||
        !(is_letter(ahead[1]) || contains("/!?", ahead.substr(1, 1)))) {
      return HtmlToken{.content = take(distance_to("<", 1))};
    }
    if (ahead == comment) {
      take(distance_to("-->", 2) + 3);
      continue;
    }
    const std::string tag = take(distance_to(">", 1) + 1);
    const std::size_t name_end = std::min(tag.find_first_of(" \t\r\n>/", 2), tag.size());
    HtmlToken token{lower(std::string_view(tag).substr(1, name_end - 1)), tag.substr(name_end)};
    if (token.tag != "script" && token.tag != "style" && token.tag != "title") return token;
    take(distance_to("</" + token.tag, 0));
  }
}

void append_html_text(std::string& output, std::string_view html) {
  constexpr std::size_t longest_reference = 10;
  constexpr char32_t no_break_space = 0xA0;
  while (!html.empty()) {
    const std::size_t end =
        html.front() == '&' ? html.substr(0, longest_reference).find(';') : std::string_view::npos;
    if (const auto character =
            end == std::string_view::npos ? std::nullopt : resolve_reference(html.substr(1, end - 1))) {
      append_character(output, *character == no_break_space ? U' ' : *character);
      html.remove_prefix(end + 1);
      continue;
    }
    if (!is_blank(html.front())) {
      output += html.front();
    } else if (!output.empty() && output.back() != ' ') {
      output += ' ';
    }
    html.remove_prefix(1);
  }
}

}  // namespace basiscope
