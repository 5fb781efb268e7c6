#include "checks/database.hpp"
#include "rules/database.hpp"
#include "sap/housekeeping_programs.hpp"

namespace basiscope {
namespace {

std::optional<Finding> check_no_clean_up(const FamilyCase& its) {
  constexpr Bytes notable{std::int64_t{10} << 30U};
  const TableFamily& family = its.family;
  const bool is_audited = std::any_of(
      housekeeping_programs.begin(), housekeeping_programs.end(), [&](const HousekeepingProgram& each) {
        return std::count(family.programs.begin(), family.programs.end(), each.program) > 0;
      });
  if (its.clean_up.days_missing == 0 || is_audited || family.risk != Risk::technical || its.bytes < notable)
    return {};
  Finding finding{rules::database_no_clean_up, Severity::warning};
  finding.word_subject(family.label);
  finding.summary =
      say("These tables take {size}, but no job has run {programs} in {days} days, and none is scheduled.",
          its.sizes, its.clean_up.programs, its.clean_up.days_missing);
  finding.evidence = {{"family", say("Family"), term(family.id, family.label)},
                      {"bytes", label_of(its.space), its.bytes},
                      {"tables", say("Tables"), its.largest_tables}};
  finding.action = Message(family.remedy)
                       .add(say("Agree the retention with {others}. The retention plan gives the steps.",
                                family.agree_with));
  finding.linked_area = family.id;
  finding.impact = its.share.number().value_or(0);
  return finding;
}

}  // namespace

/// A technical family takes at least 10 GB and 1 % of the size list, but no job runs one of its clean-up
/// programs, and none is scheduled. The exported job steps must cover at least 13 days. The standard
/// housekeeping programs do not count here, since they have rules of their own.
const Rule rules::database_no_clean_up{
    .id = "database.no_clean_up",
    .title = say("No job cleans these tables"),
    .area = "growth",
    .link = {say("Open this family and its causes"), "database?family={area}"},
    .manual =
        "A technical family takes at least 10 GB, and no job runs its clean-up program. The exported job "
        "steps must cover 13 days."};

const DatabaseCheck checks::database_no_clean_up{check_no_clean_up};

}  // namespace basiscope
