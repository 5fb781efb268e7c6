#pragma once

#include "analysis/context.hpp"

namespace basiscope {

inline constexpr Phrase database_section = say("Database");

struct DatabaseQuestion {
  /// It is what the user came for, and not a part of the whole report. Each large family is then explained as
  /// a finding.
  bool asked_for = false;
  /// Only this one, and in full.
  std::optional<Area> family;
};

/// Whether there is a size list, or rows of a family that has no command of its own.
bool has_database_data(const Snapshot& data);
/// If it is asked for, it also names the main tables of the report.
void analyse_database(const Context& context, const DatabaseQuestion& question, Report& report);

}  // namespace basiscope
