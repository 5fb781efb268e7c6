#include <cmath>

#include "messages/parts.hpp"

namespace basiscope {
namespace {

/// For each copy, its message or null. Both lists are ordered by id.
std::vector<const HeaderRow*> messages_of(const std::vector<MessageCopy>& copies,
                                          const SelectedMessages& messages) {
  std::vector<const HeaderRow*> found;
  found.reserve(copies.size());
  for (auto next = messages.begin(); const MessageCopy& copy : copies) {
    while (next != messages.end() && (*next)->id < copy.id) ++next;
    found.push_back(copy.id != 0 && next != messages.end() && (*next)->id == copy.id ? *next : nullptr);
  }
  return found;
}

/// As exported; else as large as its message, or as the mean of those `stored`.
Bytes size_of_copy(const MessageCopy& copy, const HeaderRow* message, const Amount& stored) {
  if (copy.size.count >= 0) return copy.size;
  if (copy.kind == MessageCopy::Kind::audit) return {};
  const double each =
      message != nullptr ? static_cast<double>(message->size.count) : ratio(stored.bytes.count, stored.rows);
  return {std::llround(each * static_cast<double>(copy.weight))};
}

}  // namespace

void add_versions(const Context& context, const SelectedMessages& messages, bool filtered,
                  std::vector<ExplainedSize>& explained, Report& report) {
  constexpr std::array tables{"BC_MSG_VERSION", "BC_MSG_LOG", "BC_MSG_AUDIT"};
  const Snapshot& data = context.data;
  Amount stored;
  for (const HeaderRow* message : messages) stored += is_on_abap(*message) ? Amount() : amount_of(*message);
  if (data.message_copies.empty()) {
    if (stored.rows > 0)
      report.gaps.push_back(gap(say("How much do staging and logging store?"), TableId::staged_messages));
    return;
  }

  // An estimate is cut to what its table measures.
  const std::vector<const HeaderRow*> owners = messages_of(data.message_copies, messages);
  std::array<Bytes, tables.size()> claimed;
  for (auto owner = owners.begin(); const MessageCopy& copy : data.message_copies)
    claimed[static_cast<std::size_t>(copy.kind)] += size_of_copy(copy, *owner++, stored);
  std::array<double, tables.size()> share{};
  for (std::size_t i = 0; i < tables.size(); ++i) {
    const std::optional<ListedSize> listed = listed_size(data, tables[i]);
    share[i] = listed && claimed[i] > listed->size ? ratio(listed->size.count, claimed[i].count) : 1;
  }

  std::array<Amount, tables.size()> totals;
  std::map<std::tuple<MessageCopy::Kind, std::string, std::string>, Amount> savings;
  bool estimated = false;
  for (auto owner = owners.begin(); const MessageCopy& copy : data.message_copies) {
    const HeaderRow* const message = *owner++;
    if (filtered && message == nullptr) continue;
    const Amount amount{
        copy.weight, 0,
        scaled_down(size_of_copy(copy, message, stored), share[static_cast<std::size_t>(copy.kind)])};
    estimated = estimated || (copy.size.count < 0 && copy.kind != MessageCopy::Kind::audit);
    totals[static_cast<std::size_t>(copy.kind)] += amount;
    if (copy.kind != MessageCopy::Kind::audit)
      savings[{copy.kind, message != nullptr ? data.text(interface_of(*message)) : "",
               data.text(copy.step)}] += amount;
  }

  const auto& [staged, logged, audit] = totals;
  const Metric::Basis basis = estimated ? Metric::Basis::assumed : Metric::Basis::measured;
  const auto add = [&](bool known, NamedValue fact, Metric::Basis how = Metric::Basis::measured) {
    if (known) report.metrics.push_back({std::move(fact), messages_section, Metric::Rank::detail, how});
  };
  add(stored.rows > 0 && staged.rows + logged.rows > 0,
      {"messages.versions", say("Stored versions per message"),
       1 + ratio(staged.rows + logged.rows, stored.rows)});
  add(staged.bytes.count > 0, {"messages.staged_bytes", say("Staged versions"), staged.bytes}, basis);
  add(logged.bytes.count > 0, {"messages.logged_bytes", say("Logged versions"), logged.bytes}, basis);
  add(audit.rows > 0, {"messages.audit_rows", say("Audit lines"), audit.rows});
  if (estimated)
    report.assumptions.emplace_back(
        say("A version whose size was not exported is taken to be as large as its message, within what the "
            "size list gives for its table."));
  for (std::size_t i = 0; i < tables.size() && !filtered; ++i)
    explained.push_back({tables[i], totals[i].rows, totals[i].bytes});

  Table table{
      "message_versions",
      messages_section,
      say("What less staging or logging would save"),
      {{"interface", say("Interface")},
       {"kind", say("Without")},
       {"step", say("Version or place")},
       {"rows", say("Versions"), Unit::count},
       {"bytes", say("Saves"), Unit::bytes}},
      say("A staged version is one to restart from, and a logged one is only to look at. Both are set in "
          "NWA under XPI Service: Messaging System, or per integrated configuration.")};
  for (const auto& [key, amount] : largest_first(savings, &Amount::bytes, context, table)) {
    const auto& [kind, interface, step] = key;
    table.rows.push_back({name_or(interface, say("(not known)")),
                          kind == MessageCopy::Kind::staged ? say("staging") : say("logging"), step,
                          amount.rows, when(amount.bytes.count > 0, amount.bytes)});
  }
  report.add(std::move(table));
}

}  // namespace basiscope
