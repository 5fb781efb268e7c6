#include "analysis/caution.hpp"
#include "checks/messages.hpp"
#include "facts/message_expiry.hpp"
#include "rules/messages.hpp"

namespace basiscope {

const Rule rules::message_not_deleted{
    .id = "message.not_deleted",
    .title = say("Expired messages are not deleted"),
    .area = "messages",
    .link = {say("Open the plan"), "plan"},
    .thresholds = {&message_expiry_days},
    .manual =
        "Final messages are still in BC_MSG `message_expiry_days` after their expiry. It is critical if they "
        "are more than half of all final messages. The check needs the column PERSIST_UNTIL."};

void checks::message_not_deleted(const Context& context, const MessageCase& messages, Report& report) {
  if (!context.data.has(TableId::messages, "PERSIST_UNTIL")) return;
  OverdueMessages overdue(context.facts);
  for (const HeaderRow* message : messages.selected) overdue.add(*message);
  const Amount& expired = overdue.amount;
  report.metrics.push_back(
      {{"messages.expired", say("Final, and long expired"), expired.rows}, messages_section});
  if (!overdue.shows_a_fault()) return;
  Finding finding{rules::message_not_deleted,
                  expired.rows * 2 > overdue.finals ? Severity::critical : Severity::warning, "BC_MSG"};
  finding.summary =
      say("{expired} of {finals:# final message|# final messages} expired more than {grace} ago and are "
          "still there, the first on {day}. The delete job is not removing them.",
          expired.rows, overdue.finals, Days{context.facts.thresholds[message_expiry_days]},
          Value::date(context.data.local(overdue.earliest).day()));
  finding.evidence = {
      {"messages", say("Messages"), expired.rows},
      {"bytes", say("Size"), when(expired.bytes.count > 0, expired.bytes)},
      {"interfaces", say("Interfaces"), largest_of(by_text(overdue.by_interface, context.data), 5)}};
  finding.action =
      say("Read the history of the Delete and Archive jobs under Background Job Processing of the Adapter "
          "Engine. An archive store that cannot be reached blocks clean-up.");
  finding.action.add(caution_for(Area::messages, context.facts));
  finding.chart = "messages_by_day";
  report.findings.push_back(std::move(finding));
}

}  // namespace basiscope
