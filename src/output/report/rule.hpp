#pragma once

#include <initializer_list>
#include <string_view>

#include "options/threshold.hpp"

namespace basiscope {

/// Where a finding leads in the web app.
struct RuleLink {
  Phrase label;
  /// A page and its options, as in "report/idocs?status={subject}". {area} is the finding's family.
  std::string_view address;
};

/// Each file of a folder `rules` defines the one that has its name, and the build lists them.
struct Rule {
  /// How its findings stand to others that have the same cause.
  enum class Role {
    plain,
    /// It is the cause of those beneath it, which are accepted with it.
    cause,
    /// The same, but it only sums them up, and goes when they have gone.
    summary,
    /// It has an owner of its own to tell, also where it lies beneath another.
    separate
  };

  std::string_view id;
  Phrase title;
  /// The id of a family, "buffering", "number_ranges", or "growth" for what concerns several families. A
  /// finding may name another.
  std::string_view area;
  /// Who should act, unless the finding knows better.
  Phrase owner = say("Basis");
  RuleLink link;
  std::initializer_list<const Threshold*> thresholds;
  Role role = Role::plain;
  /// It is about single jobs. Its findings come after those that can stop a whole system, and are ordered by
  /// their `importance`.
  bool is_about_jobs = false;
  /// Its paragraph of docs/rules.md, in Markdown: when it is raised, and how severe it then is.
  std::string_view manual;
};

}  // namespace basiscope
