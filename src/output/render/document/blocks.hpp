#pragma once

#include <span>
#include <variant>

#include "render/plot.hpp"

/// A document before it has pages. PDF and Word both write these. Lengths are in points.
namespace basiscope {

namespace a4 {
inline constexpr double width = 595.3;
inline constexpr double height = 841.9;
inline constexpr double margin = 48;
inline constexpr double text_width = width - 2 * margin;
}  // namespace a4

struct TextStyle {
  /// Word's name for it.
  std::string_view name;
  double size;
  bool bold = false;
  Colour colour = colours::text;
  double space_before = 0;
  double space_after = 4;
  /// From 1, for a heading.
  int level = 0;
  bool stays_with_next = false;
};

namespace styles {
inline constexpr TextStyle body{"Normal", 9.5};
inline constexpr TextStyle title{"Title", 21, true, colours::navy, 0, 3};
inline constexpr TextStyle subtitle{"Subtitle", 9.5, false, colours::muted, 0, 12};
inline constexpr TextStyle verdict{"Verdict", 11.5, true, colours::text, 0, 10};
inline constexpr TextStyle section{"heading 1", 14, true, colours::navy, 18, 6, 1, true};
inline constexpr TextStyle topic{"heading 2", 10.5, true, colours::text, 11, 3, 2, true};
inline constexpr TextStyle note{"Note", 8, false, colours::muted, 2, 4};
inline constexpr TextStyle bullet{"List Bullet", 9, false, colours::text, 0, 2};
inline constexpr TextStyle cell{"Table Text", 8, false, colours::text, 0, 0};
inline constexpr TextStyle tiny{"Small Table Text", 5.5, false, colours::text, 0, 0};
inline constexpr TextStyle entry{"toc 1", 9.5, false, colours::text, 0, 2};
inline constexpr TextStyle figure{"Figure", 14, true, colours::navy, 1, 0};
inline constexpr TextStyle footer{"footer", 8, false, colours::muted, 0, 0};
inline constexpr std::array all{&body,   &title, &subtitle, &verdict, &section, &topic, &note,
                                &bullet, &cell,  &figure,   &footer,  &tiny,    &entry};
}  // namespace styles

struct Paragraph {
  const TextStyle* style;
  std::string text;
  /// Comes before the text, in bold and in the ink of `tone`. A verdict stands on its paper.
  std::string lead;
  colours::Tone tone{colours::text, colours::white};
  bool starts_page = false;
  bool stays_with_next = false;
};

struct Grid {
  struct Column {
    enum class Align { left, centre, right };
    std::string label;
    double width = 0;
    Align align = Align::left;
    /// Keeps text away from the figures before it.
    double indent = 0;
  };
  static constexpr double usual_indent = 7;
  struct Cell {
    std::string text;
    Colour paper = colours::white;
    /// The number of columns that it covers.
    std::size_t span = 1;
    Colour ink = colours::text;
  };
  std::vector<Column> columns;
  std::vector<std::vector<Cell>> rows;
  /// At the left and right of each cell.
  double padding = 4;
  /// Its shaded cells are read at a glance.
  bool is_picture = false;
  /// If not, the labels of the columns are not shown.
  bool has_header = true;
  const TextStyle* style = &styles::cell;
  /// Above and below the text of each cell.
  double inset = 2.5;

  double width_of(std::size_t first, std::size_t count) const {
    double width = 0;
    for (const Column& column : std::span(columns).subspan(first, count)) width += column.width;
    return width;
  }

  bool stays_on_one_page() const { return is_picture || rows.size() <= 8; }
};

/// Figures side by side, each under its label.
struct Tiles {
  struct Tile {
    std::string label;
    std::string value;
  };
  std::vector<Tile> tiles;

  /// As many as fit, in rows that are about equally full.
  std::size_t per_row() const {
    const std::size_t rows = (tiles.size() + 3) / 4;
    return (tiles.size() + rows - 1) / rows;
  }
};

inline double height_of(const Plot& plot) {
  if (!plot.tiles.empty()) return 280;
  return plot.kind == Chart::Kind::tornado ? 56 + 20 * static_cast<double>(plot.points()) : 180;
}

/// The sections that follow it. Each leads to its heading.
struct Contents {
  std::vector<std::string> sections;
};

/// It stands at the right margin.
struct Logo {
  Picture picture;

  /// The points that a pixel takes.
  double scale() const { return std::min(170.0 / picture.width, 42.0 / picture.height); }
};

using Block = std::variant<Paragraph, Grid, Tiles, Plot, Contents, Logo>;

struct Document {
  std::string title;
  /// On every page, beside its number.
  std::string footer;
  std::vector<Block> blocks;
};

}  // namespace basiscope
