#include "idocs/checks.hpp"

#include <fmt/core.h>

#include <cmath>

#include "analysis/caution.hpp"
#include "analysis/daily_volume.hpp"
#include "analysis/shortlist.hpp"
#include "rules/idocs.hpp"
#include "sap/idoc_status.hpp"

namespace basiscope {
namespace {

constexpr std::int64_t many_idocs = 10;

struct Backlog {
  std::int64_t all = 0;
  std::int64_t overdue = 0;
  UtcTime oldest = UtcTime::max();
  std::map<std::string, std::int64_t> types;
  std::map<std::string, std::int64_t> partners;
  std::map<std::string, std::int64_t> statuses;

  void add(const IdocKind& kind, const IdocSurvey::OfKind& found, const Snapshot& data) {
    all += found.amount.rows;
    if (found.overdue == 0) return;
    overdue += found.overdue;
    oldest = std::min(oldest, found.oldest);
    types[data.text(kind.type)] += found.overdue;
    partners[data.text(kind.partner)] += found.overdue;
    statuses[status_label(kind.status)] += found.overdue;
  }

  Finding finding(Rule rule, std::string subject, std::string summary, std::string action,
                  const Context& context) const {
    return {rule,
            overdue < many_idocs ? Severity::info : Severity::warning,
            std::move(subject),
            std::move(summary),
            {{"idocs", say("IDocs"), all},
             {"overdue", say("Of those, overdue"), overdue},
             {"oldest", say("Oldest"), context.time(oldest)},
             {"statuses", say("Statuses"), largest_of(statuses, 5)},
             {"types", say("Message types"), largest_of(types, 5)},
             {"partners", say("Partners"), largest_of(partners, 5)}},
            std::move(action),
            static_cast<double>(overdue),
            "idocs_by_day"};
  }
};

struct RetryLoop {
  IdocKey key;
  std::int64_t rows = 0;
  const IdocStatusRow* last = nullptr;
  UtcTime first = UtcTime::max();
};

Finding retry_finding(const RetryLoop& loop, const Idoc* idoc, const Context& context) {
  const Snapshot& data = context.data;
  const IdocKind kind = idoc != nullptr ? data.idocs.kinds[idoc->kind] : IdocKind();
  const bool stopped = loop.last->time && context.now - loop.last->time > one_week;
  return {
      rules::idoc_retry_loop,
      Severity::warning,
      fmt::format("{:016}", loop.key.number()),
      fmt::format("It has {}, where a few are usual.{}", counted(loop.rows, "status record"),
                  loop.last->time ? fmt::format(" The last is from {}{}.", context.at(loop.last->time),
                                                stopped ? ", so the loop has stopped" : "")
                                  : ""),
      {{"status_rows", say("Status records"), loop.rows},
       {"type", say("Message type"), context.text(kind.type)},
       {"partner", say("Partner"), context.text(kind.partner)},
       {"status", say("Status"), when(idoc != nullptr, status_label(kind.status))},
       {"first", say("First record"), when(loop.first != UtcTime::max(), context.time(loop.first))},
       {"message", say("Last message"), describe(data.idocs.messages[loop.last->kind], data)}},
      say("Read its error in WE02. Fix the cause or close the IDoc, and keep it out of the selection of the "
          "job that reprocesses it."),
      static_cast<double>(loop.rows)};
}

}  // namespace

void check_idoc_backlogs(const Context& context, const IdocSettings& settings, const IdocSurvey& survey,
                         Report& report) {
  const Snapshot& data = context.data;
  Backlog errors;
  std::map<std::uint32_t, Backlog> waiting;
  for (std::size_t i = 0; i < survey.kinds.size(); ++i) {
    const IdocKind& kind = data.idocs.kinds[i];
    const IdocStatusInfo::Class reached = idoc_status(kind.status).kind;
    if (reached == IdocStatusInfo::Class::error) errors.add(kind, survey.kinds[i], data);
    if (reached == IdocStatusInfo::Class::pending) waiting[kind.status].add(kind, survey.kinds[i], data);
  }

  if (errors.overdue > 0) {
    std::map<std::string, std::int64_t> messages;
    for (const auto& [message, found] : survey.errors) messages[message] = found.idocs;
    const std::string commonest = largest_of(messages, 1);
    report.findings.push_back(errors.finding(
        rules::idoc_error_backlog, "EDIDC",
        fmt::format("{} of the {} in error are older than {}, the oldest from {}.{}",
                    format_count(errors.overdue), counted(errors.all, "IDoc"),
                    format_days({settings.error_days}), context.at(errors.oldest),
                    commonest.empty() ? "" : " Their messages: " + commonest + '.'),
        "List them in WE02 and take the most common message to its owner first. Reprocess those "
        "that are still needed and close the others: "
        "an IDoc stays until its status allows archiving.",
        context));
  }
  for (const auto& [status, backlog] : waiting) {
    if (backlog.overdue == 0) continue;
    report.findings.push_back(
        backlog.finding(rules::idoc_stuck, fmt::format("{:02}", status),
                        fmt::format("{} created more than {} ago and still in status {}, the oldest from {}.",
                                    counted(backlog.overdue, "IDoc was", "IDocs were"),
                                    format_duration(Days{settings.stuck_hours / 24}.seconds()),
                                    status_label(status), context.at(backlog.oldest)),
                        "Check in SM37 that a job processes these message types, and what its variant "
                        "selects. Ask their owner before you let old ones through: "
                        "their data may be out of date.",
                        context));
  }
}

std::int64_t check_retry_loops(const Context& context, const IdocSettings& settings, const IdocSurvey& survey,
                               bool filtered, Report& report) {
  constexpr std::size_t most_findings = 20;
  const IdocData& idocs = context.data.idocs;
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
      if (filtered && survey.find(loop.key) == nullptr) continue;
      selected += loop.rows;
      if (loop.key.number() == 0 || static_cast<double>(loop.rows) < settings.retry_rows) continue;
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
      fmt::format("Together they hold {} of the status records.", format_share(ratio(in_loops, selected)))};
  for (const RetryLoop& loop : longest.take(table)) {
    if (table.rows.size() < most_findings)
      report.findings.push_back(retry_finding(loop, survey.find(loop.key), context));
    table.rows.push_back(
        {fmt::format("{:016}", loop.key.number()), loop.rows, context.time(loop.last->time)});
  }
  report.add(std::move(table));
  return selected;
}

