#include "render/docx/fixed_parts.hpp"

#include <fmt/core.h>

#include "render/docx/package.hpp"
#include "util/text.hpp"
#include "util/translation.hpp"

namespace basiscope {
namespace {

std::string paragraph_style(const TextStyle& style) {
  std::string layout = style.stays_with_next ? "<w:keepNext/><w:keepLines/>" : "";
  if (&style == &styles::bullet) layout += R"(<w:numPr><w:numId w:val="1"/></w:numPr>)";
  if (&style == &styles::footer)
    layout += fmt::format(R"(<w:tabs><w:tab w:val="right" w:pos="{}"/></w:tabs>)", twips(a4::text_width));
  if (&style == &styles::entry)
    layout += fmt::format(R"(<w:tabs><w:tab w:val="right" w:leader="dot" w:pos="{}"/></w:tabs>)",
                          twips(a4::text_width));
  layout += fmt::format(R"(<w:spacing w:before="{}" w:after="{}" w:line="264" w:lineRule="auto"/>)",
                        twips(style.space_before), twips(style.space_after));
  if (&style == &styles::verdict) layout += R"(<w:ind w:left="180" w:right="120"/>)";
  if (style.level > 0) layout += fmt::format(R"(<w:outlineLvl w:val="{}"/>)", style.level - 1);
  const bool is_default = &style == &styles::body;
  return fmt::format(
      R"(<w:style w:type="paragraph"{} w:styleId="{}"><w:name w:val="{}"/>{}<w:qFormat/><w:pPr>{}</w:pPr>)"
      R"(<w:rPr>{}<w:color w:val="{:06X}"/><w:sz w:val="{}"/></w:rPr></w:style>)",
      is_default ? R"( w:default="1")" : "", style_id(style), style.name,
      is_default        ? ""
      : style.level > 0 ? R"(<w:basedOn w:val="Normal"/><w:next w:val="Normal"/>)"
                        : R"(<w:basedOn w:val="Normal"/>)",
      layout, style.bold ? "<w:b/>" : "", style.colour, std::lround(style.size * 2));
}

std::string field(std::string_view code) {
  return fmt::format(R"(<w:fldSimple w:instr="{}"><w:r><w:t>1</w:t></w:r></w:fldSimple>)", code);
}

}  // namespace

std::string word_part(std::string_view name, const std::string& content) {
  return fmt::format(
      R"(<w:{0} xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" )"
      R"(xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">{1}</w:{0}>)",
      name, content);
}

std::string style_id(const TextStyle& style) {
  std::string id(style.name);
  std::erase(id, ' ');
  id.front() = to_upper(id.front());
  return id;
}

std::string styles_part() {
  std::string xml =
      R"(<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:cs="Arial"/>)"
      R"(<w:lang w:val=")" +
      language_tag() + R"("/></w:rPr></w:rPrDefault></w:docDefaults>)";
  for (const TextStyle* style : styles::all) xml += paragraph_style(*style);
  const std::string line =
      fmt::format(R"(w:val="single" w:sz="4" w:space="0" w:color="{:06X}")", colours::line);
  xml += fmt::format(
      R"(<w:style w:type="table" w:styleId="{0}"><w:name w:val="Report Table"/><w:tblPr><w:tblBorders>)"
      R"(<w:bottom {1}/><w:insideH {1}/></w:tblBorders></w:tblPr></w:style>)",
      table_style, line);
  return word_part("styles", xml);
}

std::string numbering_part() {
  return word_part(
      "numbering",
      R"(<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="bullet"/>)"
      R"(<w:pStyle w:val="ListBullet"/><w:lvlText w:val="•"/><w:lvlJc w:val="left"/><w:pPr><w:ind w:left="240" w:hanging="240"/>)"
      R"(</w:pPr></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>)");
}

std::string settings_part(bool updates_fields) {
  return word_part(
      "settings",
      std::string(updates_fields ? R"(<w:updateFields w:val="true"/>)" : "") +
          R"(<w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>)");
}

std::string footer_part(const std::string& text) {
  std::string runs;
  const std::string pages = say("Page {page} of {pages}", "|PAGE|", "|NUMPAGES|").text();
  for (bool is_field = false; const std::string_view part : split(pages, '|')) {
    runs += is_field ? field(part)
                     : fmt::format(R"(<w:r><w:t xml:space="preserve">{}</w:t></w:r>)",
                                   xml_text(std::string(part)));
    is_field = !is_field;
  }
  return word_part(
      "ftr",
      fmt::format(R"(<w:p><w:pPr><w:pStyle w:val="Footer"/></w:pPr><w:r><w:t>{}</w:t><w:tab/></w:r>{}</w:p>)",
                  xml_text(text), runs));
}

std::string properties_part(const std::string& title) {
  return fmt::format(
      R"(<cp:coreProperties xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties" )"
      R"(xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>{}</dc:title><dc:creator>basiscope</dc:creator></cp:coreProperties>)",
      xml_text(title));
}

}  // namespace basiscope
