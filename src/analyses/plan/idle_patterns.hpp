#pragma once

#include "facts/facts.hpp"
#include "util/diagnostic.hpp"

namespace basiscope {

/// A pattern of a retention class that matches nothing in its area.
struct IdlePattern {
  const RetentionClass* rule = nullptr;
  std::string pattern;
  bool is_area_exported = false;
  /// An exported value that was probably meant, and that no class keeps as long. Empty if there is none.
  std::string meant;
  Area meant_in{};

  /// Names the class, the pattern and what was probably meant.
  Diagnostic diagnostic() const;
};

/// In the order of the config. A class is left out where the export lacks the names that it would match,
/// since it then keeps all rows that could be its own.
std::vector<IdlePattern> idle_patterns(const Facts& facts);

/// Whether a pattern that does not match `value` looks like an attempt to: it has a typing error, other
/// separators, a start or an end too few or too many, or it lists several values.
bool nearly_matches(std::string_view pattern, std::string_view value);

}  // namespace basiscope
