#include "render/docx/docx.hpp"

#include <fmt/core.h>

#include "render/document/outline.hpp"
#include "render/docx/chart_part.hpp"
#include "render/docx/fixed_parts.hpp"
#include "render/docx/package.hpp"
#include "render/pdf/pdf.hpp"
#include "render/xlsx/native_chart.hpp"

namespace basiscope {
namespace {

constexpr const char* main_part = "word/document.xml";
constexpr const char* drawing_schemas = "http://schemas.openxmlformats.org/drawingml/2006/";
constexpr const char* keep_with_next = "<w:keepNext/>";
constexpr std::array<const char*, 3> alignments{"left", "center", "right"};
/// Our styles space lines by 1.1 times Arial's height of 1.15. A cell has half a point less above and below,
/// and a border.
constexpr Spacing word_spacing{.leading = 1.1 * 1.15, .row_saving = 0.5, .above_footer = 0};

std::string text_run(const std::string& text, const std::string& look = {}) {
  return fmt::format(R"(<w:r>{}<w:t xml:space="preserve">{}</w:t></w:r>)",
                     look.empty() ? "" : "<w:rPr>" + look + "</w:rPr>", xml_text(text));
}

std::string styled(const TextStyle& style, const std::string& runs, const std::string& layout = {}) {
  return fmt::format(R"(<w:p><w:pPr><w:pStyle w:val="{}"/>{}</w:pPr>{}</w:p>)", style_id(style), layout,
                     runs);
}

std::string shading(Colour paper) {
  return paper == colours::white
             ? ""
             : fmt::format(R"(<w:shd w:val="clear" w:color="auto" w:fill="{:06X}"/>)", paper);
}

std::string table_cell(double width, Colour paper, const std::string& paragraphs, std::size_t span = 1) {
  return fmt::format(R"(<w:tc><w:tcPr><w:tcW w:w="{}" w:type="dxa"/>{}</w:tcPr>{}</w:tc>)", twips(width),
                     (span > 1 ? fmt::format(R"(<w:gridSpan w:val="{}"/>)", span) : "") + shading(paper),
                     paragraphs);
}

std::string table_row(const std::string& cells, bool is_header) {
  return fmt::format("<w:tr><w:trPr><w:cantSplit/>{}</w:trPr>{}</w:tr>", is_header ? "<w:tblHeader/>" : "",
                     cells);
}

std::string table_of(const std::vector<double>& widths, double across, double down,
                     const std::string& borders, const std::string& rows) {
  std::string columns;
  for (const double width : widths) columns += fmt::format(R"(<w:gridCol w:w="{}"/>)", twips(width));
  return fmt::format(
      R"(<w:tbl><w:tblPr><w:tblStyle w:val="{0}"/><w:tblW w:w="{1}" w:type="dxa"/>{2}<w:tblLayout w:type="fixed"/><w:tblCellMar>)"
      R"(<w:top w:w="{4}" w:type="dxa"/><w:left w:w="{3}" w:type="dxa"/><w:bottom w:w="{4}" w:type="dxa"/><w:right w:w="{3}" w:type="dxa"/>)"
      R"(</w:tblCellMar></w:tblPr><w:tblGrid>{5}</w:tblGrid>{6}</w:tbl>)",
      table_style, twips(a4::text_width), borders, twips(across), twips(down), columns, rows);
}

/// Gives the XML of each kind of block.
class BodyWriter {
 public:
  BodyWriter(Package& package, const Document& document) : package_(package), document_(document) {}

  bool has_contents = false;

  /// Only a word processor can know its pages, so each number is a field with an estimate. The entries are
  /// not within a TOC field, since LibreOffice would then keep the estimates.
  std::string operator()(const Contents& contents) {
    has_contents = true;
    const std::vector<std::size_t> pages = pages_of_sections(document_, word_spacing);
    std::string xml;
    for (std::size_t number = sections_; const std::string& section : contents.sections) {
      const std::string page = std::to_string(pages.at(number));
      xml += styled(
          styles::entry,
          fmt::format(R"(<w:hyperlink w:anchor="section{0}">{1}<w:r><w:tab/></w:r>)"
                      R"(<w:fldSimple w:instr="PAGEREF section{0} \h">{2}</w:fldSimple></w:hyperlink>)",
                      ++number, text_run(section), text_run(page)));
    }
    return xml;
  }

