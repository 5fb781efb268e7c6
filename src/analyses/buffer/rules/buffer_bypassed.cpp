#include "checks/buffer.hpp"
#include "options/named.hpp"
#include "rules/buffer.hpp"

namespace basiscope {
namespace {

void check_bypassed_table(const BufferAdvice& advice, const BufferSystem& system,
                          std::vector<Finding>& found) {
  if (!advice.mending_saves_s) return;
  const TableUse& use = *advice.use;
  Message action = say("Keep the buffering, and have the statements fixed.");
  action.add(use.worst_statement.empty()
                 ? say("Find them in ST04's SQL cache or with ST05; {command} says why each bypasses.",
                       named::buffer_sql_command)
                 : say("Start with the one at {statement}", use.worst_statement));
  // With any other advice, the factors are those of another setting, which has a finding of its own.
  Finding& finding =
      found.emplace_back(table_finding(rules::buffer_bypassed, advice, system, action,
                                       *advice.mending_saves_s, advice.kind == BufferAdvice::Kind::fix));
  finding.severity = Severity::warning;
  finding.summary =
      say("It is buffered ({buffering}), yet {share} of its {reads:# read|# reads} reach the database with "
          "no load or change to explain them.",
          use.buffering.label(), Value::share(*use.bypass_share), std::llround(use.read_count()));
  const Value time = system.daily_time(*advice.mending_saves_s);
  finding.summary.add(system.knows_period
                          ? say("Fixing that saves about {time} of database time a day.", time)
                          : say("Fixing that saves about {time} of database time in ST10's period.", time));
  if (const auto room = system.room_for(use.buffering.type); room && system.rooms[*room].swaps_heavily)
    finding.summary.add(say("The buffer also swaps heavily, which may explain a part."));
  finding.evidence.push_back({"statement", say("Most frequent"), use.worst_statement});
}

void check_bypassing_statement(const JudgedStatement& judged, std::vector<Finding>& found) {
  if (judged.verdict.kind == SqlVerdict::Kind::bypasses)
    found.push_back(judged.finding(rules::buffer_bypassed, Severity::warning));
}

}  // namespace

/// A table is buffered, but ST10 shows that `buffer_bypass_percent` of its reads reach the database, with no
/// load or change to explain them. It is also raised for each statement that always goes to the database
/// although its table is buffered. It is a warning, but only a note for a statement with BYPASSING BUFFER or
/// FOR UPDATE.
const Rule rules::buffer_bypassed{
    .id = "buffer.bypassed",
    .title = say("Reads bypass the buffer"),
    .area = "buffering",
    .owner = basis_and_developers,
    .link = to_table_advice,
    .thresholds = {&buffer_bypass_percent},
    .manual =
        "A table is buffered, but `buffer_bypass_percent` of its reads reach the database. It is also raised "
        "for each [statement](buffering.md#statements) that always bypasses the buffer."};

const BufferCheck checks::buffer_bypassed{.on_table = check_bypassed_table,
                                          .on_statement = check_bypassing_statement};

}  // namespace basiscope
