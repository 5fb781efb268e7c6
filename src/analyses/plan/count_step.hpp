#pragma once

#include "facts/stock.hpp"

namespace basiscope {

/// The step that proves, before anything is removed, that the export of `table` has all the rows that the
/// other steps can reach. Empty if the export is known to be whole.
std::string count_step(TableId table, const Stock& stock, const Facts& facts);

}  // namespace basiscope