  std::string operator()(const Paragraph& paragraph) {
    std::string layout = std::string(paragraph.stays_with_next ? keep_with_next : "") + "<w:keepLines/>";
    if (paragraph.starts_page) layout += "<w:pageBreakBefore/>";
    if (paragraph.style == &styles::verdict) {
      layout += fmt::format(
          R"(<w:pBdr><w:top {0}/><w:left w:val="single" w:sz="32" w:space="6" w:color="{1:06X}"/><w:bottom {0}/><w:right {0}/></w:pBdr>)",
          fmt::format(R"(w:val="single" w:sz="4" w:space="6" w:color="{:06X}")", paragraph.tone.paper),
          paragraph.tone.ink);
      layout += shading(paragraph.tone.paper);
    }
    const std::string lead =
        paragraph.lead.empty()
            ? ""
            : text_run(paragraph.lead + "  ",
                       fmt::format(R"(<w:b/><w:color w:val="{:06X}"/>)", paragraph.tone.ink));
    const std::string bookmark =
        paragraph.style->level != 1
            ? ""
            : fmt::format(R"(<w:bookmarkStart w:id="{0}" w:name="section{0}"/><w:bookmarkEnd w:id="{0}"/>)",
                          ++sections_);
    return styled(*paragraph.style, bookmark + lead + text_run(paragraph.text), layout);
  }

  std::string operator()(const Grid& grid) const {
    const auto cell = [&](std::size_t index, const Grid::Cell& content, bool is_header, bool stays) {
      const Grid::Column& column = grid.columns[index];
      const std::string layout =
          fmt::format(R"({}<w:ind w:left="{}"/><w:jc w:val="{}"/>)", stays ? keep_with_next : "",
                      twips(column.indent), alignments[static_cast<std::size_t>(column.align)]);
      const std::string look = is_header ? "<w:b/>"
                               : content.ink == colours::text
                                   ? ""
                                   : fmt::format(R"(<w:color w:val="{:06X}"/>)", content.ink);
      return table_cell(grid.width_of(index, content.span), content.paper,
                        styled(*grid.style, text_run(content.text, look), layout), content.span);
    };
    std::vector<double> widths;
    std::string header;
    for (const Grid::Column& column : grid.columns) {
      header += cell(widths.size(), {column.label, colours::calm}, true, true);
      widths.push_back(column.width);
    }
    std::string rows = grid.has_header ? table_row(header, true) : "";
    for (const std::vector<Grid::Cell>& row : grid.rows) {
      std::string cells;
      for (std::size_t first = 0; const Grid::Cell& each : row)
        cells += cell(std::exchange(first, first + each.span), each, false,
                      grid.stays_on_one_page() && &row != &grid.rows.back());
      rows += table_row(cells, false);
    }
    return table_of(widths, grid.padding, grid.inset - 0.5, "", rows);
  }

  std::string operator()(const Tiles& tiles) const {
    const std::vector<double> widths(tiles.per_row(), a4::text_width / static_cast<double>(tiles.per_row()));
    std::string rows;
    for (std::size_t first = 0; first < tiles.tiles.size(); first += widths.size()) {
      std::string cells;
      for (std::size_t i = first; i < first + widths.size(); ++i) {
        const Tiles::Tile tile = i < tiles.tiles.size() ? tiles.tiles[i] : Tiles::Tile();
        cells += table_cell(
            widths.front(), tile.label.empty() ? colours::white : colours::calm,
            styled(styles::note, text_run(tile.label)) + styled(styles::figure, text_run(tile.value)));
      }
      rows += table_row(cells, false);
    }
    const std::string gaps =
        fmt::format(R"(<w:tblBorders><w:bottom w:val="nil"/><w:insideH {0}/><w:insideV {0}/></w:tblBorders>)",
                    R"(w:val="single" w:sz="36" w:space="0" w:color="FFFFFF")");
    return table_of(widths, 8, 5, gaps, rows);
  }

  std::string operator()(const Plot& plot) {
    const std::string path = fmt::format("word/charts/chart{}.xml", ++charts_);
    const std::string workbook =
        package_.add(path, fmt::format("word/embeddings/chart{}.xlsx", charts_),
                     {"officedocument.spreadsheetml.sheet", "officeDocument/2006/relationships/package"},
                     plot_workbook(plot));
    const std::string id = package_.add(
        main_part, path, {"officedocument.drawingml.chart+xml", "officeDocument/2006/relationships/chart"},
        chart_part(plot, workbook));
    return styled(styles::cell,
                  drawing(a4::text_width, height_of(plot) + 15, plot.title, "chart",
                          fmt::format(R"(<c:chart xmlns:c="{}chart" r:id="{}"/>)", drawing_schemas, id)));
  }

