#include "render/pdf/pdf.hpp"

#include <algorithm>

#include "render/document/outline.hpp"
#include "render/pdf/drawing.hpp"
#include "render/phrases.hpp"

namespace basiscope {
namespace {

/// What is not divided between pages: a paragraph, a row of a table, a chart.
struct Strip {
  double height;
  /// Given its top.
  std::function<void(double)> paint;
  double space_before = 0;
  bool stays_with_next = false;
  bool starts_page = false;
  /// The header to repeat if a page begins with this row.
  std::optional<std::size_t> header;
};

class Typesetter {
 public:
  explicit Typesetter(Canvas& canvas) : canvas_(canvas) {}

  Spacing spacing;
  std::vector<Strip> strips;
  /// The strips of the sections' headings; and their pages, which must be known before the contents are
  /// painted.
  std::vector<std::size_t> headings;
  std::vector<std::size_t> pages_of_headings;

  void operator()(const Contents& contents) {
    const Pen pen{styles::entry.size};
    for (std::size_t i = 0; i < contents.sections.size(); ++i) {
      const auto paint = [=, this, &contents, number = headings.size() + i](double top) {
        canvas_.link(static_cast<int>(number), [&] {
          canvas_.write(contents.sections[i], {a4::margin, top + pen.size}, pen);
          canvas_.write(std::to_string(pages_of_headings[number]), {a4::width - a4::margin, top + pen.size},
                        pen, 1);
        });
        canvas_.rule({a4::margin, top + pen.size + 3}, {a4::width - a4::margin, top + pen.size + 3});
      };
      strips.push_back({pen.size * spacing.leading + styles::entry.space_after, paint});
    }
  }

  void operator()(const Paragraph& paragraph) {
    const TextStyle& style = *paragraph.style;
    const double inset = &style == &styles::verdict ? 9 : 0;
    const double left = a4::margin + (&style == &styles::bullet ? 12 : inset * 1.4);
    const Pen pen{style.size, style.colour, style.bold};
    const Pen lead_pen{style.size, paragraph.tone.ink, true};
    const double indent = paragraph.lead.empty() ? 0 : canvas_.width(paragraph.lead + "  ", lead_pen);
    const std::vector<std::string> lines =
        canvas_.typeface(style.bold)
            .wrap(paragraph.text, style.size, a4::width - a4::margin - inset - left, indent);
    const double height = static_cast<double>(lines.size()) * style.size * spacing.leading + 2 * inset;
    const auto paint = [=, this, &paragraph, &style](double top) {
      if (inset > 0) {
        canvas_.fill({a4::margin, top, a4::text_width, height}, paragraph.tone.paper);
        canvas_.fill({a4::margin, top, 4, height}, paragraph.tone.ink);
      }
      if (style.level > 0) canvas_.bookmark(paragraph.text, style.level, top);
      if (&style == &styles::bullet) canvas_.write("•", {a4::margin + 2, top + style.size}, pen);
      canvas_.write(paragraph.lead, {left, top + inset + style.size}, lead_pen);
      for (std::size_t i = 0; i < lines.size(); ++i) {
        canvas_.write(lines[i],
                      {left + (i == 0 ? indent : 0),
                       top + inset + style.size * (1 + spacing.leading * static_cast<double>(i))},
                      pen);
      }
    };
    if (&style == &styles::note && !strips.empty()) strips.back().stays_with_next = true;
    const auto as_anchor = [=, this, number = static_cast<int>(headings.size())](double top) {
      canvas_.anchor(number, [&] { paint(top); });
    };
    if (style.level == 1) headings.push_back(strips.size());
    strips.push_back({height + style.space_after,
                      style.level == 1 ? std::function<void(double)>(as_anchor) : paint, style.space_before,
                      style.stays_with_next || paragraph.stays_with_next, paragraph.starts_page});
  }

