#include "traffic/flows.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "sap/idoc_status.hpp"

namespace basiscope {
namespace {

constexpr Seconds slot_quarter = 15 * one_minute;

/// The start of the slot to which a time belongs.
Seconds slot_start(UtcTime time, UtcTime now) {
  const Seconds age = now - time;
  const Seconds width = age <= 3 * one_day ? one_minute : age <= 9 * one_week ? slot_quarter : one_day;
  return time.seconds() - time.seconds() % width;
}

/// Puts them in order, and adds up those of one time. A day takes in all that lies within it.
std::vector<FlowSlot> combined_slots(const std::vector<FlowSlot>& slots, UtcTime now) {
  std::map<UtcTime, FlowSlot> days;
  std::map<Seconds, FlowSlot> others;
  for (const FlowSlot& slot : slots) {
    if (slot.is_day) days[slot.last] += slot;
  }
  for (const FlowSlot& slot : slots) {
    if (slot.is_day) continue;
    const auto day = days.lower_bound(slot.last);
    const bool is_within = day != days.end() && day->second.first <= slot.first;
    (is_within ? day->second : others[slot_start(slot.last, now)]) += slot;
  }
  std::vector<FlowSlot> all;
  all.reserve(days.size() + others.size());
  for (const auto& [end, day] : days) all.push_back(day);
  for (const auto& [start, slot] : others) all.push_back(slot);
  std::inplace_merge(all.begin(), all.begin() + std::ssize(days), all.end(),
                     [](const FlowSlot& a, const FlowSlot& b) { return a.last < b.last; });
  return all;
}

/// What one file has of the traffic.
struct FlowFile {
  UtcTime first = UtcTime::max();
  UtcTime last;
  UtcTime first_success = UtcTime::max();
  bool has_times = false;
  std::set<FlowKey> flows;

  bool has_successes() const { return first_success != UtcTime::max(); }
};

/// Tells which flows a file may have been selected to leave out: those that differ in something that all its
/// own have in common.
class FlowSelection {
 public:
  explicit FlowSelection(const std::set<FlowKey>& flows) : sample_(*flows.begin()) {
    for (const FlowKey& flow : flows) varies_ |= differences(flow);
  }
  bool admits(const FlowKey& flow) const { return (differences(flow) & ~varies_) == 0; }

 private:
  unsigned differences(const FlowKey& flow) const {
    unsigned bits = 0;
    for (const bool differs :
         {flow.type != sample_.type, flow.side != sample_.side, flow.partner != sample_.partner,
          flow.sender != sample_.sender, flow.client != sample_.client})
      bits = bits << 1U | (differs ? 1U : 0U);
    return bits;
  }

  FlowKey sample_;
  unsigned varies_ = 0;
};

class FlowGatherer {
 public:
  /// The slots of one flow so far. The key has the slot's start and, for a row that may stand for a whole
  /// day, its file.
  struct Lane {
    FlowKey key;
    Seconds patience = 0;
    std::unordered_map<std::uint64_t, FlowSlot> slots;
    std::uint64_t latest_key = 0;
    FlowSlot* latest = nullptr;
    std::uint32_t latest_input = std::numeric_limits<std::uint32_t>::max();
  };

  FlowGatherer(const Facts& facts, TableId table)
      : data_(facts.data),
        flows_{.table = table, .now = facts.as_of.of(table)},
        patience_(scaled(facts.thresholds[outage_wait_hours], one_hour)),
        newest_(std::max(flows_.now, data_.dates.contains(table) ? data_.dates.at(table).newest : UtcTime())),
        files_(data_.inputs.size()) {}

  UtcTime now() const { return flows_.now; }

  Lane& lane(const FlowKey& key) {
    Lane& its = lanes_[key];
    its.key = key;
    its.patience = std::max(its.patience, patience_);
    return its;
  }

  /// `is_day` marks the count of a day, which may be in a file that has times too.
  void add(Lane& lane, UtcTime time, std::int64_t weight, Fate fate, std::uint32_t input,
           bool is_day = false) {
    if (!time || time > newest_ || weight == 0) return;
    const bool may_be_day = ends_a_day(time);
    FlowFile& file = files_[input];
    file.first = std::min(file.first, time);
    file.last = std::max(file.last, time);
    file.has_times = file.has_times || !may_be_day;
    if (fate == Fate::passed) file.first_success = std::min(file.first_success, time);
    if (std::exchange(lane.latest_input, input) != input) file.flows.insert(lane.key);

    const auto key = static_cast<std::uint64_t>(may_be_day ? time.seconds() : slot_start(time, now()))
                         << 32U |
                     (may_be_day ? input + 1 : 0);
    if (lane.latest == nullptr || key != lane.latest_key) lane.latest = &lane.slots[key];
    lane.latest_key = key;
    FlowSlot& slot = *lane.latest;
    slot.first = slot.first ? std::min(slot.first, time) : time;
    slot.last = std::max(slot.last, time);
    slot.is_day = slot.is_day || (is_day && may_be_day);
    slot[fate == Fate::waiting ? fate_of_waiting(lane, time, data_.inputs[input]) : fate] += weight;
  }

