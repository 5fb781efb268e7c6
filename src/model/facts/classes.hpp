#pragma once

#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "facts/retention_settings.hpp"
#include "sap/snapshot.hpp"

namespace basiscope {

/// A name or a pattern as a selection screen takes it. An empty one is the blank value.
struct ScreenValue {
  std::string text;
  /// It is a name such as SAP*, which would select more than itself if it were typed as it stands.
  bool looks_like_pattern = false;

  /// The blank value comes last.
  bool operator<(const ScreenValue& other) const {
    return std::forward_as_tuple(text.empty(), text, looks_like_pattern) <
           std::forward_as_tuple(other.text.empty(), other.text, other.looks_like_pattern);
  }
};
using ScreenValues = std::set<ScreenValue>;

/// With nothing to include, everything is.
struct NameSelection {
  ScreenValues include;
  ScreenValues exclude;
};

/// Whether a pattern matches. None matches an empty name.
bool has_match(const std::vector<std::string>& patterns, std::string_view name);
/// In capitals, and with SAP's `+` for one character.
std::string screen_pattern(std::string_view pattern);
/// A name from an export.
ScreenValue screen_name(std::string_view name);

/// What the patterns of a class are matched with. None if the export lacks it, or has an alias in its place.
Name name_for_classes(const HeaderRow& row, const Snapshot& data);

/// The retention classes of one area, by index. The last takes the rest.
class Classes {
 public:
  Classes(Area area, const RetentionSettings& settings);

  const std::vector<RetentionClass>& rules() const { return rules_; }
  std::size_t rest() const { return rules_.size() - 1; }
  /// The one that keeps longer. Of equals it is the earlier, and so never the rest.
  std::size_t stricter(std::size_t a, std::size_t b) const;
  /// For an object that could be of any class.
  std::size_t strictest() const;

  /// The strictest of those whose rule passes `test`, else the rest.
  template <class Test>
  std::size_t strictest_that(Test test) const {
    std::size_t found = rest();
    for (std::size_t i = 0; i < rest(); ++i) {
      if (test(rules_[i])) found = found == rest() ? i : stricter(found, i);
    }
    return found;
  }

  /// `names` has, by class, what a screen needs to match it. A class leaves out those that win over it.
  NameSelection selection(std::size_t index, const std::vector<ScreenValues>& names) const;

 private:
  const RetentionSettings& settings_;
  std::vector<RetentionClass> rules_;
};

}  // namespace basiscope
