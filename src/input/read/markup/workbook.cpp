#include "read/markup/workbook.hpp"

#include <charconv>
#include <map>

#include "read/limits.hpp"
#include "read/markup/xml.hpp"
#include "read/markup/xml_pieces.hpp"
#include "util/utf8.hpp"

namespace basiscope {
namespace {

void read_part(const std::vector<Source>& parts, std::string_view path, MarkupHandler& handler) {
  const Source* const part = find_part(parts, path);
  if (part == nullptr) return;
  XmlReader reader(open_text(part->open), handler);
  while (reader.advance()) {
  }
}

/// Reads the relationships first, then the workbook.
struct SheetListHandler final : MarkupHandler {
  std::map<std::string, std::string, std::less<>> worksheets;
  std::vector<std::pair<std::string, std::string>> names_and_paths;
  bool from_1904 = false;

  void start(std::string_view name, const Attributes& attributes) override {
    if (name == "Relationship" && attributes["Type"].ends_with("/worksheet")) {
      const std::string target(attributes["Target"]);
      worksheets.emplace(attributes["Id"], target.starts_with('/') ? target.substr(1) : "xl/" + target);
    } else if (name == "workbookPr") {
      from_1904 = from_1904 || attributes["date1904"] == "1" || attributes["date1904"] == "true";
    } else if (const auto found = worksheets.find(attributes["id"]);
               name == "sheet" && found != worksheets.end()) {
      names_and_paths.emplace_back(attributes["name"], found->second);
    }
  }
};

CellStyle built_in_style(std::size_t id) {
  if ((id >= 18 && id <= 21) || (id >= 45 && id <= 47)) return {CellStyle::Kind::time};
  const bool date = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
  return {date ? CellStyle::Kind::date : CellStyle::Kind::number};
}

struct StylesHandler final : MarkupHandler {
  std::vector<CellStyle> styles;
  std::map<std::size_t, CellStyle> formats;
  std::vector<GridRow::Shade> fills;
  std::string section;

  void start(std::string_view name, const Attributes& attributes) override {
    if (name == "numFmts" || name == "fills" || name == "cellXfs") {
      section = name;
    } else if (section == "numFmts" && name == "numFmt") {
      formats[attributes.number("numFmtId")] = style_of_format(attributes["formatCode"]);
    } else if (section == "fills") {
      read_fill(name, attributes);
    } else if (section == "cellXfs" && name == "xf") {
      const std::size_t id = attributes.number("numFmtId");
      CellStyle& style = styles.emplace_back(formats.contains(id) ? formats[id] : built_in_style(id));
      if (const std::size_t fill = attributes.number("fillId"); fill < fills.size())
        style.shade = fills[fill];
    }
  }
  void end(std::string_view name) override {
    if (name == section) section.clear();
  }

  void read_fill(std::string_view name, const Attributes& attributes) {
    if (name == "fill") fills.push_back(GridRow::Shade::none);
    if (fills.empty()) return;
    if (name == "patternFill" && attributes["patternType"] == "solid") fills.back() = GridRow::Shade::other;
    // The palette's two yellows, which ALV gives to totals and subtotals.
    if (name == "fgColor" && (attributes["indexed"] == "13" || attributes["indexed"] == "43")) {
      fills.back() = GridRow::Shade::sap_total;
    }
  }
};

}  // namespace

const Source* find_part(const std::vector<Source>& parts, std::string_view path) {
  const auto found = std::find_if(parts.begin(), parts.end(),
                                  [&](const Source& part) { return equals_ignoring_case(part.name, path); });
  return found == parts.end() ? nullptr : &*found;
}

Workbook read_workbook(const std::vector<Source>& parts) {
  SheetListHandler handler;
  read_part(parts, "xl/_rels/workbook.xml.rels", handler);
  read_part(parts, "xl/workbook.xml", handler);
  Workbook workbook{.from_1904 = handler.from_1904};
  for (const auto& [name, path] : handler.names_and_paths) {
    if (const Source* part = find_part(parts, path)) workbook.sheets.push_back({name, *part});
  }
  if (workbook.sheets.empty() || workbook.sheets.size() < handler.names_and_paths.size()) {
    throw Failure({.cause = say("a sheet is missing from the workbook"), .remedy = say("Export it again.")});
  }
  return workbook;
}

std::vector<CellStyle> read_cell_styles(const std::vector<Source>& parts) {
  StylesHandler handler;
  read_part(parts, "xl/styles.xml", handler);
  return std::move(handler.styles);
}

SharedStrings read_shared_strings(const std::vector<Source>& parts) {
  SharedStrings strings;
  const Source* const part = find_part(parts, "xl/sharedStrings.xml");
  if (part == nullptr) return strings;
  XmlPieces pieces(open_text(part->open), {"sst", "si"});
  std::string text;
  for (std::string piece; pieces.cut(piece, block_size);) {
    pieces.for_each_item(piece, [&](pugi::xml_node item) {
      read_rich_text(item, text);
      limits::check_cell(text);
      strings.texts += text;
      strings.begins.push_back(strings.texts.size());
    });
  }
  return strings;
}

void read_rich_text(const pugi::xml_node& item, std::string& text) {
  text.clear();
  for (pugi::xml_node part = item.first_child(); !part.empty(); part = part.next_sibling()) {
    const std::string_view name = local_name_of(part);
    if (name == "t") append_text_of(part, text);
    if (name != "r") continue;
    for (const pugi::xml_node within : part) {
      if (local_name_of(within) == "t") append_text_of(within, text);
    }
  }
  if (contains(text, "_x")) text = unescape_xlsx(text);
}

std::string unescape_xlsx(std::string_view text) {
  constexpr std::size_t escape_size = 7;
  std::string result;
  for (std::size_t at = text.find("_x"); at != std::string_view::npos && at + escape_size <= text.size();
       at = text.find("_x")) {
    std::uint32_t code = 0;
    const char* const close = &text[at + escape_size - 1];
    const bool escape = *close == '_' && std::from_chars(&text[at + 2], close, code, 16).ptr == close;
    result += text.substr(0, escape ? at : at + 1);
    if (escape) append_character(result, code);
    text.remove_prefix(at + (escape ? escape_size : 1));
  }
  return result.append(text);
}

}  // namespace basiscope
