#pragma once

#include <map>
#include <set>

#include "report/report.hpp"

namespace basiscope {

/// Stand-ins for names: the same one for a name in any letter case, numbered in the order in which they are
/// added.
class Aliases {
 public:
  /// `prefix` is what its alias starts with, such as "USER".
  void add(std::string_view name, std::string_view prefix);

  /// Notes how `text` spells the names that it holds. Only such spellings are replaced, so that a user named
  /// BACKGROUND leaves the word "background" in a finding alone.
  void learn_spellings(std::string_view text);

  /// Replaces each name that stands alone or between characters other than letters and digits.
  std::string apply(std::string_view text) const;

 private:
  /// The longest name that starts `text` and ends at a boundary, as `text` spells it; else nothing.
  std::string_view name_at(std::string_view text, bool any_spelling) const;

  /// By the name in capitals.
  std::map<std::string, std::string, std::less<>> aliases_;
  std::set<std::string, std::less<>> spellings_;
  std::map<std::string, int, std::less<>> counts_;
  std::size_t longest_ = 0;
};

/// Applies the aliases to all text. It also numbers the input files and drops what warnings quote from them,
/// since those can hold names that were never read. No figure changes.
void anonymize(Report& report, const Aliases& aliases);

}  // namespace basiscope