  Flows finish() {
    for (auto& [key, lane] : lanes_) {
      if (!lane.slots.empty()) flows_.all.push_back({key, take_slots(lane)});
    }
    for (Flow& flow : flows_.all) flow.known_until = flow.slots.back().last;
    std::vector<std::size_t> order(files_.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(),
              [&](std::size_t a, std::size_t b) { return files_[a].first < files_[b].first; });
    for (const std::size_t input : order) {
      if (files_[input].has_successes()) learn_from(files_[input], data_.inputs[input]);
    }
    if (const Coverage& coverage = data_.coverage(flows_.table); coverage.is_whole() && !coverage.until)
      flows_.successes_until = UtcTime::max();
    return std::move(flows_);
  }

 private:
  bool ends_a_day(UtcTime time) const {
    return (time.seconds() + 1) % slot_quarter == 0 &&
           (time.time_of_day() == one_day - 1 || data_.local(time).time_of_day() == one_day - 1);
  }

  /// A history may have the row from an earlier export, and does not know whether it went on waiting.
  Fate fate_of_waiting(const Lane& lane, UtcTime time, const InputFile& input) {
    const bool is_dated = input.is_from_history() && input.exported;
    const Seconds waited = (is_dated ? std::min(now(), input.exported) : now()) - time;
    if (waited > lane.patience) return Fate::overdue;
    if (waited > patience_) flows_.excused_waits[lane.key] = lane.patience;
    return Fate::waiting;
  }

  std::vector<FlowSlot> take_slots(Lane& lane) const {
    std::vector<FlowSlot> slots;
    slots.reserve(lane.slots.size());
    for (auto [key, slot] : std::exchange(lane.slots, {})) {
      const auto file = static_cast<std::uint32_t>(key);
      slot.is_day = slot.is_day || (file > 0 && !files_[file - 1].has_times);
      if (slot.is_day) slot.first = slot.last - (one_day - 1);
      slots.push_back(slot);
    }
    slots = combined_slots(slots, now());
    // The rows of the last day have no age. They are stuck too if none has overtaken those of the day before.
    if (FlowSlot& last = slots.back(); last.is_day && last[Fate::passed] == 0 && slots.size() > 1 &&
                                       slots[slots.size() - 2][Fate::overdue] > 0)
      last[Fate::overdue] += std::exchange(last[Fate::waiting], 0);
    return slots;
  }

  /// Only the extractor and collect vouch for the time after the last row. The last day of a file without
  /// times may have only just begun.
  UtcTime end_of(const FlowFile& file, const InputFile& input) const {
    const bool is_vouched = input.claim.proof == Coverage::Proof::source && input.exported;
    const UtcTime end = is_vouched                            ? input.exported
                        : file.has_times || now() > file.last ? file.last
                                                              : file.last - one_day;
    const UtcTime until = data_.coverage(flows_.table).until;
    return std::min({end, now(), until ? until : end});
  }

  /// The files must come in the order of their first rows.
  void learn_from(const FlowFile& file, const InputFile& input) {
    if (!flows_.successes_from || file.first_success < flows_.successes_from)
      flows_.successes_from = file.first_success;
    flows_.successes_until = std::max(flows_.successes_until, file.last);
    const FlowSelection selection(file.flows);
    for (Flow& flow : flows_.all) {
      const bool is_left_out = !file.flows.contains(flow.key) &&
                               !slots_between(flow.slots, file.first + one_day, file.last).empty();
      // Days that lie between two files were not exported.
      if (selection.admits(flow.key) && !is_left_out && file.first - flow.known_until <= one_day)
        flow.known_until = std::max(flow.known_until, end_of(file, input));
    }
  }

