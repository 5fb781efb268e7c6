#pragma once

#include "facts/stock.hpp"

namespace basiscope {

/// Sorts the objects of an area into its classes, by age. `all_stocks` adds what follows from that.
Stock take_stock(Area area, const Facts& facts);

}  // namespace basiscope
