#pragma once

#include "report/bounds.hpp"
#include "retention/decide.hpp"

namespace basiscope {

/// What some decisions remove, as figures that say "at most" where the exports prove no more.
struct Gain {
  Mass mass;
  bool is_sized = false;
  bool has_bound_rows = false;
  bool has_bound_bytes = false;

  Gain& add(const Stock& stock, const Mass& removed) {
    mass += removed;
    is_sized = is_sized || stock.sized;
    has_bound_rows = has_bound_rows || (removed.rows > 0 && stock.has_bound_rows);
    has_bound_bytes = has_bound_bytes || (removed.bytes().count > 0 && stock.has_bound_sizes);
    return *this;
  }
  Value rows() const { return at_most(has_bound_rows, mass.rows); }
  /// Empty if no size is known.
  Value bytes() const { return size(mass.bytes()); }
  /// For a part of the bytes.
  Value size(Bytes part) const { return when(is_sized, at_most(has_bound_bytes, part)); }
};

}  // namespace basiscope
