#pragma once

#include "render/document/blocks.hpp"
#include "render/document/typeface.hpp"

namespace basiscope {

/// Fits tables to the width of a page.
class GridFitter {
 public:
  /// Every `stride`th of the first `rows` rows, ending with the last. A figure is never broken, so the
  /// columns that find no room are left out, and added to `dropped`.
  Grid fit(const Table& table, std::size_t rows, std::size_t stride, std::vector<Message>& dropped) const;

  /// Labels and values, two pairs to a row where they are short.
  Grid pairs(const std::vector<NamedValue>& facts) const;

  /// About how much of a page a paragraph or a grid takes. 0 for other blocks.
  double height_of(const Block& block) const;

 private:
  /// A `tight` grid has narrower prose, and breaks "at most" from its figure.
  Grid fit(const Table& table, std::size_t rows, std::size_t stride, std::vector<Message>& dropped,
           bool tight) const;

  struct Need {
    double least = 0;
    double wanted = 0;
  };
  Need need_of(const TableColumn& column, const std::vector<std::string>& cells, bool tight) const;

  Typeface regular_{false};
  Typeface bold_{true};
};

/// A heat map, as a table with shaded cells.
Grid shaded_grid(const Chart& chart);

/// The first `moments` of a chart of states, with time running downwards and each state in its colour.
Grid state_grid(const Chart& chart, std::size_t moments);

/// A row is not divided between pages, and one that is higher than a page would lose its end, such as names
/// that a step excludes. So a very long cell goes on in further rows.
void continue_long_rows(Grid& grid);

}  // namespace basiscope
