#pragma once

#include "render/plot.hpp"
#include "render/xlsx/book.hpp"

namespace basiscope {

/// Writes a plot's header and points from `first` on, in column A and those after it.
void write_plot_data(Book& book, CellAt first, const Plot& plot,
                     const std::vector<std::vector<LiveCell>>& live = {});

/// Puts a chart of the data that was written at `data` on a sheet, with its top left at `place`. A `live` one
/// scales itself, since its values may change.
void add_native_chart(Book& book, CellAt place, const Plot& plot, CellAt data, bool live);

/// A workbook of nothing but a plot's data, from A1 of its sheet Data, for Word to edit.
std::string plot_workbook(const Plot& plot);

}  // namespace basiscope
