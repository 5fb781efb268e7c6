#include "messages/analyse.hpp"

#include <unordered_map>
#include "analysis/compression.hpp"
#include "analysis/table_sizes.hpp"
#include "analysis/unjudged_rows.hpp"
#include "facts/message_expiry.hpp"
#include "messages/parts.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

SelectedMessages select_messages(const Snapshot& data, const VolumeFilter& filter) {
  if (data.has_messages()) {
    const auto has = [&](const char* field) { return data.has(TableId::messages, field); };
    need_column(!filter.types.empty(), has("ACTION_NAME"), "--interface", "ACTION_NAME");
    need_column(!filter.partners.empty(), has("FROM_SERVICE_NAME") || has("TO_SERVICE_NAME"), "--partner",
                "FROM_SERVICE_NAME or TO_SERVICE_NAME");
    need_column(filter.since || filter.until, has("SENT_RECV_TIME") || data.has(TableId::abap_messages),
                "a filter by time", "SENT_RECV_TIME");
  }
  need_column(!filter.statuses.empty(), data.has_messages(), "--status", "STATUS of BC_MSG");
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

void add_stored(const Context& context, const SelectedMessages& messages, bool filtered, Report& report) {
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
  const BreakdownStyle style{"messages", "Messages", messages_section, "Not final", false, sized};
  const auto by_text = [&](const std::unordered_map<Name, Amount>& amounts) {
    std::map<std::string, Amount> named;
    for (const auto& [name, amount] : amounts) named[data.text(name)] = amount;
    return named;
  };
  add_breakdown(style, {"interface", say("Interface")}, by_text(interfaces), context, report);
  add_breakdown(style, {"status", say("Status")}, by_text(statuses), context, report);
  ages.report_to(style, report);
  report.matched_rows += total.rows;
  report.is_checked = report.is_checked || !ages.days().empty();

  warn_of_unread_messages(data, report);
  if (data.has(TableId::messages) && !(sized && data.has(TableId::messages, "PERSIST_UNTIL")))
    report.gaps.push_back(gap("How large are the messages, and does the delete job work?", TableId::messages,
                              "BYTES_LENGTH and PERSIST_UNTIL"));
  if (data.has(TableId::abap_messages))
    report.assumptions.emplace_back(
        "SXMSPMAST has no sizes or interfaces. Its finished and cancelled messages count as final, which is "
        "unconfirmed.");
  if (!filtered) check_table_size({"BC_MSG", java.rows, java.bytes}, data, report);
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
    report.warnings.push_back({.cause = counted(sizeless, "message has", "messages have") +
                                        " no BYTES_LENGTH, so the sizes are too low",
                               .remedy = say("Export that column for all of them.")});
  }
  if (!unknown.empty()) {
    report.warnings.push_back({.value = join_some({unknown.begin(), unknown.end()}, 6),
                               .cause = say("some message statuses are not known, and count as not final"),
                               .remedy = say("Export the status codes themselves.")});
  }
}

void analyse_messages(const Context& context, const MessageSettings& settings, const VolumeFilter& filter,
                      Report& report) {
  const SelectedMessages messages = select_messages(context.data, filter);
  check_unjudged_rows(context.data, Area::messages, report);
  for (const TableId table : {TableId::messages, TableId::abap_messages})
    note_selection(context.data, table, report);
  if (context.data.has_messages()) {
    add_stored(context, messages, filter.active(), report);
    check_messages(context, settings, messages, report);
  } else {
    report.gaps.push_back(gap("Which messages are stored, and which are stuck?", TableId::messages));
  }
  add_versions(context, messages, filter.active(), report);
  if (context.data.has(TableId::traffic)) add_traffic(context, filter, report);
}

}  // namespace basiscope
