#include "render/eml.hpp"

#include <fmt/core.h>

#include "render/document/outline.hpp"
#include "render/docx/package.hpp"
#include "render/phrases.hpp"
#include "render/text/summary.hpp"
#include "util/text.hpp"
#include "util/utf8.hpp"

namespace basiscope {
namespace {

/// Gives the HTML of each kind of block. Mail programs keep only the styles that an element has itself.
struct MailBody {
  static std::string look(const TextStyle& style, Colour ink) {
    return fmt::format("font:{}{:.0f}px Arial,sans-serif;color:#{:06X};", style.bold ? "bold " : "",
                       style.size * 1.55, ink);
  }

  static std::string cell(const Grid::Column& column, const Grid::Cell& content, bool is_header) {
    return fmt::format(
        R"(<{0} colspan="{1}" align="{2}" valign="top" style="{3}background:#{4:06X};border-bottom:1px solid #{5:06X}">{6}</{0}>)",
        is_header ? "th" : "td", content.span, column.align == Grid::Column::Align::right ? "right" : "left",
        look(styles::cell, content.ink), content.paper, colours::line, xml_text(content.text));
  }

  static std::string table(const std::string& rows) {
    return R"(<table width="100%" cellspacing="0" cellpadding="5">)" + rows + "</table>";
  }

  std::string operator()(const Paragraph& paragraph) const {
    const TextStyle& style = *paragraph.style;
    const std::string lead =
        fmt::format(R"(<b style="color:#{:06X}">{}</b> )", paragraph.tone.ink, xml_text(paragraph.lead));
    return fmt::format(R"(<p style="{}margin:{:.0f}px 0 {:.0f}px;{}">{}{}</p>)", look(style, style.colour),
                       style.space_before * 1.5, style.space_after * 1.5,
                       &style == &styles::verdict
                           ? fmt::format("padding:10px;background:#{:06X}", paragraph.tone.paper)
                           : "",
                       paragraph.lead.empty() ? "" : lead, xml_text(paragraph.text));
  }

  std::string operator()(const Grid& grid) const {
    std::string rows;
    for (const Grid::Column& column : grid.columns) rows += cell(column, {column.label, colours::calm}, true);
    rows = grid.has_header ? "<tr>" + rows + "</tr>" : "";
    for (const std::vector<Grid::Cell>& row : grid.rows) {
      rows += "\n<tr>";
      for (std::size_t first = 0; const Grid::Cell& each : row)
        rows += cell(grid.columns[std::exchange(first, first + each.span)], each, false);
      rows += "</tr>";
    }
    return table(rows);
  }

  std::string operator()(const Tiles& tiles) const {
    std::string cells;
    for (const Tiles::Tile& tile : tiles.tiles)
      cells += fmt::format(R"(<td style="{}background:#{:06X}">{}<br><span style="{}">{}</span></td>)",
                           look(styles::note, colours::muted), colours::calm, xml_text(tile.label),
                           look(styles::figure, colours::navy), xml_text(tile.value));
    return table("<tr>" + cells + "</tr>");
  }

  /// A mail has no pages and no pictures.
  template <class Other>
  std::string operator()(const Other& /*block*/) const {
    return {};
  }
};

/// No line of it is longer than 76 characters, or can be taken for a boundary.
std::string quoted_printable(std::string_view text) {
  constexpr std::size_t longest = 72;
  std::string coded;
  while (!text.empty()) {
    std::size_t start = coded.size();
    for (const char c : take_line(text)) {
      if (coded.size() - start > longest) start = coded.append("=\r\n").size();
      const bool is_plain = c >= ' ' && c <= '~' && c != '=' && (c != '.' || coded.size() > start);
      coded += is_plain ? std::string(1, c) : fmt::format("={:02X}", static_cast<unsigned char>(c));
    }
    if (coded.ends_with(' ')) coded.replace(coded.size() - 1, 1, "=20");
    coded += "\r\n";
  }
  return coded;
}

/// As the encoded words of RFC 2047, each on a line of its own and with whole characters.
std::string encoded_words(std::string_view text) {
  constexpr std::size_t longest = 42;
  std::vector<std::string> words;
  while (!text.empty()) {
    std::string word;
    while (!text.empty() && word.size() < longest) {
      const std::string_view before = text;
      take_character(text);
      for (const char c : before.substr(0, before.size() - text.size()))
        word += is_letter(c) || is_digit(c) ? std::string(1, c)
                : c == ' '                  ? "_"
                                            : fmt::format("={:02X}", static_cast<unsigned char>(c));
    }
    words.push_back("=?utf-8?Q?" + word + "?=");
  }
  return join(words, "\r\n ");
}

std::string mail_date(UtcTime time) {
  constexpr std::string_view months = "JanFebMarAprMayJunJulAugSepOctNovDec";
  const CalendarDate date = calendar_date(time.day());
  return fmt::format("{} {} {} {} +0000", date.day,
                     months.substr(static_cast<std::size_t>(date.month - 1) * 3, 3), date.year,
                     format_clock(time.time_of_day()));
}

}  // namespace

void write_eml(const Report& report, UtcTime now, const Sink& sink) {
  constexpr Screen text_part{.width = 110, .height = 2000};
  const std::string subject =
      printed(joined({joined({label_of(report.rating), full_title(report)}, " "), report.verdict}, ". "));
  std::string text;
  write_text(report, text_part, [&](std::string_view lines) { text += lines; });
  std::string html =
      R"(<!DOCTYPE html><html><head><meta charset="utf-8"></head><body style="background:#FFFFFF;max-width:1000px">)";
  for (const Block& block : outline(report).blocks) html += '\n' + std::visit(MailBody(), block);
  html += "</body></html>";

  // Outlook opens a mail that is marked as unsent ready to be sent.
  sink(fmt::format("X-Mailer: basiscope {}\r\nX-Unsent: 1\r\nDate: {}\r\n", report.version, mail_date(now)));
  if (!report.envelope.from.empty()) sink("From: " + printable(report.envelope.from) + "\r\n");
  if (!report.envelope.to.empty()) sink("To: " + printable(report.envelope.to) + "\r\n");
  sink("Subject: " + encoded_words(subject) + "\r\nMIME-Version: 1.0\r\n");
  sink("Content-Type: multipart/alternative; boundary=\"=_basiscope\"\r\n\r\n");
  for (const auto& [type, content] : {std::pair("plain", &text), std::pair("html", &html)})
    sink(
        fmt::format("--=_basiscope\r\nContent-Type: text/{}; charset=utf-8\r\nContent-Transfer-Encoding: "
                    "quoted-printable\r\n\r\n{}",
                    type, quoted_printable(*content)));
  sink("--=_basiscope--\r\n");
}

}  // namespace basiscope