void check_bulk_loads(const Context& context, const IdocSettings& settings, const IdocSurvey& survey,
                      Report& report) {
  const std::map<std::int64_t, Amount>& days = survey.ages.days();
  if (days.empty()) return;
  const std::int64_t first = days.begin()->first;
  std::vector<double> rows(static_cast<std::size_t>(days.rbegin()->first - first + 1));
  for (const auto& [day, amount] : days)
    rows[static_cast<std::size_t>(day - first)] = static_cast<double>(amount.rows);
  const std::vector<double> normal = find_bulk_days(rows, context.facts.thresholds[bulk_load_factor]);
  for (const auto& [day, amount] : days) {
    const std::int64_t usual = std::llround(normal[static_cast<std::size_t>(day - first)]);
    if (usual < 0) continue;
    std::map<std::string, std::int64_t> types;
    const Zone& zone = context.data.zone;
    const UtcTime from = zone.to_utc(LocalTime(day * one_day));
    const UtcTime to = zone.to_utc(LocalTime((day + 1) * one_day));
    for (const auto& [kind, count] : survey.kinds_between(from, to))
      types[context.data.text(context.data.idocs.kinds[kind].type)] += count;
    report.findings.push_back(
        {rules::idoc_bulk_load,
         Severity::info,
         format_day(day),
         fmt::format("{} are from this day, where about {} are normal. It is kept out of the daily rate.",
                     counted(amount.rows, "IDoc"), format_count(usual)),
         {{"idocs", say("IDocs"), amount.rows},
          {"normal", say("On a normal day"), usual},
          {"bytes", say("Size"), amount.bytes},
          {"types", say("Message types"), largest_of(types, 5)}},
         "Ask the owner of these message types whether it was a one-off load. If so, it can be archived in a "
         "run of its own in SARA, with object IDOC." +
             caution_for(Area::idocs, context.facts),
         static_cast<double>(amount.rows),
         "idocs_by_day"});
  }
}

}  // namespace basiscope
