#include "checks/database.hpp"
#include "rules/database.hpp"

namespace basiscope {
namespace {

std::optional<Finding> explain_family(const FamilyCase& its) {
  if (!its.question.asked_for) return {};
  const TableFamily& family = its.family;
  const auto risk = static_cast<std::size_t>(family.risk);
  Finding finding{rules::database_family, Severity::info};
  finding.word_subject(family.label);
  finding.summary = say("{sizes}, or {share} of the list.", its.sizes, its.share);
  finding.summary.add(family.what).add(family.why);
  finding.evidence = {{"family", say("Family"), term(family.id, family.label)},
                      {"bytes", label_of(its.space), its.bytes},
                      {"tables", say("Tables"), its.largest_tables},
                      {"risk", say("Risk"), joined({risk_labels[risk], risk_meanings[risk]}, ". ")},
                      {"clean_up", say("Its clean-up"), its.clean_up.text},
                      {"notes", say("SAP Notes"), family.notes},
                      {"avoid", say("To avoid the growth"), family.avoid},
                      {"unconfirmed", say("Unconfirmed"), family.unconfirmed}};
  finding.action = Message(family.remedy).add(say("Agree it with {others}.", family.agree_with));
  if (!its.next_export.empty()) finding.action.add(say("To learn what could go: {how}", its.next_export));
  finding.linked_area = family.id;
  finding.impact = its.share.number().value_or(0);
  return finding;
}

}  // namespace

const Rule rules::database_family{.id = "database.family",
                                  .title = say("Where the space is"),
                                  .area = "growth",
                                  .link = {say("Open this family and its causes"), "database?family={area}"},
                                  .manual =
                                      "This note of `basiscope database` says what a large family of tables "
                                      "holds, why it grows, and how to clean it up."};

const DatabaseCheck checks::database_family{explain_family};

}  // namespace basiscope