  void operator()(const Grid& grid) {
    std::vector<Grid::Cell> labels;
    labels.reserve(grid.columns.size());
    for (const Grid::Column& column : grid.columns) labels.push_back({column.label, colours::calm});
    const std::size_t header = strips.size();
    if (grid.has_header) add_row(grid, labels, true);
    for (const std::vector<Grid::Cell>& row : grid.rows) {
      if (strips.size() > header)
        strips.back().stays_with_next = strips.size() <= header + 2 || grid.stays_on_one_page();
      add_row(grid, row, false);
      if (grid.has_header) strips.back().header = header;
    }
    strips.back().height += 3;
  }

  void operator()(const Tiles& tiles) {
    constexpr double gap = 6;
    constexpr double inset = 8;
    constexpr double height = 50;
    const std::size_t per_row = tiles.per_row();
    const double width = (a4::text_width + gap) / static_cast<double>(per_row) - gap;
    for (std::size_t first = 0; first < tiles.tiles.size(); first += per_row) {
      const auto paint = [=, this, &tiles](double top) {
        for (std::size_t i = first; i < std::min(first + per_row, tiles.tiles.size()); ++i) {
          const double left = a4::margin + static_cast<double>(i - first) * (width + gap);
          const auto& [label, value] = tiles.tiles[i];
          canvas_.fill({left, top, width, height}, colours::calm);
          const Pen small{styles::note.size, colours::muted};
          const Typeface& face = canvas_.typeface(false);
          const std::vector<std::string> lines = face.wrap(
              face.fit(label, small.size, 1.6 * (width - 2 * inset)), small.size, width - 2 * inset);
          for (std::size_t line = 0; line < std::min<std::size_t>(2, lines.size()); ++line)
            canvas_.write(lines[line], {left + inset, top + 13 + 9.5 * static_cast<double>(line)}, small);
          Pen large{styles::figure.size, styles::figure.colour, true};
          large.size *= std::min(1.0, (width - 2 * inset) / canvas_.width(value, large));
          canvas_.write(value, {left + inset, top + height - 10}, large);
        }
      };
      strips.push_back({height + gap, paint});
    }
  }

  void operator()(const Plot& plot) {
    strips.push_back({height_of(plot), [this, &plot](double top) {
                        draw(plot, {a4::margin, top, a4::text_width, height_of(plot)}, canvas_);
                      }});
  }

  void operator()(const Logo& logo) {
    const double width = logo.picture.width * logo.scale();
    const double height = logo.picture.height * logo.scale();
    strips.push_back({height + styles::body.space_after, [=, this, &logo](double top) {
                        canvas_.show(logo.picture, {a4::width - a4::margin - width, top, width, height});
                      }});
  }

 private:
  void add_row(const Grid& grid, const std::vector<Grid::Cell>& cells, bool is_header) {
    const double size = grid.style->size;
    struct Placed {
      const Grid::Column* column;
      Grid::Cell cell;
      double width;
      std::vector<std::string> lines;
    };
    std::vector<Placed> placed;
    std::size_t most_lines = 1;
    for (std::size_t first = 0; const Grid::Cell& cell : cells) {
      const Grid::Column& column = grid.columns[first];
      const double width = grid.width_of(first, cell.span);
      placed.push_back(
          {&column, cell, width,
           canvas_.typeface(is_header).wrap(cell.text, size, width - 2 * grid.padding - column.indent)});
      most_lines = std::max(most_lines, placed.back().lines.size());
      first += cell.span;
    }
    const double inset = is_header ? Grid().inset : grid.inset;
    const double height =
        static_cast<double>(most_lines) * size * spacing.leading + 2 * inset - spacing.row_saving;
    const auto paint = [=, this, &grid](double top) {
      for (double left = a4::margin; const auto& [column, cell, width, lines] : placed) {
        // A gap shows where one bar of a timeline ends.
        if (cell.paper != colours::white)
          canvas_.fill({left, top, width + (grid.has_header ? 0.2 : -0.4), height}, cell.paper);
        const double anchor = static_cast<int>(column->align) / 2.0;
        const double x = left + grid.padding + column->indent + anchor * (width - 2 * grid.padding);
        for (std::size_t line = 0; line < lines.size(); ++line)
          canvas_.write(lines[line],
                        {x, top + inset + size * (1 + spacing.leading * static_cast<double>(line))},
                        {size, cell.ink, is_header}, anchor);
        left += width;
      }
      canvas_.rule({a4::margin, top + height}, {a4::margin + a4::text_width, top + height});
    };
    strips.push_back({height, paint});
  }

