#include "traffic/outages.hpp"

#include <algorithm>
#include <cmath>

#include "schedule/calendars.hpp"
#include "traffic/flow_habit.hpp"

namespace basiscope {
namespace {

constexpr Seconds outage_memory = 4 * one_week;

std::int64_t not_through(const FlowSlot& slot) {
  return slot.open() + slot[Fate::lost];
}

/// The longest run at the end of `slots` in which four of five rows failed. It does not reach back beyond
/// three successes in a row. A day does not show the order of its rows, so there half of them are enough.
FlowSlots failing_end_of(FlowSlots slots) {
  constexpr std::int64_t cost_of_success = 4;
  std::int64_t score = 0;
  std::int64_t best = 0;
  std::size_t length = 0;
  for (std::size_t taken = 1; taken <= slots.size() && best - score < 3 * cost_of_success; ++taken) {
    const FlowSlot& slot = slots[slots.size() - taken];
    score += not_through(slot) - slot[Fate::passed] * (slot.is_day ? 1 : cost_of_success);
    if (score <= best) continue;
    best = score;
    length = taken;
  }
  return slots.last(length);
}

/// Judges the traffic of one type, or of one partner of it.
class FlowJudge {
 public:
  /// `rivals` are the partners that are judged alike. The more there are, the sooner one fails by chance.
  FlowJudge(const Facts& facts, const Flows& table, FlowSlots slots, std::size_t rivals)
      : table_(table),
        all_(slots),
        slots_(table.successes_from ? slots_between(slots, table.successes_from - 1) : slots),
        witnessed_(slots_between(slots_, {}, table.successes_until)),
        rivals_(rivals),
        least_(std::llround(facts.thresholds[outage_rows])),
        least_share_(facts.thresholds[outage_share]) {}

  std::optional<Outage> failure() const {
    std::optional<Outage> found = failing();
    if (!found) found = recovered();
    return found ? found : frequent();
  }

  /// `start` is the time of the table's first row.
  std::optional<Outage> unproven(UtcTime start) const {
    constexpr double surge = 5;
    for (Seconds length = one_day; length <= fresh_failure; length += one_day) {
      const UtcTime from = table_.now - length;
      FlowSlot sum;
      for (const FlowSlot& slot : slots_between(all_, from)) {
        if (slot.open() > 0 && (slot.last < table_.successes_from || slot.last > table_.successes_until))
          sum += slot;
      }
      const Seconds earlier = std::min(from - start, outage_memory);
      const std::int64_t before = sum_of_slots(slots_between(all_, from - outage_memory, from)).open();
      const bool is_surge = earlier < one_day / 2
                                ? length == one_day
                                : ratio(sum.open(), length) >= surge * ratio(before, earlier);
      if (sum.open() >= many() && is_surge) return Outage{.kind = Outage::Kind::unproven, .rows = sum};
    }
    return std::nullopt;
  }

 private:
  std::int64_t many() const { return 2 * least_; }
  UtcTime fresh_from() const { return table_.now - fresh_failure; }

  Outage outage(Outage::Kind kind, const FlowSlot& rows) const {
    constexpr std::int64_t enough = 10;
    const FlowSlot before =
        sum_of_slots(slots_between(witnessed_, rows.first - outage_memory, rows.first - 1));
    const std::int64_t failed = not_through(before) + before[Fate::abandoned];
    Outage found{.kind = kind, .rows = rows};
    if (failed + before[Fate::passed] >= enough)
      found.usual_share = ratio(failed, failed + before[Fate::passed]);
    return found;
  }

  /// Errors that were fixed leave no trace, so some are always expected; more if nothing is known.
  static double expected_share(const Outage& found) {
    return std::clamp(found.usual_share.value_or(0.15), 0.02, 0.98);
  }

  /// Whether ordinary errors would come together like this in fewer than one of a thousand checks, by
  /// Chernoff's bound. `tries` are the places at which it was looked for.
  bool is_no_chance(const Outage& found, std::int64_t tries = 1) const {
    const auto failed = static_cast<double>(not_through(found.rows));
    const auto passed = static_cast<double>(found.rows[Fate::passed]);
    const double share = failed / (failed + passed);
    const double usual = expected_share(found);
    const double surprise =
        failed * std::log(share / usual) + (passed > 0 ? passed * std::log((1 - share) / (1 - usual)) : 0);
    return share > usual &&
           surprise > std::log(1000 * static_cast<double>(rivals_) * static_cast<double>(tries));
  }