  std::string operator()(const Logo& logo) {
    const std::string id = package_.add(main_part, fmt::format("word/media/logo.{}", logo.picture.format()),
                                        {"", "officeDocument/2006/relationships/image"}, logo.picture.bytes);
    const double width = logo.picture.width * logo.scale();
    const double height = logo.picture.height * logo.scale();
    const std::string picture = fmt::format(
        R"(<pic:pic xmlns:pic="{}picture"><pic:nvPicPr><pic:cNvPr id="0" name="Logo"/><pic:cNvPicPr/></pic:nvPicPr>)"
        R"(<pic:blipFill><a:blip r:embed="{}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill><pic:spPr><a:xfrm>)"
        R"(<a:off x="0" y="0"/><a:ext {}/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr></pic:pic>)",
        drawing_schemas, id, extent(width, height));
    return styled(styles::body, drawing(width, height, say("Logo").text(), "picture", picture),
                  R"(<w:jc w:val="right"/>)");
  }

 private:
  static std::string extent(double width, double height) {
    constexpr double emu_per_point = 12'700;
    return fmt::format(R"(cx="{:.0f}" cy="{:.0f}")", width * emu_per_point, height * emu_per_point);
  }

  /// A run with a "chart" or a "picture".
  std::string drawing(double width, double height, const std::string& title, const char* kind,
                      const std::string& content) {
    return fmt::format(
        R"(<w:r><w:drawing><wp:inline xmlns:wp="{0}wordprocessingDrawing"><wp:extent {1}/>)"
        R"(<wp:docPr id="{2}" name="Figure {2}" descr="{3}"/><a:graphic xmlns:a="{0}main"><a:graphicData uri="{0}{4}">)"
        R"({5}</a:graphicData></a:graphic></wp:inline></w:drawing></w:r>)",
        drawing_schemas, extent(width, height), ++drawings_, xml_text(title), kind, content);
  }

  Package& package_;
  const Document& document_;
  int charts_ = 0;
  int drawings_ = 0;
  std::size_t sections_ = 0;
};

}  // namespace

void write_docx(const Report& report, const Sink& sink) {
  const Document document = outline(report);
  Package package;
  package.add(main_part, "word/styles.xml",
              {"officedocument.wordprocessingml.styles+xml", "officeDocument/2006/relationships/styles"},
              styles_part());
  package.add(
      main_part, "word/numbering.xml",
      {"officedocument.wordprocessingml.numbering+xml", "officeDocument/2006/relationships/numbering"},
      numbering_part());
  const std::string footer =
      package.add(main_part, "word/footer1.xml",
                  {"officedocument.wordprocessingml.footer+xml", "officeDocument/2006/relationships/footer"},
                  footer_part(document.footer));
  BodyWriter writer(package, document);
  std::string body;
  for (const Block& block : document.blocks) body += std::visit(writer, block);
  package.add(main_part, "word/settings.xml",
              {"officedocument.wordprocessingml.settings+xml", "officeDocument/2006/relationships/settings"},
              settings_part(writer.has_contents));
  // A document must not end in a table.
  if (body.ends_with("</w:tbl>")) body += "<w:p/>";
  body += fmt::format(
      R"(<w:sectPr><w:footerReference w:type="default" r:id="{0}"/><w:pgSz w:w="{1}" w:h="{2}"/>)"
      R"(<w:pgMar w:top="{3}" w:right="{3}" w:bottom="{3}" w:left="{3}" w:header="480" w:footer="480" w:gutter="0"/></w:sectPr>)",
      footer, twips(a4::width), twips(a4::height), twips(a4::margin));
  package.add("", main_part,
              {"officedocument.wordprocessingml.document.main+xml",
               "officeDocument/2006/relationships/officeDocument"},
              word_part("document", "<w:body>" + body + "</w:body>"));
  package.add("", "docProps/core.xml",
              {"package.core-properties+xml", "package/2006/relationships/metadata/core-properties"},
              properties_part(document.title));
  package.write(sink);
}

}  // namespace basiscope
