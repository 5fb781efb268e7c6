#include "buffer/advice/decide.hpp"

namespace basiscope {
namespace {

using AdviceKind = BufferAdvice::Kind;

class Adviser {
 public:
  Adviser(const TableUse& use, const BufferSystem& system)
      : use_(use),
        system_(system),
        modelled_s_(seconds_with(use.buffering)),
        present_s_(present_seconds()),
        notable_s_(use.costs.db_seconds(system.limits[buffer_least_reads], 0) * system.period_s / one_day) {}

  BufferAdvice advise() const {
    BufferAdvice advice{&use_, AdviceKind::leave, use_.buffering ? use_.buffering : best_buffering()};
    advice.factors = weigh_factors(use_, advice.target, system_);
    if (use_.setting_differs) {
      advice.kind = AdviceKind::undecided;
      advice.reason = say(
          "ST10 and DD09L disagree on whether it is buffered, so the counters are not those of its present "
          "setting. Export both again.");
    } else if (use_.buffering) {
      advise_on_buffered(advice);
    } else {
      advise_on_unbuffered(advice);
    }
    return advice;
  }

 private:
  double seconds_with(Buffering buffering) const {
    return estimate_buffering(use_, buffering, system_).db_seconds;
  }

  /// ST10's hits count as they are. Its rows are only an upper bound, since they include those of SE16 and
  /// other reads that no setting changes.
  double present_seconds() const {
    if (!use_.hit_ratio) return std::min(modelled_s_, use_.db_seconds.value_or(modelled_s_));
    double rows_read = 0;
    for (const AccessHabit& habit : use_.reads) rows_read += habit.count * habit.rows_each;
    const double loaded_rows = estimate_buffering(use_, use_.buffering, system_).loaded_rows;
    return seconds_with({}) - *use_.hit_ratio * use_.costs.db_seconds(use_.read_count(), rows_read) +
           use_.costs.db_seconds(use_.change_count(),
                                 std::min(loaded_rows, use_.db_rows.value_or(loaded_rows)));
  }

  /// It holds, or asks for, more of the buffer than a table should, and gives nothing for it.
  bool wastes_room(const Factors& factors) const {
    const bool holds_much = static_cast<double>(use_.bytes_held) > system_.limits[buffer_size_mb] * 0x1p20;
    const bool is_large =
        factors.size.is_against() && (use_.buffering.type == BufferType::full || holds_much);
    const bool is_idle = holds_much && is_seldom_read(use_, system_);
    const bool is_not_kept = use_.lacks_room && use_.hit_ratio.value_or(0) < 0.5;
    return is_large &&
           (is_not_kept || (is_idle && (is_customer_table(use_.facts.name) || factors.room.is_against())));
  }

  /// Of those that come within 2 % of the unbuffered time of the best, the one with the shortest key, since
  /// it answers most statements.
  Buffering best_buffering() const {
    std::vector<Buffering> kinds = bufferings_for(use_.key);
    if (use_.facts.keys.empty())
      std::erase_if(kinds, [](Buffering kind) { return kind.type == BufferType::generic; });
    double least = seconds_with(kinds.front());
    for (const Buffering kind : kinds) least = std::min(least, seconds_with(kind));
    const double enough = least + 0.02 * seconds_with({});
    return *std::find_if(kinds.begin(), kinds.end(),
                         [&](Buffering kind) { return seconds_with(kind) <= enough; });
  }

  /// Empty if nothing about the table itself speaks against it.
  Message objection(const Factors& factors) const {
    Message against;
    if (factors.size.is_against()) against.add(say("It is too large, at {size}.", *use_.size));
    if (factors.changes.is_against())
      against.add(say("It changes too often: {changes}.", factors.changes.value));
    if (factors.access.is_against())
      against.add(is_seldom_read(use_, system_) ? say("It is seldom read.")
                                                : say("Most of its reads would bypass a buffer."));
    if (cannot_bear_stale_reads(factors)) return against.add(say("Its readers must not see outdated data."));
    return is_often_stale(use_, system_) ? against.add(rewritten_sentence()) : against;
  }

  Message rewritten_sentence() const {
    const double changes = system_.per_day(use_.changes_per_row());
    if (!system_.knows_period)
      return say(
          "Each of its rows changes about {changes:.0} times in ST10's period, so with a buffer some of the "
          "reads on other servers are stale.",
          changes);
    return say(
        "Each of its rows changes about {changes:.0} times a day, so with a buffer {share} of the reads on "
        "other servers are stale.",
        changes, Value::share(stale_share(use_, system_)));
  }

