#include "checks/buffer.hpp"
#include "options/named.hpp"
#include "rules/buffer.hpp"

namespace basiscope {
namespace {

/// Empty if the table is no candidate, or another finding or the table of advice says what to do.
Message way_to_a_verdict(const BufferAdvice& advice) {
  const TableUse& use = *advice.use;
  if (advice.kind == BufferAdvice::Kind::wait) {
    Message action =
        advice.factors.room.is_against()
            ? say("Unbuffer what does not belong in the buffer, or enlarge it, and run this again.")
        : advice.factors.load.is_against() ? say("Relieve the application servers, and run this again.")
                                           : say("Correct rdisp/bufrefmode, and run this again.");
    return action.add(say("The setting would then be {setting}.", se13_setting(use, advice.target)));
  }
  if (advice.kind != BufferAdvice::Kind::undecided || use.setting_differs || advice.needs_period) return {};
  return use.size ? say("Add DD09L, or look at its technical settings in SE13.")
                  : say("Add its size from DB02 to the table sizes, and run this again.");
}

void check_candidate(const BufferAdvice& advice, const BufferSystem& system, std::vector<Finding>& found) {
  if (const Message action = way_to_a_verdict(advice); !action.empty())
    found.push_back(table_finding(rules::buffer_candidate, advice, system, action, advice.saved_s));
}

void ask_for_period(const BufferSystem& /*system*/, const std::vector<BufferAdvice>& all,
                    std::vector<Finding>& found) {
  std::vector<std::string> tables;
  for (const BufferAdvice& advice : all) {
    if (advice.needs_period) tables.push_back(advice.use->facts.name);
  }
  if (tables.empty()) return;
  Finding& finding = found.emplace_back(Finding{rules::buffer_candidate, Severity::info, "ST10"});
  finding.rule.link = {};
  finding.summary =
      say("The list does not show how long a time its counters cover. The advice on {count:# table|# tables} "
          "depends on that, so none is given: {tables}.",
          tables.size(), listed(tables, 8));
  finding.evidence = {{"tables", say("Tables"), std::ssize(tables)}};
  finding.action =
      say("Set {key} under {section} in the config, or save ST10 for the previous day with its head.",
          named::period_hours, named::buffering_section);
}

}  // namespace

/// A table should be buffered, but must wait: the buffer lacks room, the application servers have less than
/// `cpu_free_percent` of their CPU free, or they do not synchronise. This note is also given if the table's
/// size or SAP's permission to buffer it is not known. One further note, with the subject ST10, names all
/// tables whose advice depends on an unknown period.
const Rule rules::buffer_candidate{
    .id = "buffer.candidate",
    .title = say("Table may be worth buffering"),
    .area = "buffering",
    .owner = basis_and_developers,
    .link = to_table_advice,
    .thresholds = {&cpu_free_percent, &buffer_free_percent},
    .manual =
        "A table may be worth buffering, but something must be settled first: room in the buffer, CPU, "
        "synchronisation, its size, or the period of ST10."};

const BufferCheck checks::buffer_candidate{.on_system = ask_for_period, .on_table = check_candidate};

}  // namespace basiscope
