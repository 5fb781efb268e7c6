#include <cmath>

#include "facts/traffic_rate.hpp"
#include "messages/parts.hpp"

namespace basiscope {

void add_traffic(const Context& context, const VolumeFilter& filter, Report& report) {
  const Snapshot& data = context.data;
  struct Throughput {
    std::int64_t messages = 0;
    double bytes = 0;
  };
  std::map<std::pair<std::string, bool>, Throughput> flows;
  const auto in_period = [&](const Traffic& row) { return filter.has_time(row.begin); };
  const auto selected = [&](const Traffic& row) {
    return matches_any(filter.types, data.names[row.interface]) &&
           (matches_any(filter.partners, data.names[row.sender]) ||
            matches_any(filter.partners, data.names[row.receiver]));
  };
  Throughput all;
  std::int64_t synchronous = 0;
  for (const Traffic& row : data.traffic) {
    if (!in_period(row) || !selected(row)) continue;
    for (Throughput* flow : {&all, &flows[{data.text(row.interface), row.synchronous}]})
      *flow = {flow->messages + row.messages, flow->bytes + row.bytes};
    synchronous += row.synchronous ? row.messages : 0;
  }
  const TrafficRate daily = traffic_rate(data, in_period, selected);
  report.scrutiny.note_matches(all.messages);

  const auto add = [&](NamedValue fact, Metric::Rank rank, Metric::Basis basis = Metric::Basis::measured) {
    report.metrics.push_back({std::move(fact), messages_section, rank, basis});
  };
  const Metric::Rank main =
      data.rows_of(Area::messages).empty() ? Metric::Rank::headline : Metric::Rank::detail;
  add({"traffic.messages", say("Messages processed"), all.messages}, main);
  add({"traffic.bytes", say("Their size"), Bytes{std::llround(all.bytes)}}, main);
  add({"traffic.synchronous", say("Synchronous, and not stored"), synchronous}, Metric::Rank::detail);
  if (daily.covered > 0) {
    add({"traffic.stored_per_day", say("Asynchronous messages a day"),
         Value::of(daily.messages, Unit::count)},
        main, Metric::Basis::assumed);
    add({"traffic.stored_bytes_per_year", say("Written a year, in one version"),
         Bytes{std::llround(daily.bytes * 365)}},
        main, Metric::Basis::assumed);
    const Value covered = Value::seconds(daily.covered);
    Message note = daily.covered < one_week
                       ? say("The performance data covers {time}, which is taken as typical, though that is "
                             "too short to show nights and weekends.",
                             covered)
                       : say("The performance data covers {time}, which is taken as typical.", covered);
    report.assumptions.push_back(note.add(say("Its sizes are taken as bytes, which is unconfirmed.")));
  }

  Table table{"traffic_by_interface",
              messages_section,
              say("Messages processed by interface"),
              {{"interface", say("Interface")},
               {"delivery", say("Delivery")},
               {"messages", say("Messages"), Unit::count},
               {"bytes", say("Size"), Unit::bytes},
               {"mean_bytes", say("Average"), Unit::bytes}},
              say("Synchronous (best effort) messages are not stored in BC_MSG.")};
  for (const auto& [key, flow] : largest_first(flows, &Throughput::bytes, context, table)) {
    const Bytes bytes{std::llround(flow.bytes)};
    table.rows.push_back({key.first, key.second ? say("synchronous") : say("asynchronous"), flow.messages,
                          bytes, Bytes{std::llround(ratio(bytes.count, flow.messages))}});
  }
  report.add(std::move(table));
}

}  // namespace basiscope