  bool cannot_bear_stale_reads(const Factors& factors) const {
    return factors.staleness.is_against() && use_.answers.stale_reads_ok == false;
  }

  void advise_on_unbuffered(BufferAdvice& advice) const {
    const TableFacts& facts = use_.facts;
    const double saved_s =
        (modelled_s_ - seconds_with(advice.target)) * (modelled_s_ > 0 ? present_s_ / modelled_s_ : 0);
    const bool is_saps = !use_.is_design && !is_customer_table(facts.name);
    if (facts.is_cluster) {
      advice.reason = say("A cluster table cannot be buffered.");
    } else if (facts.permission == TechnicalSettings::Permission::not_allowed) {
      advice.reason = say("Its technical settings do not allow buffering.");
    } else if (const Message against = objection(advice.factors); !against.empty()) {
      advice.reason = against;
    } else if (facts.data_class == "APPL1") {
      advice.reason = say("It holds transaction data (APPL1), which is never buffered.");
    } else if (saved_s < present_s_ / 4 || saved_s <= 0) {
      advice.reason = say("Loads and reloads would take most of the time that a buffer saves.");
    } else if (is_saps && use_.answers.business_critical != true &&
               system_.per_day(use_.read_count()) < system_.limits[buffer_strong_reads]) {
      advice.reason = say(
          "It is not in the customer's name range, and there is no strong reason to change it as delivered.");
    } else if (!use_.size || (is_saps && facts.permission == TechnicalSettings::Permission::unknown)) {
      advice.kind = AdviceKind::undecided;
      advice.saved_s = saved_s;
      advice.reason =
          use_.size
              ? say("It is read much and changed little, but whether SAP allows buffering is not known.")
              : say("It is read much and changed little, but its size is not known.");
    } else {
      advice.kind = AdviceKind::enable;
      advice.saved_s = saved_s;
      advice.reason =
          say("It takes {size}, and has {reads:# read|# reads} against {changes:# change|# changes}.",
              *use_.size, std::llround(use_.read_count()), std::llround(use_.change_count()));
    }
  }

  void advise_on_buffered(BufferAdvice& advice) const {
    const bool is_busy =
        system_.per_day(use_.read_count() + use_.change_count()) >= system_.limits[buffer_least_reads] ||
        present_s_ >= notable_s_;
    const double unbuffering_saves_s = present_s_ - seconds_with({});
    const bool costs_more = advice.factors.changes.is_against() && unbuffering_saves_s > 0;
    const auto unbuffer = [&](Message reason) {
      advice = {&use_, AdviceKind::disable, {}, advice.factors, std::move(reason), unbuffering_saves_s};
    };
    if (cannot_bear_stale_reads(advice.factors))
      return unbuffer(say("Its readers must not see outdated data, and it can be stale for {time}.",
                          system_.worst_staleness()));
    if (wastes_room(advice.factors))
      return unbuffer(use_.lacks_room
                          ? say("It is too large, at {size}, and the buffer cannot keep it.", *use_.size)
                          : say("It is too large, at {size}, and seldom read.", *use_.size));
    if (!is_busy) {
      advice.reason = say("It is used too seldom to matter.");
      return;
    }
    Message changes = say("It changes too often for a buffer: {changes}.", advice.factors.changes.value);
    if (changes_too_often(use_, system_.limits) && (costs_more || is_customer_table(use_.facts.name)))
      return unbuffer(changes);
    if (use_.bypass_share.value_or(0) * 100 >= system_.limits[buffer_bypass_percent]) {
      advice.kind = AdviceKind::fix;
      const double calls = *use_.bypass_share * use_.read_count();
      advice.saved_s = advice.mending_saves_s.emplace(
          std::min(use_.db_seconds.value_or(present_s_), use_.costs.db_seconds(calls, calls)));
      advice.reason = say("Most of its reads bypass its buffer.");
    }
    if (!changes_too_often(use_, system_.limits) && !is_often_stale(use_, system_) &&
        try_another_type(advice))
      return;
    if (advice.kind == AdviceKind::fix) return;
    if (costs_more && unbuffering_saves_s >= notable_s_)
      return unbuffer(changes.add(say("Its reloads cost more than its hits save.")));
    if (advice.factors.changes.is_against() && use_.hit_ratio < 0.5 && use_.hit_ratio && !use_.lacks_room)
      return unbuffer(changes.add(say("Its buffer answers few of its reads.")));
    const bool often_stale = is_often_stale(use_, system_);
    advice.is_unstable = advice.factors.changes.is_against() || often_stale;
    advice.reason = use_.lacks_room ? say("It was displaced from the buffer, or found no room there.")
                    : often_stale   ? rewritten_sentence()
                    : advice.is_unstable
                        ? say("It has {changes}, more than it should, but its buffer still saves time.",
                              advice.factors.changes.value)
                        : say("Nothing shows that another setting would be better.");
  }

