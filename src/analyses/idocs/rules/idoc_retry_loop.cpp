#include <fmt/core.h>

#include "analysis/shortlist.hpp"
#include "checks/idocs.hpp"
#include "idocs/error_text.hpp"
#include "rules/idocs.hpp"

namespace basiscope {
namespace {

constexpr Threshold idoc_retry_rows{"idoc_retry_rows", 50, 2, 100'000,
                                    say("So many status records of one IDoc are a retry loop")};

struct RetryLoop {
  IdocKey key;
  std::int64_t rows = 0;
  const IdocStatusRow* last = nullptr;
  UtcTime first = UtcTime::max();
};

Finding retry_finding(const RetryLoop& loop, const Idoc* idoc, const Context& context) {
  const Snapshot& data = context.data;
  const IdocKind kind = idoc != nullptr ? data.idocs.kinds[idoc->kind] : IdocKind();
  Message summary = say("It has {rows:# status record|# status records}, where a few are usual.", loop.rows);
  if (const UtcTime last = loop.last->time) {
    summary.add(context.now - last > one_week
                    ? say("The last is from {time}, so the loop has stopped.", context.time(last))
                    : say("The last is from {time}.", context.time(last)));
  }
  return {
      rules::idoc_retry_loop,
      Severity::warning,
      fmt::format("{:016}", loop.key.number()),
      summary,
      {{"status_rows", say("Status records"), loop.rows},
       {"type", say("Message type"), context.text(kind.type)},
       {"partner", say("Partner"), context.text(kind.partner)},
       {"status", say("Status"), when(idoc != nullptr, status_label(kind.status))},
       {"first", say("First record"), when(loop.first != UtcTime::max(), context.time(loop.first))},
       {"message", say("Last message"), describe(*loop.last, context)}},
      say("Read its error in WE02. Fix the cause or close the IDoc, and keep it out of the selection of the "
          "job that reprocesses it."),
      static_cast<double>(loop.rows)};
}

}  // namespace

const Rule rules::idoc_retry_loop{
    .id = "idoc.retry_loop",
    .title = say("IDoc is retried without end"),
    .area = "idocs",
    .owner = say("Basis, with the owner of the interface"),
    .link = {say("Open the IDocs"), "report/idocs"},
    .thresholds = {&idoc_retry_rows},
    .manual = "One IDoc has at least `idoc_retry_rows` status records in EDIDS."};

void checks::idoc_retry_loop(const Context& context, const IdocSurvey& survey, Report& report) {
  if (!context.data.has(TableId::idoc_statuses)) {
    report.gaps.push_back(
        gap(say("Why do IDocs fail, and are some retried without end?"), TableId::idoc_statuses));
    return;
  }
  constexpr std::size_t most_findings = 20;
  const IdocData& idocs = context.data.idocs;
  const double least_rows = context.facts.thresholds[idoc_retry_rows];
  auto longest = shortlist<RetryLoop>(context.row_limit, [](const RetryLoop& a, const RetryLoop& b) {
    return std::pair(b.rows, a.key) < std::pair(a.rows, b.key);
  });
  std::int64_t selected = 0;
  std::int64_t in_loops = 0;
  std::vector<RetryLoop> clients;
  for (auto row = idocs.statuses.begin(); row != idocs.statuses.end();) {
    clients.clear();
    for (const std::uint64_t number = row->key.number();
         row != idocs.statuses.end() && row->key.number() == number; ++row) {
      auto loop = std::find_if(clients.begin(), clients.end(), [&](const RetryLoop& each) {
        return each.key.matches(row->key) || number == 0;
      });
      if (loop == clients.end()) loop = clients.insert(loop, {row->key});
      *loop = {loop->key, loop->rows + idocs.messages[row->kind].weight, &*row,
               row->time ? std::min(loop->first, row->time) : loop->first};
    }
    for (const RetryLoop& loop : clients) {
      if (survey.is_filtered() && survey.find(loop.key) == nullptr) continue;
      selected += loop.rows;
      if (loop.key.number() == 0 || static_cast<double>(loop.rows) < least_rows) continue;
      in_loops += loop.rows;
      longest.add(loop);
    }
  }

  Table table{
      "idoc_retry_loops",
      idocs_section,
      say("IDocs with most status records"),
      {{"idoc", say("IDoc")},
       {"status_rows", say("Status records"), Unit::count},
       {"last", say("Last record"), Unit::time}},
      say("Together they hold {share} of the status records.", Value::share(ratio(in_loops, selected)))};
  for (const RetryLoop& loop : longest.take(table)) {
    if (table.rows.size() < most_findings)
      report.findings.push_back(retry_finding(loop, survey.find(loop.key), context));
    table.rows.push_back(
        {fmt::format("{:016}", loop.key.number()), loop.rows, context.time(loop.last->time)});
  }
  report.add(std::move(table));
  // A daily extract has only the last record of each IDoc in error.
  if (const Coverage& coverage = context.data.coverage(TableId::idoc_statuses);
      coverage.proof == Coverage::Proof::source && coverage.has(Coverage::Limit::status))
    return;
  report.metrics.push_back({{"idocs.status_rows", say("Status records"), selected}, idocs_section});
}

}  // namespace basiscope