  std::optional<Outage> failing() const {
    const FlowSlots run = failing_end_of(slots_);
    UtcTime last_failure;
    UtcTime last_success;
    for (const FlowSlot& slot : run) {
      if (not_through(slot) > 0) last_failure = slot.last;
      if (slot[Fate::passed] > 0) last_success = slot.last;
    }
    if (last_failure <= fresh_from() || last_success - last_failure > one_hour) return std::nullopt;
    Outage found = outage(Outage::Kind::failing, sum_of_slots(run));
    // A rare type, such as one payment file a day, would take a week to fail often enough.
    const std::int64_t few = (least_ + 1) / 2;
    const bool is_rare = rivals_ == 1 && !last_success && table_.now - found.rows.first > 6 * one_hour;
    const std::int64_t seen = not_through(sum_of_slots(slots_between(run, {}, table_.successes_until)));
    if (seen < (is_rare ? few : least_) || !is_no_chance(found)) return std::nullopt;
    if (table_.now - found.rows.first > one_week &&
        not_through(sum_of_slots(slots_between(run, fresh_from()))) < few)
      found.kind = Outage::Kind::dormant;
    return found;
  }

  /// One faulty batch is no outage, so it must have lasted.
  std::optional<Outage> recovered() const {
    const std::int64_t tries = std::ssize(slots_between(witnessed_, fresh_from()));
    std::optional<Outage> worst;
    for (FlowSlots rest = witnessed_; !rest.empty() && rest.back().last > fresh_from();) {
      const FlowSlots run =
          rest.back().open() > rest.back()[Fate::passed] ? failing_end_of(rest) : FlowSlots();
      rest = rest.first(rest.size() - std::max<std::size_t>(run.size(), 1));
      const FlowSlot sum = sum_of_slots(run);
      if (sum.open() < many() || sum.last - sum.first < one_hour ||
          (worst && worst->rows.open() >= sum.open()))
        continue;
      const Outage found = outage(Outage::Kind::recovered, sum);
      if (sum_of_slots(slots_between(witnessed_, sum.last))[Fate::passed] > 0 && is_no_chance(found, tries))
        worst = found;
    }
    return worst;
  }

  std::optional<Outage> frequent() const {
    constexpr double far_more = 3;
    std::optional<Outage> worst;
    for (Seconds length = one_day; length <= fresh_failure; length += one_day) {
      const FlowSlot sum = sum_of_slots(slots_between(witnessed_, table_.now - length));
      // A longer time is better only if it has many more of the failures.
      if (sum.open() < (worst ? worst->rows.open() * 3 / 2 : many())) continue;
      const double share = ratio(sum.open(), sum.all());
      const Outage found = outage(Outage::Kind::frequent, sum);
      if (share >= least_share_ && share >= far_more * expected_share(found) && is_no_chance(found))
        worst = found;
    }
    return worst;
  }

  const Flows& table_;
  FlowSlots all_;
  /// From the table's first success on; and of those, the ones of a time for which successes were exported.
  FlowSlots slots_;
  FlowSlots witnessed_;
  std::size_t rivals_;
  std::int64_t least_;
  double least_share_;
};

class OutageFinder {
 public:
  OutageFinder(const Facts& facts, TableId table)
      : facts_(facts),
        table_(flows_of(facts, table)),
        grace_(scaled(facts.thresholds[outage_silence_hours], one_hour)) {
    for (const Flow& flow : table_.all) start_ = std::min(start_, flow.slots.front().first);
    for (const InputFile& input : facts.data.inputs) {
      for (const auto& [cause, rows] : input.tally.rejected) rejected_ += input.table == table ? rows : 0;
    }
  }

  const Flows& table() const { return table_; }

  /// Adds those of the flows of one type and side.
  void judge_type(std::span<const Flow> flows, std::vector<Outage>& found) const {
    const std::vector<FlowSlot> slots = table_.together(flows);
    const FlowJudge judge(facts_, table_, slots, 1);
    const std::optional<Outage> of_type = judge.failure();
    std::vector<Outage> failures = of_partners(flows, [&](const Flow& flow) {
      return FlowJudge(facts_, table_, flow.slots, flows.size()).failure();
    });
    const bool is_partner_worse = std::any_of(failures.begin(), failures.end(), [&](const Outage& each) {
      return of_type && each.kind < of_type->kind;
    });
    if (of_type && !is_partner_worse) failures = {concerning(*of_type, flows)};
    if (const std::optional<Outage> unproven = failures.empty() ? judge.unproven(start_) : std::nullopt)
      failures = {concerning(*unproven, flows)};
    found.insert(found.end(), failures.begin(), failures.end());

    UtcTime known_until = UtcTime::max();
    for (const Flow& flow : flows) known_until = std::min(known_until, flow.known_until);
    // Without its type, a flow is several in one, and may have a habit that none of them has.
    if (flows.front().key.type == Name::none) return;
    std::vector<Outage> stops;
    if (const std::optional<Outage> stop = stopped(slots, known_until)) stops = {concerning(*stop, flows)};
    // A holiday of the type as a whole does not excuse a partner that never rests.
    if (stops.empty() || stops.front().is_on_holiday) {
      const std::vector<Outage> own =
          of_partners(flows, [&](const Flow& flow) { return stopped(flow.slots, flow.known_until); });
      if (!own.empty()) stops = own;
    }
    found.insert(found.end(), stops.begin(), stops.end());
  }