  const Snapshot& data_;
  Flows flows_;
  Seconds patience_;
  /// Later rows have a stray date.
  UtcTime newest_;
  std::vector<FlowFile> files_;
  std::map<FlowKey, Lane> lanes_;
};

Fate fate_of_status(std::uint32_t status) {
  using enum IdocStatusInfo::Class;
  constexpr std::array made_by_test_tool{42U, 74U};
  constexpr std::array given_up{31U, 68U};
  if (std::count(made_by_test_tool.begin(), made_by_test_tool.end(), status) > 0) return Fate::other;
  if (std::count(given_up.begin(), given_up.end(), status) > 0) return Fate::abandoned;
  const IdocStatusInfo::Class reached = idoc_status(status).kind;
  return reached == error                              ? Fate::failed
         : reached == pending                          ? Fate::waiting
         : reached == success || reached == in_transit ? Fate::passed
                                                       : Fate::other;
}

/// From its creation to the first status in which it no longer waited. Negative if EDIDS does not show that.
Seconds wait_of(const Idoc& idoc, const IdocData& idocs) {
  for (const IdocStatusRow& row : with_number(idocs.statuses, idoc.key)) {
    if (row.time && row.key.matches(idoc.key) &&
        fate_of_status(idocs.messages[row.kind].status) != Fate::waiting)
      return row.time - idoc.created;
  }
  return -1;
}

/// IDocs that a job collects once a night wait for hours when all is well. `lanes` are by kind.
void learn_usual_waits(const Snapshot& data, std::span<FlowGatherer::Lane* const> lanes, UtcTime now) {
  if (!data.has(TableId::idoc_statuses, "LOGTIM") || !data.has(TableId::idoc_statuses, "STATUS")) return;
  const IdocData& idocs = data.idocs;
  std::map<FlowGatherer::Lane*, std::map<std::int64_t, Seconds>> longest_by_day;
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    if (fate_of_status(idocs.kinds[i].status) == Fate::waiting) longest_by_day[lanes[i]];
  }
  for (const Idoc& idoc : longest_by_day.empty() ? std::span<const Idoc>() : idocs.controls) {
    if (now - idoc.created > 2 * one_week) continue;
    const auto days = longest_by_day.find(lanes[idoc.kind]);
    if (days == longest_by_day.end() || fate_of_status(idocs.kinds[idoc.kind].status) != Fate::passed)
      continue;
    Seconds& longest = days->second[data.local(idoc.created).day()];
    longest = std::max(longest, wait_of(idoc, idocs));
  }
  // The median of the days, since one earlier outage is no habit.
  for (const auto& [lane, days] : longest_by_day) {
    std::vector<Seconds> waits;
    waits.reserve(days.size());
    for (const auto& [day, wait] : days) waits.push_back(wait);
    std::sort(waits.begin(), waits.end());
    if (waits.size() > 1) lane->patience += waits[(waits.size() - 1) / 2];
  }
}

void gather_idocs(const Snapshot& data, FlowGatherer& gatherer) {
  std::vector<FlowGatherer::Lane*> lanes;
  std::vector<Fate> fates;
  for (const IdocKind& kind : data.idocs.kinds) {
    lanes.push_back(&gatherer.lane(flow_of(kind)));
    fates.push_back(fate_of_status(kind.status));
  }
  learn_usual_waits(data, lanes, gatherer.now());
  for (const Idoc& idoc : data.idocs.controls) {
    const IdocKind& kind = data.idocs.kinds[idoc.kind];
    gatherer.add(*lanes[idoc.kind], idoc.created, kind.weight, fates[idoc.kind], kind.input, kind.timed == 0);
  }
}

void gather_messages(const Snapshot& data, TableId table, FlowGatherer& gatherer) {
  for (const HeaderRow& message : data.rows_of(Area::messages)) {
    if (message.table == table)
      gatherer.add(gatherer.lane(flow_of(message)), message.time, message.weight, fate_of(message, data),
                   message.input);
  }
}

}  // namespace

FlowKey flow_of(const IdocKind& kind) {
  return {kind.type, kind.inbound, kind.partner, Name::none, kind.client};
}

FlowKey flow_of(const HeaderRow& message) {
  return {interface_of(message), static_cast<std::uint32_t>(message.subkey), receiver_of(message),
          sender_of(message)};
}

Fate fate_of(const HeaderRow& message, const Snapshot& data) {
  switch (message.state) {
    case RowState::error: return Fate::failed;
    case RowState::waiting:
    case RowState::held: return Fate::waiting;
    case RowState::unknown: return Fate::other;
    case RowState::final: break;
  }
  const std::string_view status = data.names[message.status];
  if (status == "FAIL") return Fate::lost;
  return status.starts_with("CANCEL") || status == "021" ? Fate::abandoned : Fate::passed;
}

std::int64_t FlowSlot::all() const {
  return std::accumulate(rows.begin(), rows.end(), std::int64_t{0});
}

FlowSlot& FlowSlot::operator+=(const FlowSlot& other) {
  first = first ? std::min(first, other.first) : other.first;
  last = std::max(last, other.last);
  is_day = is_day || other.is_day;
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] += other.rows[i];
  return *this;
}

FlowSlot sum_of_slots(FlowSlots slots) {
  FlowSlot sum;
  for (const FlowSlot& slot : slots) sum += slot;
  return sum;
}

FlowSlots slots_between(FlowSlots slots, UtcTime from, UtcTime to) {
  const auto after = [&](UtcTime time) {
    return std::partition_point(slots.begin(), slots.end(),
                                [&](const FlowSlot& slot) { return slot.last <= time; });
  };
  return {after(from), after(std::max(from, to))};
}

std::vector<FlowSlot> Flows::together(std::span<const Flow> flows) const {
  if (flows.size() == 1) return flows.front().slots;
  std::vector<FlowSlot> slots;
  for (const Flow& flow : flows) slots.insert(slots.end(), flow.slots.begin(), flow.slots.end());
  return combined_slots(slots, now);
}

Flows flows_of(const Facts& facts, TableId table) {
  FlowGatherer gatherer(facts, table);
  if (table == TableId::idocs) {
    gather_idocs(facts.data, gatherer);
  } else {
    gather_messages(facts.data, table, gatherer);
  }
  return gatherer.finish();
}

}  // namespace basiscope
