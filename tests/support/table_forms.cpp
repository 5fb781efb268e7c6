#include "support/table_forms.hpp"

#include <fmt/core.h>

#include "util/text.hpp"
#include "util/utf8.hpp"

namespace basiscope::test {
namespace {

std::string escaped_for_markup(std::string_view text) {
  std::string escaped;
  for (const char c : text) escaped += c == '<' ? "&lt;" : c == '&' ? "&amp;" : std::string(1, c);
  return escaped;
}

/// `cell` gets the escaped text.
std::string marked_up(const Grid& grid, const char* row_tag, std::size_t padding,
                      const std::function<std::string(const std::string&)>& cell) {
  std::string text = "<!--" + std::string(padding, 'x') + "-->";
  for (const Texts& row : grid) {
    text += fmt::format("<{}>", row_tag);
    for (const std::string& each : row) text += cell(escaped_for_markup(each));
    text += fmt::format("</{}>\n", row_tag);
  }
  return text;
}

std::string in_base64(std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    unsigned bits = 0;
    for (std::size_t i = 0; i < 3; ++i)
      bits = bits << 8U | (i < group.size() ? static_cast<unsigned char>(group[i]) : 0U);
    for (std::size_t i = 0; i < 4; ++i) text += i <= group.size() ? digits[bits >> (18 - 6 * i) & 63U] : '=';
    if (at % 57 == 54) text += "\r\n";
  }
  return text;
}

std::string in_quoted_printable(std::string_view bytes) {
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    const auto byte = static_cast<unsigned char>(bytes[at]);
    text +=
        byte > ' ' && byte < 0x7F && byte != '=' ? std::string(1, bytes[at]) : fmt::format("={:02X}", byte);
    if (at % 25 == 24) text += "=\r\n";
  }
  return text;
}

}  // namespace

std::string as_csv(const Grid& grid, char separator, const std::string& line_end, bool quote_all) {
  std::string text;
  for (const Texts& row : grid) {
    for (const std::string& cell : row) {
      const bool quoted =
          quote_all || cell.find_first_of(std::string("\"\n") + separator) != std::string::npos;
      text.append(quoted ? 1 : 0, '"');
      for (const char c : cell) text.append(c == '"' ? 2 : 1, c);
      text.append(quoted ? 1 : 0, '"');
      text += &cell == &row.back() ? line_end : std::string(1, separator);
    }
  }
  return text;
}

std::string as_tab_list(const Grid& grid, const std::string& line_end) {
  std::string text;
  for (const Texts& row : grid) text.append("\t").append(trim(join(row, "\t"))).append(line_end);
  return text;
}

std::string as_pipe_list(const Grid& grid, const std::string& line_end) {
  std::size_t width = 10;
  for (const Texts& row : grid) {
    for (const std::string& cell : row) width = std::max(width, display_width(cell));
  }
  const std::string rule = std::string(grid.front().size() * (width + 1) + 1, '-') + line_end;
  std::string text = rule;
  for (const Texts& row : grid) {
    for (const std::string& cell : row) text += '|' + cell + std::string(width - display_width(cell), ' ');
    text += '|' + line_end + (&row == grid.data() ? rule : "");
  }
  return text + rule;
}

std::string as_html(const Grid& grid, std::size_t padding) {
  return "<html><body><table>" +
         marked_up(grid, "tr", padding, [](const std::string& text) { return "<td>" + text + "</td>"; }) +
         "</table></body></html>";
}

std::string as_mhtml(const Grid& grid, bool base64, std::size_t padding) {
  const std::string page = as_html(grid, padding);
  return fmt::format(
      "MIME-Version: 1.0\r\nContent-Type: multipart/related; "
      "boundary=\"part\"\r\n\r\n--part\r\nContent-Type: text/html; charset=utf-8\r\n"
      "Content-Transfer-Encoding: {}\r\n\r\n{}\r\n--part--\r\n",
      base64 ? "base64" : "quoted-printable", base64 ? in_base64(page) : in_quoted_printable(page));
}

std::string as_spreadsheetml(const Grid& grid, std::size_t padding) {
  const auto cell = [](const std::string& text) {
    return R"(<Cell><Data Type="String">)" + text + "</Data></Cell>";
  };
  return "<Workbook><Worksheet><Table>" + marked_up(grid, "Row", padding, cell) +
         "</Table></Worksheet></Workbook>";
}

Files workbook_parts(const Grid& grid, bool shared_strings, std::size_t padding) {
  std::string strings;
  int count = 0;
  const std::string rows = marked_up(grid, "row", padding, [&](const std::string& text) {
    if (!shared_strings) return R"(<c t="inlineStr"><is><t>)" + text + "</t></is></c>";
    strings += "<si><t>" + text + "</t></si>";
    return fmt::format(R"(<c t="s"><v>{}</v></c>)", count++);
  });
  return {{"xl/workbook.xml", R"(<workbook><sheets><sheet name="S" id="a"/></sheets></workbook>)"},
          {"xl/_rels/workbook.xml.rels",
           R"(<Relationships><Relationship Id="a" Type="/worksheet" Target="s.xml"/></Relationships>)"},
          {"xl/s.xml", "<worksheet><sheetData>" + rows + "</sheetData></worksheet>"},
          {"xl/sharedStrings.xml", "<sst>" + strings + "</sst>"},
          {"xl/styles.xml",
           R"(<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0000"/></numFmts><cellXfs>)"
           R"(<xf/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs></styleSheet>)"}};
}

std::string as_utf16(std::string_view utf8, bool big_endian) {
  std::string bytes;
  const auto add = [&](char32_t unit) {
    for (const bool high : {big_endian, !big_endian}) bytes += static_cast<char>(high ? unit >> 8U : unit);
  };
  add(0xFEFF);
  while (!utf8.empty()) {
    const char32_t character = *take_character(utf8);
    if (character > 0xFFFF) add(0xD800 + ((character - 0x10000) >> 10U));
    add(character > 0xFFFF ? 0xDC00 + (character & 0x3FFU) : character);
  }
  return bytes;
}

std::string as_windows_1252(std::string_view utf8) {
  std::string bytes;
  while (!utf8.empty()) bytes += static_cast<char>(*take_character(utf8));
  return bytes;
}

}  // namespace basiscope::test