  bool is_suspiciously_silent(const Flow& flow) const {
    const UtcTime last = flow.slots.back().last;
    return !facts_.data.coverage(table_.table).lacks_any_rows() && flow.known_until - last <= outage_memory &&
           may_have_stopped(flow.slots, start_, flow.known_until, grace_, facts_.data.zone,
                            holidays_between(last, flow.known_until));
  }

  std::optional<Outage> stopped(FlowSlots slots, UtcTime known_until) const {
    const Seconds silence = known_until - slots.back().last;
    if (silence > outage_memory || facts_.data.coverage(table_.table).lacks_any_rows()) return std::nullopt;
    const std::int64_t missed = rows_missed(slots, known_until, grace_, facts_.data.zone, {});
    // The rows that could not be read may be just these.
    if (missed <= 2 * rejected_) return std::nullopt;
    const bool is_holiday = rows_missed(slots, known_until, grace_, facts_.data.zone,
                                        holidays_between(slots.back().last, known_until)) == 0;
    return Outage{.kind = Outage::Kind::stopped,
                  .rows = slots.back(),
                  .silence = silence,
                  .missed = missed,
                  .is_on_holiday = is_holiday};
  }

 private:
  std::set<std::int64_t> holidays_between(UtcTime from, UtcTime to) const {
    std::set<std::int64_t> days;
    for (std::int64_t day = facts_.data.local(from).day(); day <= facts_.data.local(to).day(); ++day) {
      if (facts_.get<Calendars>().holiday(Name::none, day) != HolidaySource::none) days.insert(day);
    }
    return days;
  }

  template <class Judge>
  std::vector<Outage> of_partners(std::span<const Flow> flows, Judge judge) const {
    std::vector<Outage> found;
    for (const Flow& flow : flows.size() > 1 ? flows : std::span<const Flow>()) {
      if (const std::optional<Outage> its = judge(flow))
        found.emplace_back(concerning(*its, {&flow, 1})).is_of_one_partner = true;
    }
    return found;
  }

  Outage concerning(Outage found, std::span<const Flow> flows) const {
    found.table = table_.table;
    const bool is_stop = found.kind == Outage::Kind::stopped;
    for (const Flow& flow : flows) {
      const FlowSlot its = sum_of_slots(slots_between(
          flow.slots, is_stop ? found.rows.last - one_week : found.rows.first - 1, found.rows.last));
      const std::int64_t rows = is_stop ? its.all() : not_through(its) + its[Fate::waiting];
      if (rows > 0) found.flows[flow.key] = rows;
    }
    return found;
  }

  const Facts& facts_;
  Flows table_;
  Seconds grace_;
  UtcTime start_ = UtcTime::max();
  std::int64_t rejected_ = 0;
};

template <TableId Table>
Outages outages_in(const Facts& facts) {
  return {facts, Table};
}

}  // namespace

Outages::Outages(const Facts& facts, TableId of) : table(of) {
  const OutageFinder finder(facts, of);
  const Flows& flows = finder.table();
  if (flows.all.empty()) return;
  for (auto first = flows.all.begin(); first != flows.all.end();) {
    const auto end = std::find_if(first, flows.all.end(), [&](const Flow& flow) {
      return flow.key.type != first->key.type || flow.key.side != first->key.side;
    });
    finder.judge_type({first, end}, all);
    first = end;
  }
  for (const Flow& flow : flows.all) {
    const auto is_its = [&](const Outage& each) { return each.flows.contains(flow.key); };
    if (flow.key.type != Name::none && std::none_of(all.begin(), all.end(), is_its) &&
        finder.is_suspiciously_silent(flow))
      silent_types.insert(flow.key.type);
  }
  if (facts.data.coverage(of).has(Coverage::Limit::status)) {
    const auto is_stop = [](const Outage& each) { return each.kind == Outage::Kind::stopped; };
    std::copy_if(all.begin(), all.end(), std::back_inserter(possible_stops), is_stop);
    std::erase_if(all, is_stop);
  }
  const std::vector<FlowSlot> everything = flows.together(flows.all);
  lacks_successes = !flows.successes_until && not_through(sum_of_slots(everything)) > 0;
  const bool is_known_to_end = std::any_of(flows.all.begin(), flows.all.end(), [&](const Flow& flow) {
    return flow.known_until > everything.back().last;
  });
  const std::optional<Outage> stop = is_known_to_end ? std::nullopt : finder.stopped(everything, flows.now);
  if (stop && !stop->is_on_holiday) ends_early = everything.back().last;
  excused_waits = flows.excused_waits;
}

bool Outages::is_failing(Name type) const {
  return std::any_of(all.begin(), all.end(), [&](const Outage& each) {
    return each.kind == Outage::Kind::failing && each.type() == type;
  });
}

const Outages& outages_of(const Facts& facts, TableId table) {
  return table == TableId::idocs      ? facts.get<outages_in<TableId::idocs>>()
         : table == TableId::messages ? facts.get<outages_in<TableId::messages>>()
                                      : facts.get<outages_in<TableId::abap_messages>>();
}

}  // namespace basiscope
