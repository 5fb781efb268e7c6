#include "render/docx/chart_part.hpp"

#include <fmt/core.h>

#include "render/docx/package.hpp"

namespace basiscope {
namespace {

std::string solid(Colour colour) {
  return fmt::format(R"(<a:solidFill><a:srgbClr val="{:06X}"/></a:solidFill>)", colour);
}

/// One column of the workbook, with a copy of its values. Empty ones are gaps.
std::string column_reference(const char* type, std::size_t column, std::size_t first_row,
                             const std::vector<std::string>& values) {
  std::string points;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!values[i].empty())
      points += fmt::format(R"(<c:pt idx="{}"><c:v>{}</c:v></c:pt>)", i, xml_text(values[i]));
  }
  return fmt::format(
      R"(<c:{0}Ref><c:f>Data!${1}${2}:${1}${3}</c:f><c:{0}Cache><c:ptCount val="{4}"/>{5}</c:{0}Cache></c:{0}Ref>)",
      type, static_cast<char>('A' + column), first_row, first_row + values.size() - 1, values.size(), points);
}

template <class Number>
std::string number_reference(std::size_t column, const std::vector<Number>& numbers) {
  std::vector<std::string> texts;
  texts.reserve(numbers.size());
  for (const std::optional<double> number : numbers)
    texts.push_back(number ? fmt::format("{}", *number) : "");
  return column_reference("num", column, 2, texts);
}

std::string series_element(const Plot& plot, std::size_t index) {
  const Plot::Series& series = plot.series[index];
  const std::string colour = solid(series.colour);
  const std::string values = number_reference(index + 1, series.values);
  std::string body;
  if (plot.has_categories()) {
    body =
        fmt::format(R"(<c:spPr>{}</c:spPr><c:invertIfNegative val="0"/><c:cat>{}</c:cat><c:val>{}</c:val>)",
                    colour, column_reference("str", 0, 2, plot.categories), values);
  } else {
    body =
        plot.kind == Chart::Kind::points
            ? fmt::format(
                  R"(<c:spPr><a:ln><a:noFill/></a:ln></c:spPr><c:marker><c:symbol val="circle"/><c:size val="3"/>)"
                  R"(<c:spPr>{}<a:ln><a:noFill/></a:ln></c:spPr></c:marker>)",
                  colour)
            : fmt::format(
                  R"(<c:spPr><a:ln w="{}">{}</a:ln></c:spPr><c:marker><c:symbol val="none"/></c:marker>)",
                  static_cast<int>(series.width * 12'700), colour);
    body += fmt::format(R"(<c:xVal>{}</c:xVal><c:yVal>{}</c:yVal><c:smooth val="0"/>)",
                        number_reference(0, plot.places), values);
  }
  return fmt::format(R"(<c:ser><c:idx val="{0}"/><c:order val="{0}"/><c:tx>{1}</c:tx>{2}</c:ser>)", index,
                     column_reference("str", index + 1, 1, {series.label}), body);
}

std::string chart_element(const Plot& plot) {
  constexpr const char* axes = R"(<c:axId val="1"/><c:axId val="2"/>)";
  std::string series = R"(<c:varyColors val="0"/>)";
  for (std::size_t i = 0; i < plot.series.size(); ++i) series += series_element(plot, i);
  if (!plot.has_categories())
    return fmt::format(R"(<c:scatterChart><c:scatterStyle val="lineMarker"/>{}{}</c:scatterChart>)", series,
                       axes);
  const bool sideways = plot.kind == Chart::Kind::tornado;
  return fmt::format(
      R"(<c:barChart><c:barDir val="{}"/><c:grouping val="{}"/>{}<c:gapWidth val="50"/><c:overlap val="100"/>{}</c:barChart>)",
      sideways ? "bar" : "col", sideways ? "clustered" : "stacked", series, axes);
}

/// Only times and an axis that cuts off outliers get fixed ends, so that a chart still fits when someone
/// edits its values.
std::string axis_element(const Plot& plot, bool is_value) {
  const Axis& axis = is_value ? plot.value : plot.across;
  const bool categories = !is_value && plot.has_categories();
  const bool sideways = plot.kind == Chart::Kind::tornado;
  const bool fixed = !categories && (axis.unit == Unit::time || (is_value && plot.is_cut_off));
  std::string xml = fmt::format(
      R"(<c:axId val="{}"/><c:scaling><c:orientation val="{}"/>{}</c:scaling><c:delete val="0"/><c:axPos val="{}"/>)",
      is_value ? 2 : 1, categories && sideways ? "maxMin" : "minMax",
      fixed ? fmt::format(R"(<c:max val="{}"/><c:min val="{}"/>)", axis.most, axis.least) : "",
      is_value == sideways ? 'b' : 'l');
  const std::string line = "<c:spPr><a:ln>" + solid(colours::line) + "</a:ln></c:spPr>";
  if (is_value) xml += "<c:majorGridlines>" + line + "</c:majorGridlines>";
  if (!axis.label.empty()) {
    xml += fmt::format(
        R"(<c:title><c:tx><c:rich><a:bodyPr/><a:p><a:r><a:rPr sz="800" b="0"/><a:t>{}</a:t></a:r></a:p></c:rich></c:tx>)"
        R"(<c:overlay val="0"/></c:title>)",
        xml_text(axis.label));
  }
  xml += fmt::format(
      R"(<c:numFmt formatCode="{}" sourceLinked="0"/><c:majorTickMark val="none"/><c:minorTickMark val="none"/>)"
      R"(<c:tickLblPos val="{}"/>{}<c:crossAx val="{}"/><c:crosses val="{}"/>)",
      fixed || axis.unit == Unit::share || axis.most >= 1000 ? axis.number_format() : "General",
      is_value && sideways ? "nextTo" : "low", line, is_value ? 1 : 2,
      is_value && sideways ? "max" : "autoZero");
  if (categories)
    return fmt::format(R"(<c:catAx>{}<c:tickLblSkip val="{}"/></c:catAx>)", xml, plot.label_stride());
  return fmt::format(R"(<c:valAx>{}<c:crossBetween val="{}"/>{}</c:valAx>)", xml,
                     plot.has_categories() ? "between" : "midCat",
                     fixed || (axis.unit == Unit::count && axis.step == 1)
                         ? fmt::format(R"(<c:majorUnit val="{}"/>)", axis.step)
                         : "");
}

}  // namespace

std::string chart_part(const Plot& plot, const std::string& workbook_id) {
  return fmt::format(
      R"(<c:chartSpace xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart" )"
      R"(xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" )"
      R"(xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><c:roundedCorners val="0"/>)"
      R"(<c:chart><c:autoTitleDeleted val="1"/><c:plotArea><c:layout/>{}{}{}</c:plotArea>{})"
      R"(<c:plotVisOnly val="1"/><c:dispBlanksAs val="gap"/></c:chart><c:spPr><a:noFill/><a:ln><a:noFill/></a:ln></c:spPr>)"
      R"(<c:txPr><a:bodyPr/><a:p><a:pPr><a:defRPr sz="800">{}<a:latin typeface="Arial"/></a:defRPr></a:pPr></a:p></c:txPr>)"
      R"(<c:externalData r:id="{}"><c:autoUpdate val="0"/></c:externalData></c:chartSpace>)",
      chart_element(plot), axis_element(plot, false), axis_element(plot, true),
      plot.series.size() > 1 ? R"(<c:legend><c:legendPos val="t"/><c:overlay val="0"/></c:legend>)" : "",
      solid(colours::muted), workbook_id);
}

}  // namespace basiscope
