#include "render/xlsx/plain_book.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>
#include <utility>

#include "render/plot.hpp"
#include "render/xlsx/book.hpp"
#include "render/xlsx/cell_text.hpp"
#include "render/zip.hpp"
#include "util/text.hpp"
#include "util/utf8.hpp"

namespace basiscope {
namespace {

constexpr std::string_view open_xml = "http://schemas.openxmlformats.org";

/// In the order of `plain_styles`.
enum class PlainStyle { general, whole, date, time, clock, text, fixed_text, wrapped, header, number_header };

std::string plain_styles() {
  constexpr const char* left = R"(<alignment horizontal="left" indent="1"/>)";
  std::string cells;
  for (const auto& [format, alignment] : {std::pair(0, ""),
                                          {1, ""},
                                          {164, ""},
                                          {165, ""},
                                          {166, ""},
                                          {0, left},
                                          {49, left},
                                          {0, R"(<alignment horizontal="left" indent="1" wrapText="1"/>)"}})
    cells += fmt::format(
        R"(<xf numFmtId="{}" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyAlignment="1">{}</xf>)",
        format, alignment);
  for (const char* side : {R"("left" indent="1")", R"("right")"})
    cells += fmt::format(
        R"(<xf numFmtId="0" fontId="1" fillId="2" borderId="0" xfId="0" applyFont="1" applyFill="1" applyAlignment="1"><alignment horizontal={} vertical="top" wrapText="1"/></xf>)",
        side);
  return fmt::format(R"(<styleSheet xmlns="{}/spreadsheetml/2006/main"><numFmts count="3">
<numFmt numFmtId="164" formatCode="yyyy\-mm\-dd"/><numFmt numFmtId="165" formatCode="yyyy\-mm\-dd hh:mm:ss"/>
<numFmt numFmtId="166" formatCode="hh:mm:ss"/></numFmts><fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><color rgb="FFFFFFFF"/><name val="Calibri"/></font></fonts><fills count="3">
<fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>
<fill><patternFill patternType="solid"><fgColor rgb="FF{:06X}"/></patternFill></fill></fills>
<borders count="1"><border/></borders><cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="10">{}</cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>)",
                     open_xml, colours::navy, cells);
}

class PlainBook {
 public:
  PlainBook(const std::vector<TableColumn>& columns, const Sink& sink) : columns_(columns), zip_(sink) {
    for (const TableColumn& column : columns) {
      std::string address = CellAt{nullptr, 0, letters_.size()}.address();
      address.pop_back();
      letters_.push_back(std::move(address));
      widths_.push_back(std::min(display_width(column.label) + 2, static_cast<std::size_t>(widest_header)));
    }
  }

