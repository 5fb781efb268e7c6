#pragma once

#include <map>

#include "analysis/context.hpp"
#include "report/conclude.hpp"

namespace basiscope {

/// What only the user knows. What is missing stays blank.
struct ChangeRequestSettings {
  /// The config's keys, and their labels.
  static constexpr std::array<std::pair<const char*, Phrase>, 7> keys{
      {{"number", say("Change number")},
       {"requested_by", say("Requested by")},
       {"carried_out_by", say("Carried out by")},
       {"planned_for", say("Planned for")},
       {"reason", say("Business reason")},
       {"backup", say("Backup before the change")},
       {"archive", say("Place of the archive files")}}};

  std::map<std::string, std::string> fields;
  /// Roles or names.
  std::vector<std::string> approvers;
  /// Of a family's largest table.
  std::optional<std::int64_t> rows_per_night;
};

/// Writes the plan as a paper to sign. Of its findings, those that are not `accepted` are the points to clear
/// up first. Throws `Failure` if no retention was chosen, if none removes anything, or if a pattern of a
/// class misses rows that it was probably meant for.
void add_change_request(const Facts& facts, const ChangeRequestSettings& settings,
                        std::span<const Acceptance> accepted, Report& report);

}  // namespace basiscope