  bool try_another_type(BufferAdvice& advice) const {
    const Buffering best = best_buffering();
    const double saved_s = present_s_ - seconds_with(best);
    const bool knows_present =
        use_.buffering.type != BufferType::generic || use_.buffering.generic_fields > 0;
    if (!knows_present || !use_.size || use_.lacks_room || saved_s < std::max(notable_s_, present_s_ / 2) ||
        seconds_with(best) >= seconds_with({}))
      return false;
    const Factors factors = weigh_factors(use_, best, system_);
    const bool widens = best.unit_fields(use_.key) < use_.buffering.unit_fields(use_.key);
    // First loads happen once, so they are no reason for larger units.
    const bool serves_more = use_.served_share(best) > use_.served_share(use_.buffering) + 0.1;
    if (widens && !(serves_more && objection(factors).empty())) return false;
    const Message now = use_.buffering.label();
    const Message reason = widens ? say("Its present buffering ({buffering}) can answer {present} of its "
                                        "reads, and the new one {then}.",
                                        now, Value::share(use_.served_share(use_.buffering)),
                                        Value::share(use_.served_share(best)))
                                  : say("With its present buffering ({buffering}), each of its {changes:# "
                                        "change|# changes} reloads far more rows than the reads need.",
                                        now, std::llround(use_.change_count()));
    advice = {&use_, AdviceKind::change_type, best, factors, reason, saved_s, advice.mending_saves_s};
    return true;
  }

  const TableUse& use_;
  const BufferSystem& system_;
  double modelled_s_;
  double present_s_;
  /// A saving below this is not worth a transport.
  double notable_s_;
};

/// Takes its room from the system, or makes it wait.
void admit(BufferAdvice& advice, BufferSystem& system) {
  const Factors& factors = advice.factors = weigh_factors(*advice.use, advice.target, system);
  const BufferEstimate added = added_to_buffer(*advice.use, advice.target, system);
  const bool is_new = advice.kind == AdviceKind::enable;
  const Phrase obstacle = factors.room.is_against() ? say("It must wait until the buffer has room for it.")
                          : is_new && factors.load.is_against()
                              ? say("It must wait until the application servers have CPU to spare.")
                          : is_new && factors.staleness.is_against()
                              ? say("It must wait until the servers synchronise their buffers.")
                              : Phrase();
  if (!obstacle.empty()) {
    advice.kind = AdviceKind::wait;
    advice.reason.add(obstacle);
  } else if (const std::optional<std::size_t> index = system.room_for(advice.target.type)) {
    BufferRoom& room = system.rooms[*index];
    if (room.spare_bytes) *room.spare_bytes -= added.bytes;
    if (room.spare_entries) *room.spare_entries -= added.entries;
  }
}

}  // namespace

Phrase word_for(BufferAdvice::Kind kind) {
  constexpr std::array words{say("buffer"), say("unbuffer"),  say("change type"), say("fix statements"),
                             say("wait"),   say("undecided"), say("leave")};
  return words[static_cast<std::size_t>(kind)];
}

std::vector<BufferAdvice> decide_buffering(const std::vector<TableUse>& uses, BufferSystem system) {
  std::vector<BufferAdvice> all;
  all.reserve(uses.size());
  for (const TableUse& use : uses) all.push_back(Adviser(use, system).advise());
  const auto order = [&] {
    const auto rank = [](const BufferAdvice& each) {
      return std::tuple(std::max(each.kind, AdviceKind::fix), -each.saved_s, -each.use->read_count(),
                        std::string_view(each.use->facts.name));
    };
    std::stable_sort(all.begin(), all.end(),
                     [&](const BufferAdvice& a, const BufferAdvice& b) { return rank(a) < rank(b); });
  };
  order();
  for (BufferAdvice& advice : all) {
    if (advice.kind == AdviceKind::enable || advice.kind == AdviceKind::change_type) admit(advice, system);
  }
  order();
  return all;
}

}  // namespace basiscope