  Canvas& canvas_;
};

/// Per page, the strips and their tops.
std::vector<std::vector<std::pair<const Strip*, double>>> paginate(const std::vector<Strip>& strips,
                                                                   double bottom) {
  std::vector<std::vector<std::pair<const Strip*, double>>> pages(1);
  double y = a4::margin;
  const auto place = [&](const Strip& strip) {
    y += pages.back().empty() ? 0 : strip.space_before;
    pages.back().emplace_back(&strip, y);
    y += strip.height;
  };
  for (std::size_t i = 0; i < strips.size(); ++i) {
    const Strip& strip = strips[i];
    double needed = strip.space_before + strip.height;
    const bool opens_group = i == 0 || !strips[i - 1].stays_with_next;
    for (std::size_t last = i; opens_group && strips[last].stays_with_next && last + 1 < strips.size();
         ++last)
      needed += strips[last + 1].space_before + strips[last + 1].height;
    if (!pages.back().empty() && (strip.starts_page || y + needed > bottom)) {
      pages.emplace_back();
      y = a4::margin;
      if (strip.header) place(strips[*strip.header]);
    }
    place(strip);
  }
  return pages;
}

/// As `paginate`. It also tells the typesetter the pages of the headings.
auto set_pages(const Document& document, Typesetter& typesetter) {
  for (const Block& block : document.blocks) std::visit(typesetter, block);
  auto pages = paginate(typesetter.strips, a4::height - a4::margin - typesetter.spacing.above_footer);
  for (std::size_t page = 0; page < pages.size(); ++page) {
    for (const auto& [strip, top] : pages[page]) {
      if (std::binary_search(typesetter.headings.begin(), typesetter.headings.end(),
                             static_cast<std::size_t>(strip - typesetter.strips.data())))
        typesetter.pages_of_headings.push_back(page + 1);
    }
  }
  return pages;
}

}  // namespace

std::vector<std::size_t> pages_of_sections(const Document& document, Spacing spacing) {
  Canvas canvas(document.title);
  Typesetter typesetter(canvas);
  typesetter.spacing = spacing;
  set_pages(document, typesetter);
  return typesetter.pages_of_headings;
}

void write_pdf(const Report& report, const Sink& sink, std::vector<Diagnostic>& warnings) {
  const Document document = outline(report);
  Canvas canvas(document.title);
  Typesetter typesetter(canvas);
  const auto pages = set_pages(document, typesetter);
  for (const auto& page : pages) {
    for (const auto& [strip, top] : page) strip->paint(top);
    const Pen pen{styles::footer.size, styles::footer.colour};
    const double baseline = a4::height - a4::margin + 18;
    canvas.write(document.footer, {a4::margin, baseline}, pen);
    canvas.write(printed(say("Page {page} of {pages}", canvas.page(), pages.size())),
                 {a4::width - a4::margin, baseline}, pen, 1);
    canvas.end_page();
  }
  canvas.finish(sink);
  if (canvas.lacked_glyphs()) {
    warnings.push_back(
        {.cause = say("the PDF's font has Latin, Greek and Cyrillic only, so some characters show as boxes"),
         .remedy = say("Use Word or HTML for this report.")});
  }
}

}  // namespace basiscope
