#include <fmt/core.h>

#include "analysis/caution.hpp"
#include "facts/message_expiry.hpp"
#include "facts/retention_settings.hpp"
#include "messages/parts.hpp"
#include "rules/messages.hpp"

namespace basiscope {
namespace {

using MessageList = std::span<const HeaderRow* const>;

/// The export names no queue, so this is the oldest error before the first held message, between the same
/// systems.
const HeaderRow* likely_blocker(MessageList open) {
  const auto first_held = std::find_if(open.begin(), open.end(),
                                       [](const HeaderRow* each) { return each->state == RowState::held; });
  if (first_held == open.end()) return nullptr;
  const HeaderRow& held = **first_held;
  const auto blocker = std::find_if(open.begin(), first_held, [&](const HeaderRow* each) {
    return each->state == RowState::error && receiver_of(*each) == receiver_of(held) &&
           sender_of(*each) == sender_of(held) && each->subkey == held.subkey;
  });
  return blocker == first_held ? nullptr : *blocker;
}

/// `open` are the dated messages of one interface that are not final, the oldest first.
void check_interface(const Context& context, const MessageSettings& settings, MessageList open,
                     Report& report) {
  constexpr std::int64_t many = 10;
  const Snapshot& data = context.data;
  const Seconds patience = Days{settings.backlog_hours / 24}.seconds();
  Amount overdue;
  std::int64_t held = 0;
  std::map<std::string, std::int64_t> statuses;
  for (const HeaderRow* message : open) {
    if (context.facts.as_of.of(*message) - message->time <= patience) break;
    overdue += amount_of(*message);
    held += message->state == RowState::held ? message->weight : 0;
    statuses[data.text(message->status)] += message->weight;
  }
  if (overdue.rows == 0) return;
  const HeaderRow& oldest = *open.front();
  const HeaderRow* const blocker = held > 0 ? likely_blocker(open) : nullptr;
  Finding finding{
      rules::message_backlog,
      held >= many                       ? Severity::critical
      : overdue.rows >= many || held > 0 ? Severity::warning
                                         : Severity::info,
      interface_of(oldest) == Name::none ? "(interface not exported)" : data.text(interface_of(oldest))};
  finding.summary = fmt::format("{} not final after {}, the oldest from {}. No clean-up removes them.",
                                counted(overdue.rows, "message is", "messages are"),
                                format_duration(patience), context.at(oldest.time));
  if (held > 0) finding.summary += fmt::format(" {} held in an in-order queue", counted(held, "is", "are"));
  if (blocker != nullptr) {
    finding.summary +=
        fmt::format(", probably behind {} of {}",
                    blocker->id_text == Name::none ? "an error" : "message " + data.text(blocker->id_text),
                    context.at(blocker->time));
  }
  if (held > 0) finding.summary += '.';
  finding.evidence = {{"messages", say("Messages"), overdue.rows},
                      {"bytes", say("Size"), when(overdue.bytes.count > 0, overdue.bytes)},
                      {"statuses", say("Statuses"), largest_of(statuses, 6)},
                      {"oldest", say("Oldest"), context.time(oldest.time)},
                      {"receiver", say("Its receiver"), context.text(receiver_of(oldest))},
                      {"blocking_message", say("Likely blocker"),
                       blocker != nullptr ? context.text(blocker->id_text) : Value()}};
  finding.action =
      is_on_abap(oldest)
          ? "Take these messages to their owner, who decides which to restart and which to cancel."
          : fmt::format(
                "In Message Monitoring in pimon, {}. Agree with the interface's owner which to "
                "resend and which to cancel.",
                held > 0 ? "start with the message at the head of the queue" : "read the errors");
  finding.impact = static_cast<double>(overdue.rows);
  finding.chart = "messages_by_day";
  report.findings.push_back(std::move(finding));
}

void check_expiry(const Context& context, const SelectedMessages& messages, Report& report) {
  if (!context.data.has(TableId::messages, "PERSIST_UNTIL")) return;
  OverdueMessages overdue(context.facts);
  for (const HeaderRow* message : messages) overdue.add(*message);
  const Amount& expired = overdue.amount;
  report.metrics.push_back(
      {{"messages.expired", say("Final, and long expired"), expired.rows}, messages_section});
  if (!overdue.shows_a_fault()) return;
  std::map<std::string, std::int64_t> interfaces;
  for (const auto& [name, rows] : overdue.by_interface) interfaces[context.data.text(name)] = rows;
  report.findings.push_back(
      {rules::message_not_deleted,
       expired.rows * 2 > overdue.finals ? Severity::critical : Severity::warning,
       "BC_MSG",
       fmt::format("{} of {} expired more than {} ago and are still there, the first on {}. The delete job "
                   "is not removing them.",
                   format_count(expired.rows), counted(overdue.finals, "final message"),
                   format_days({context.facts.thresholds[message_expiry_days]}),
                   format_day(context.data.local(overdue.earliest).day())),
       {{"messages", say("Messages"), expired.rows},
        {"bytes", say("Size"), when(expired.bytes.count > 0, expired.bytes)},
        {"interfaces", say("Interfaces"), largest_of(interfaces, 5)}},
       "Read the history of the Delete and Archive jobs under Background Job Processing of the Adapter "
       "Engine. An archive store that cannot be reached blocks clean-up." +
           caution_for(Area::messages, context.facts),
       0,
       "messages_by_day"});
}

}  // namespace

void check_messages(const Context& context, const MessageSettings& settings, const SelectedMessages& messages,
                    Report& report) {
  std::map<Name, SelectedMessages> open;
  for (const HeaderRow* message : messages) {
    const bool is_open = message->state != RowState::final && message->state != RowState::unknown;
    if (is_open && message->time && message->weight > 0) open[interface_of(*message)].push_back(message);
  }
  for (auto& [interface, list] : open) {
    std::stable_sort(list.begin(), list.end(), [](const HeaderRow* a, const HeaderRow* b) {
      return std::pair(a->time, b->state) < std::pair(b->time, a->state);
    });
    check_interface(context, settings, list, report);
  }
  check_expiry(context, messages, report);
}

}  // namespace basiscope
