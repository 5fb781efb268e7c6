#pragma once

#include <unordered_map>

#include "sap/table_family.hpp"

namespace basiscope {

/// Says which family a database table belongs to.
class FamilyFinder {
 public:
  /// The config's `own` families come first. Else a name beats a pattern, and a longer pattern a shorter one.
  explicit FamilyFinder(const std::vector<Area>& own);

  struct Member {
    Area area;
    /// It is among the family's `tables`, and not its `other_tables`.
    bool is_cleaned;
  };
  /// `table` is in capitals.
  std::optional<Member> find(std::string_view table) const;

 private:
  struct Pattern {
    std::string_view text;
    /// Up to the first wildcard.
    std::string_view start;
    Member member;
  };
  std::vector<Pattern> own_;
  std::unordered_map<std::string_view, Member> names_;
  std::vector<Pattern> patterns_;
};

}  // namespace basiscope
