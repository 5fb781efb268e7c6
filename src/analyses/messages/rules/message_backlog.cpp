#include "checks/messages.hpp"
#include "rules/messages.hpp"
#include "traffic/outages.hpp"

namespace basiscope {
namespace {

constexpr Threshold message_backlog_hours{"message_backlog_hours", 24, 0, 100'000,
                                          say("A message that is not final after so many hours is backlog")};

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

Message sentence_on_held(std::int64_t held, const HeaderRow* blocker, const Context& context) {
  if (blocker == nullptr) return say("{held:# is|# are} held in an in-order queue.", held);
  if (blocker->id_text == Name::none)
    return say("{held:# is|# are} held in an in-order queue, probably behind an error of {time}.", held,
               context.time(blocker->time));
  return say("{held:# is|# are} held in an in-order queue, probably behind message {id} of {time}.", held,
             context.text(blocker->id_text), context.time(blocker->time));
}

/// `open` are the dated messages of one interface that are not final, the oldest first.
void check_interface(const Context& context, MessageList open, Report& report) {
  constexpr std::int64_t many = 10;
  const Snapshot& data = context.data;
  const Seconds patience = Days{context.facts.thresholds[message_backlog_hours] / 24}.seconds();
  Amount overdue;
  std::int64_t held = 0;
  std::int64_t fresh = 0;
  bool holds_new_ones = false;
  std::map<std::string, std::int64_t> statuses;
  for (const HeaderRow* message : open) {
    const Seconds late = context.facts.as_of.of(*message) - message->time - patience;
    if (late <= 0) break;
    if (late <= fresh_failure) {
      fresh += message->weight;
      holds_new_ones = holds_new_ones || message->state == RowState::held;
    }
    overdue += amount_of(*message);
    held += message->state == RowState::held ? message->weight : 0;
    statuses[data.text(message->status)] += message->weight;
  }
  if (overdue.rows == 0) return;
  const HeaderRow& oldest = *open.front();
  const HeaderRow* const blocker = held > 0 ? likely_blocker(open) : nullptr;
  Finding finding{rules::message_backlog,
                  held >= many                       ? Severity::critical
                  : overdue.rows >= many || held > 0 ? Severity::warning
                                                     : Severity::info,
                  interface_subject(data.names[interface_of(oldest)])};
  finding.summary =
      say("{messages:# message is|# messages are} not final after {age}, the oldest from {oldest}. No "
          "clean-up removes them.",
          overdue.rows, Value::seconds(patience), context.time(oldest.time));
  if (held > 0) finding.summary.add(sentence_on_held(held, blocker, context));
  finding.evidence = {{"messages", say("Messages"), overdue.rows},
                      {"bytes", say("Size"), when(overdue.bytes.count > 0, overdue.bytes)},
                      {"statuses", say("Statuses"), largest_of(statuses, 6)},
                      {"oldest", say("Oldest"), context.time(oldest.time)},
                      {"receiver", say("Its receiver"), context.text(receiver_of(oldest))},
                      {"blocking_message", say("Likely blocker"),
                       blocker != nullptr ? context.text(blocker->id_text) : Value()}};
  if (is_on_abap(oldest)) {
    finding.action =
        say("Take these messages to their owner, who decides which to restart and which to cancel.");
  } else {
    finding.action =
        held > 0 ? say("In Message Monitoring in pimon, start with the message at the head of the queue.")
                 : say("In Message Monitoring in pimon, read the errors.");
    finding.action.add(say("Agree with the interface's owner which to resend and which to cancel."));
  }
  if (holds_new_ones || fresh >= many)
    finding.to_do = {.what = say("messages are stuck"), .when = data.local(oldest.time)};
  if (outages_of(context.facts, oldest.table).is_failing(interface_of(oldest)))
    finding.under = Finding{rules::message_outage, {}, finding.subject}.key();
  finding.impact = static_cast<double>(overdue.rows);
  finding.chart = "messages_by_day";
  report.findings.push_back(std::move(finding));
}

}  // namespace

/// Messages of one interface are still not final after `message_backlog_hours`. The finding is critical if
/// ten or more of them are held in an in-order queue. It is only a note if there are fewer than ten, and
/// none is held. Messages with an unknown status do not count.
const Rule rules::message_backlog{
    .id = "message.backlog",
    .title = say("Messages are stuck"),
    .area = "messages",
    .owner = say("Basis, with the owner of the interface"),
    .link = {say("Open the interface"), "report/messages?interface={subject}"},
    .thresholds = {&message_backlog_hours},
    .manual =
        "Messages of one interface are still not final after `message_backlog_hours`. It is critical if ten "
        "are held in an in-order queue."};

void checks::message_backlog(const Context& context, const MessageCase& messages, Report& report) {
  std::map<Name, SelectedMessages> open;
  for (const HeaderRow* message : messages.selected) {
    const bool is_open = message->state != RowState::final && message->state != RowState::unknown;
    if (is_open && message->time && message->weight > 0) open[interface_of(*message)].push_back(message);
  }
  for (auto& [interface, list] : open) {
    std::stable_sort(list.begin(), list.end(), [](const HeaderRow* a, const HeaderRow* b) {
      return std::pair(a->time, b->state) < std::pair(b->time, a->state);
    });
    check_interface(context, list, report);
  }
}

}  // namespace basiscope
