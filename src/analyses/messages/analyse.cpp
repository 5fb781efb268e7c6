#include "messages/analyse.hpp"

#include <unordered_map>

#include "analysis/compression.hpp"
#include "analysis/unjudged_rows.hpp"
#include "checks/messages.hpp"
#include "facts/message_expiry.hpp"
#include "messages/parts.hpp"
#include "options/options.hpp"

namespace basiscope {
namespace {

SelectedMessages select_messages(const Snapshot& data, const VolumeFilter& filter) {
  if (data.has_messages()) {
    const auto has = [&](const char* field) { return data.has(TableId::messages, field); };
    need_column(options::interface, filter.types, has("ACTION_NAME"), "ACTION_NAME");
    need_column(options::partner, filter.partners, has("FROM_SERVICE_NAME") || has("TO_SERVICE_NAME"),
                say("FROM_SERVICE_NAME or TO_SERVICE_NAME"));
    need_time_column(filter, has("SENT_RECV_TIME") || data.has(TableId::abap_messages), "SENT_RECV_TIME");
  }
  need_column(options::message_status, filter.statuses, data.has_messages(), say("STATUS of BC_MSG"));
  SelectedMessages selected;
  for (const HeaderRow& message : data.rows_of(Area::messages)) {
    const char* const word = message.state == RowState::final ? "final" : "open";
    if (matches_any(filter.types, data.names[interface_of(message)]) && filter.has_time(message.time) &&
        (matches_any(filter.statuses, data.names[message.status]) || matches_any(filter.statuses, word)) &&
        (matches_any(filter.partners, data.names[sender_of(message)]) ||
         matches_any(filter.partners, data.names[receiver_of(message)])))
      selected.push_back(&message);
  }
  return selected;
}

/// Returns what those in BC_MSG should take.
ExplainedSize add_stored(const Context& context, const SelectedMessages& messages, Report& report) {
  const Snapshot& data = context.data;
  const bool sized = data.has(TableId::messages, "BYTES_LENGTH");
  Amount total;
  Amount java;
  AgeProfile ages(context);
  std::unordered_map<Name, Amount> interfaces;
  std::unordered_map<Name, Amount> statuses;

  for (const HeaderRow* message : messages) {
    const Amount amount = amount_of(*message);
    for (Amount* sum : {&total, &interfaces[interface_of(*message)], &statuses[message->status]})
      *sum += amount;
    if (!is_on_abap(*message)) java += amount;
    ages.add(message->time, context.facts.as_of.of(*message), amount);
  }
  report.metrics.push_back(
      {{"messages.rows", say("Stored messages"), total.rows}, messages_section, Metric::Rank::headline});
  report.metrics.push_back({{"messages.bytes", say("Message size"), when(sized, total.bytes)},
                            messages_section,
                            Metric::Rank::headline});
  if (const auto note = note_on_compression(data, "BC_MSG", java.bytes)) report.assumptions.push_back(*note);
  report.metrics.push_back({{"messages.non_final", say("Messages not final"), total.blocked},
                            messages_section,
                            Metric::Rank::headline});
  if (const std::optional<Days> retention = context.facts.get<MessageExpiry>().retention)
    report.metrics.push_back(
        {{"messages.retention_days", say("Retention that is set"), *retention}, messages_section});
  const BreakdownStyle style{"messages", say("Messages"), messages_section, say("Not final"), false, sized};
  report.add(breakdown_of(by_text(interfaces, data), style, {"interface", say("Interface")},
                          say("Messages by interface"), context));
  report.add(breakdown_of(by_text(statuses, data), style, {"status", say("Status")},
                          say("Messages by status"), context));
  report.add(ages.table(style));
  report.add(ages.chart(style));
  report.scrutiny.note_matches(total.rows);
  report.scrutiny.note_check(!ages.days().empty());

  warn_of_unread_messages(data, report);
  if (data.has(TableId::messages) && !(sized && data.has(TableId::messages, "PERSIST_UNTIL")))
    report.gaps.push_back(gap(say("How large are the messages, and does the delete job work?"),
                              TableId::messages, say("BYTES_LENGTH and PERSIST_UNTIL")));
  if (data.has(TableId::abap_messages))
    report.assumptions.emplace_back(
        say("SXMSPMAST has no sizes or interfaces. Its finished and cancelled messages count as final, which "
            "is unconfirmed."));
  return {"BC_MSG", java.rows, java.bytes};
}

}  // namespace

void warn_of_unread_messages(const Snapshot& data, Report& report) {
  const bool sized = data.has(TableId::messages, "BYTES_LENGTH");
  std::set<std::string> unknown;
  std::int64_t sizeless = 0;
  for (const HeaderRow& message : data.rows_of(Area::messages)) {
    sizeless += sized && !is_on_abap(message) && message.size.count == 0 ? message.weight : 0;
    if (message.state == RowState::unknown) unknown.insert(data.text(message.status));
  }
  if (sizeless > 0) {
    report.warnings.push_back(
        {.cause = say("{messages:# message has|# messages have} no BYTES_LENGTH, so the sizes are too low",
                      sizeless),
         .remedy = say("Export that column for all of them.")});
  }
  if (!unknown.empty()) {
    report.warnings.push_back({.value = listed(unknown, 6).text(),
                               .cause = say("some message statuses are not known, and count as not final"),
                               .remedy = say("Export the status codes themselves.")});
  }
}

void check_message_traffic(const Context& context, Report& report) {
  const VolumeFilter everything;
  const SelectedMessages messages = select_messages(context.data, everything);
  Amount total;
  for (const HeaderRow* message : messages) {
    total += amount_of(*message);
    report.scrutiny.note_check(message->time && message->state != RowState::unknown);
  }
  report.metrics.push_back({{"messages.non_final", say("Messages not final"), total.blocked},
                            messages_section,
                            Metric::Rank::headline});
  warn_of_unread_messages(context.data, report);
  for (const TableId table : {TableId::messages, TableId::abap_messages})
    note_selection(context.data, table, report);
  for (MessageCheck* check : {checks::message_outage, checks::message_backlog})
    check(context, {everything, messages}, report);
}

void analyse_messages(const Context& context, const VolumeFilter& filter,
                      std::vector<ExplainedSize>& explained, Report& report) {
  const SelectedMessages messages = select_messages(context.data, filter);
  check_unjudged_rows(context.data, Area::messages, report);
  for (const TableId table : {TableId::messages, TableId::abap_messages})
    note_selection(context.data, table, report);
  if (context.data.has_messages()) {
    const ExplainedSize stored = add_stored(context, messages, report);
    if (!filter.active()) explained.push_back(stored);
    for (MessageCheck* check : checks::of_messages) check(context, {filter, messages}, report);
  } else {
    report.gaps.push_back(gap(say("Which messages are stored, and which are stuck?"), TableId::messages));
  }
  add_versions(context, messages, filter.active(), explained, report);
  if (context.data.has(TableId::traffic)) add_traffic(context, filter, report);
}

}  // namespace basiscope
