#include "analysis/outage_words.hpp"
#include "checks/messages.hpp"
#include "rules/messages.hpp"

namespace basiscope {
namespace {

/// By status, the selected messages of the outage that were not delivered.
std::map<std::string, std::int64_t> statuses_in(const Outage& outage, const SelectedMessages& undelivered,
                                                const Snapshot& data) {
  std::map<std::string, std::int64_t> statuses;
  for (const HeaderRow* message : undelivered) {
    if (message->table == outage.table && outage.has(flow_of(*message), message->time))
      statuses[data.text(message->status)] += message->weight;
  }
  return statuses;
}

Phrase advice_on(const Outage& outage) {
  if (outage.kind == Outage::Kind::stopped)
    return say(
        "Check the interface's sender channel, and ask the sender. On a holiday, nothing may be wrong.");
  if (outage.table == TableId::abap_messages)
    return say("Read the error of the first of these messages. Fix its cause, and then restart them.");
  return say(
      "In Message Monitoring in pimon, read the log of the first of these messages, and check the receiver "
      "and "
      "its channel. Then agree with the interface's owner which to resend.");
}

}  // namespace

/// The finding is critical if the latest messages of an interface, or those between one sender and one
/// receiver, do not get through: at least `outage_rows` of them, and four in five, have failed or have
/// waited for more than `outage_wait_hours`. It is a warning if that is over but the messages are still
/// open, if `outage_share` of them fail, or if none come at a time when they usually do.
const Rule rules::message_outage{
    .id = "message.outage",
    .title = say("Messages fail or have stopped"),
    .area = "messages",
    .owner = say("Basis, with the owner of the interface"),
    .link = {say("Open the interface"), "report/messages?interface={subject}"},
    .thresholds = {&outage_rows, &outage_wait_hours, &outage_share, &outage_silence_hours},
    .manual =
        "The latest messages of an interface fail, or none come when they usually do. See "
        "[Outages](interfaces.md#outages)."};

void checks::message_outage(const Context& context, const MessageCase& messages, Report& report) {
  const Snapshot& data = context.data;
  std::map<Name, SelectedMessages> undelivered;
  std::vector<const Outage*> all;
  for (const TableId table : {TableId::messages, TableId::abap_messages}) {
    if (!data.has(table)) continue;
    const Outages& outages = outages_of(context.facts, table);
    note_outage_limits(outages, context, report);
    for (const Outage& outage : outages.all) all.push_back(&outage);
  }
  if (all.empty()) return;
  for (const HeaderRow* message : messages.selected) {
    if (fate_of(*message, data) != Fate::passed) undelivered[interface_of(*message)].push_back(message);
  }
  const auto statuses_of = [&](const Outage* outage) {
    return statuses_in(*outage, undelivered[outage->type()], data);
  };
  std::erase_if(all, [&](const Outage* outage) {
    return outage->kind == Outage::Kind::stopped ? !asks_for_stop(*outage, messages.filter, data)
                                                 : statuses_of(outage).empty();
  });
  for (const auto& [interface, group] : by_type(std::move(all), data)) {
    Finding finding = outage_finding(rules::message_outage, interface_subject(interface), group, context);
    std::map<std::string, std::int64_t> statuses;
    for (const Outage* outage : group) {
      for (const auto& [status, rows] : statuses_of(outage)) statuses[status] += rows;
    }
    if (!statuses.empty()) finding.summary.add(say("By status: {statuses}.", largest_of(statuses, 3)));
    finding.evidence.push_back({"statuses", say("Statuses"), largest_of(statuses, 6)});
    finding.action = advice_on(*group.front());
    finding.chart = "messages_by_day";
    report.findings.push_back(std::move(finding));
  }
}

}  // namespace basiscope
