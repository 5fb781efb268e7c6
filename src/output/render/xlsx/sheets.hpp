#pragma once

#include "render/xlsx/book.hpp"
#include "report/listing.hpp"

namespace basiscope {

/// Writes a table to a sheet of its own with a frozen header and filters, and to further ones past Excel's
/// last row. `live` is empty or has the live cells of each row. Returns the first sheet.
lxw_worksheet* add_table_sheets(Book& book, std::string_view name, const Listing& table,
                                const std::vector<std::vector<LiveCell>>& live = {});

void write_header(Book& book, CellAt first, const std::vector<TableColumn>& columns);

/// Writes a row of values or live cells. The hidden steps of its formulas go to hidden columns further right.
void write_row(Book& book, CellAt first, const std::vector<TableColumn>& columns, const Row& row,
               const std::vector<LiveCell>& live = {});

}  // namespace basiscope