  void add(const Row& row) {
    constexpr std::size_t measured_rows = 2000;
    if (rows_ == LXW_ROW_MAX) end_sheet();
    begin_row();
    const bool is_measured = !has_begun_ && last_rows_.empty() && rows_ < measured_rows;
    for (std::size_t i = 0; i < row.size(); ++i) {
      add_cell(i, row[i]);
      if (is_measured) widths_[i] = std::max(widths_[i], display_width(row[i].exact()) * 6 / 5);
    }
    put("</row>");
    if (!is_measured && xml_.size() > 60'000) flush();
  }

  std::int64_t finish() {
    end_sheet();
    std::string types;
    std::string links;
    std::string sheets;
    std::string names;
    for (std::size_t nth = 1; nth <= last_rows_.size(); ++nth) {
      const std::string name = nth == 1 ? "Data" : fmt::format("Data {}", nth);
      types += type_of(fmt::format("worksheets/sheet{}", nth), "worksheet");
      links += link_to(fmt::format("worksheets/sheet{}", nth), "worksheet", nth);
      sheets += fmt::format(R"(<sheet name="{0}" sheetId="{1}" r:id="rId{1}"/>)", name, nth);
      names += fmt::format(
          R"(<definedName name="_xlnm._FilterDatabase" localSheetId="{0}" hidden="1">'{1}'!$A$1:${2}${3}</definedName>)"
          R"(<definedName name="_xlnm.Print_Titles" localSheetId="{0}">'{1}'!$1:$1</definedName>)",
          nth - 1, name, letters_.back(), last_rows_[nth - 1]);
    }
    const auto relations = [](const std::string& all) {
      return fmt::format(R"(<Relationships xmlns="{}/package/2006/relationships">{}</Relationships>)",
                         open_xml, all);
    };
    add_part("xl/styles.xml", plain_styles());
    add_part(
        "xl/workbook.xml",
        fmt::format(
            R"(<workbook xmlns="{0}/spreadsheetml/2006/main" xmlns:r="{0}/officeDocument/2006/relationships">)"
            R"(<bookViews><workbookView/></bookViews><sheets>{1}</sheets><definedNames>{2}</definedNames></workbook>)",
            open_xml, sheets, names));
    add_part("xl/_rels/workbook.xml.rels",
             relations(links + link_to("styles", "styles", last_rows_.size() + 1)));
    add_part("_rels/.rels", relations(link_to("xl/workbook", "officeDocument", 1)));
    add_part(
        "[Content_Types].xml",
        fmt::format(R"(<Types xmlns="{}/package/2006/content-types"><Default Extension="rels" )"
                    R"(ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{}</Types>)",
                    open_xml, type_of("workbook", "sheet.main") + type_of("styles", "styles") + types));
    zip_.finish();
    return cut_texts_;
  }

 private:
  static std::string type_of(std::string_view part, const char* type) {
    return fmt::format(
        R"(<Override PartName="/xl/{}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.{}+xml"/>)",
        part, type);
  }
  static std::string link_to(std::string_view part, const char* type, std::size_t nth) {
    return fmt::format(
        R"(<Relationship Id="rId{}" Type="{}/officeDocument/2006/relationships/{}" Target="{}.xml"/>)", nth,
        open_xml, type, part);
  }

  void add_part(const std::string& path, const std::string& xml) {
    zip_.begin_file(path);
    zip_.write("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n" + xml);
  }

  void put(std::string_view text) { xml_.append(text.data(), text.data() + text.size()); }

  void begin_row() {
    if (rows_ == 0) add_header();
    row_number_ = std::to_string(++rows_);
    fmt::format_to(fmt::appender(xml_), FMT_COMPILE("<row r=\"{}\">"), row_number_);
  }

  void add_header() {
    row_number_ = std::to_string(++rows_);
    put(R"(<row r="1" ht="31" customHeight="1">)");
    for (std::size_t i = 0; i < columns_.size(); ++i)
      add_text(i, columns_[i].label,
               is_numeric(columns_[i].unit) ? PlainStyle::number_header : PlainStyle::header);
    put("</row>");
  }

  void begin_cell(std::size_t column, PlainStyle style) {
    fmt::format_to(fmt::appender(xml_), FMT_COMPILE("<c r=\"{}{}\" s=\"{}\""), letters_[column], row_number_,
                   static_cast<char>('0' + static_cast<int>(style)));
  }

  void add_cell(std::size_t column, const Value& value) {
    using enum PlainStyle;
    if (value.empty()) return;
    const Unit unit = columns_[column].unit;
    if (const std::optional<double> number = cell_number(value, unit)) {
      begin_cell(column, unit == Unit::date                           ? date
                         : unit == Unit::time                         ? time
                         : unit == Unit::clock                        ? clock
                         : std::holds_alternative<double>(value.data) ? general
                                                                      : whole);
      fmt::format_to(fmt::appender(xml_), FMT_COMPILE("><v>{}</v></c>"), *number);
      return;
    }
    const std::string exact = value.exact();
    // So that it stays text when someone edits the cell.
    add_text(column, exact,
             exact.size() < 256 && contains("=+-@", exact.substr(0, 1)) ? fixed_text
             : contains(exact, "\n")                                    ? wrapped
                                                                        : text);
  }

  void add_text(std::size_t column, std::string_view text, PlainStyle style) {
    begin_cell(column, style);
    put(!text.empty() && (is_blank(text.front()) || is_blank(text.back()))
            ? R"( t="inlineStr"><is><t xml:space="preserve">)"
            : R"( t="inlineStr"><is><t>)");
    for (const char c : cell_text(text, cut_texts_)) {
      if (c == '<' || c == '>' || c == '&') {
        put(c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;");
      } else {
        xml_.push_back(c);
      }
    }
    put("</t></is></c>");
  }

  /// The widths come before the rows, and so the first rows wait for them.
  void flush() {
    if (!std::exchange(has_begun_, true)) {
      std::string widths;
      for (std::size_t i = 0; i < widths_.size(); ++i)
        widths += fmt::format(R"(<col min="{0}" max="{0}" width="{1}" customWidth="1"/>)", i + 1,
                              std::min(static_cast<double>(widths_[i]) + 3, widest_column));
      add_part(
          fmt::format("xl/worksheets/sheet{}.xml", last_rows_.size() + 1),
          fmt::format(
              R"(<worksheet xmlns="{}/spreadsheetml/2006/main"><sheetPr><pageSetUpPr fitToPage="1"/></sheetPr><sheetViews>)"
              R"(<sheetView workbookViewId="0"><pane xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" )"
              R"(state="frozen"/></sheetView></sheetViews><cols>{}</cols><sheetData>)",
              open_xml, widths));
    }
    zip_.write({xml_.data(), xml_.size()});
    xml_.clear();
  }

  void end_sheet() {
    if (rows_ == 0) add_header();
    put(fmt::format(
        R"(</sheetData><autoFilter ref="A1:{}{}"/><pageMargins left="0.7" right="0.7" top="0.75" bottom="0.75" )"
        R"(header="0.3" footer="0.3"/><pageSetup paperSize="9" fitToHeight="0" orientation="landscape"/><headerFooter>)"
        R"(<oddFooter>&amp;L&amp;A&amp;RPage &amp;P of &amp;N</oddFooter></headerFooter></worksheet>)",
        letters_.back(), rows_));
    flush();
    last_rows_.push_back(std::exchange(rows_, 0));
    has_begun_ = false;
  }

  const std::vector<TableColumn>& columns_;
  ZipWriter zip_;
  std::vector<std::string> letters_;
  std::vector<std::size_t> widths_;
  /// Of each sheet that has ended.
  std::vector<std::size_t> last_rows_;
  std::int64_t cut_texts_ = 0;

  /// Of the sheet at hand: its rows with the header, and what is not yet packed.
  std::size_t rows_ = 0;
  std::string row_number_;
  fmt::memory_buffer xml_;
  bool has_begun_ = false;
};

}  // namespace

std::int64_t write_plain_book(const Listing& listing, const Sink& sink) {
  PlainBook book(listing.columns, sink);
  listing.for_each_row([&](const Row& row) { book.add(row); });
  return book.finish();
}

}  // namespace basiscope
