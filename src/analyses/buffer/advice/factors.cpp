#include "buffer/advice/factors.hpp"

namespace basiscope {
namespace {

using enum Factor::Verdict;

/// With a poll every 120 s, a table passes this when each of its rows changes some 15 times a day.
constexpr double most_stale_share = 0.01;

Value percent(double number) {
  constexpr double least = 0.001;
  if (number > 0 && number < least) return say("under {share}", Value::share(least / 100));
  return Value::share(number / 100);
}

double megabytes(const TableUse& use) {
  return static_cast<double>(use.size.value_or(Bytes()).count) / 0x1p20;
}

double change_percent(const TableUse& use) {
  return use.change_count() / std::max(use.read_count(), 1.0) * 100;
}

Factor weigh_size(const TableUse& use, const BufferRoom* room, const BufferSystem& system) {
  const Thresholds& limits = system.limits;
  const double usual_mb = limits[buffer_size_mb];
  Factor factor{{},
                say("at most {size:.1} MB; take care above {share} of the buffer", usual_mb,
                    percent(limits[buffer_share_percent]))};
  if (!use.size) {
    if (use.bytes_held > 0) factor.value = say("at least the {size} in the buffer", Bytes{use.bytes_held});
    factor.settle = say("Table sizes, from DB02");
    return factor;
  }
  const double share = room != nullptr && room->bytes ? ratio(use.size->count, *room->bytes) * 100 : 0;
  factor.value = joined({*use.size, when(share > 0, say("{share} of the buffer", percent(share)))}, ", ");
  const bool stable_and_much_read = change_percent(use) <= limits[buffer_change_percent_5mb] &&
                                    system.per_day(use.read_count()) >= limits[buffer_strong_reads];
  if (stable_and_much_read && megabytes(use) > usual_mb)
    factor.threshold =
        say("at most {size:.1} MB for a table this stable and much read", limits[buffer_stable_size_mb]);
  if (megabytes(use) > std::max(usual_mb, stable_and_much_read ? limits[buffer_stable_size_mb] : 0)) {
    factor.verdict = against;
  } else {
    factor.verdict = megabytes(use) > usual_mb || share > limits[buffer_share_percent] ? caution : favours;
  }
  return factor;
}

Factor weigh_changes(const TableUse& use, const Thresholds& limits) {
  const double size = megabytes(use);
  const double limit = limits[size >= 5   ? buffer_change_percent_5mb
                              : size >= 1 ? buffer_change_percent_1mb
                                          : buffer_change_percent];
  const std::int64_t changes = std::llround(use.change_count());
  const Value never = percent(limits[buffer_change_limit_percent]);
  return {use.read_count() > 0
              ? say("{changes:# change|# changes}, {share} of reads", changes, percent(change_percent(use)))
              : say("{changes:# change|# changes} and no read", changes),
          use.size
              ? say("at most {limit} of reads at this size, and never {never} of all accesses",
                    percent(limit), never)
              : say("at most {limit} of reads, and never {never} of all accesses", percent(limit), never),
          changes_too_often(use, limits) || change_percent(use) > limit ? against : favours};
}

Factor weigh_access(const TableUse& use, Buffering buffering, const BufferSystem& system) {
  const std::int64_t reads = std::llround(system.per_day(use.read_count()));
  const double bypassing = use.read_count() > 0 ? 1 - use.served_share(buffering) : 0;
  const double limit = system.limits[buffer_bypass_percent];
  Factor factor{system.knows_period ? say("{reads:# read|# reads} a day", reads)
                                    : say("{reads:# read|# reads} in ST10's period", reads),
                say("at least {reads:.0} a day, and under {share} bypassing",
                    system.limits[buffer_least_reads], percent(limit)),
                is_seldom_read(use, system) || bypassing * 100 >= limit ? against : favours};
  if (use.bypass_share || use.has_statements) {
    factor.value =
        say("{reads}, {share} bypassing", factor.value, Value::share(std::round(bypassing * 1000) / 1000));
  } else if (factor.verdict == favours) {
    factor.value = say("{reads}; how many would bypass is unknown", factor.value);
    factor.verdict = caution;
    factor.settle = say("ST04's statements, with DD03L");
  }
  return factor;
}

Factor weigh_staleness(const TableUse& use, const BufferSystem& system) {
  constexpr Phrase threshold = say("the data's owner accepts it");
  if (system.is_one_server()) return {say("none, on one server"), threshold, favours};
  const Message time = system.worst_staleness();
  if (system.never_syncs()) return {time, threshold, against};
  if (use.answers.quiet_changes == true)
    return {say("none, as it changes well before use"), threshold, favours};
  if (is_often_stale(use, system)) {
    const double changes = system.per_day(use.changes_per_row());
    return {system.knows_period ? say("each row changes about {changes:.0} times a day, so {share} of the "
                                      "reads on other servers would be stale",
                                      changes, Value::share(stale_share(use, system)))
                                : say("each row changes about {changes:.0} times in ST10's period, so some "
                                      "of the reads on other servers would be stale",
                                      changes),
            say("at most {share} of the reads are stale, and the data's owner accepts it",
                Value::share(most_stale_share)),
            against};
  }
  if (!use.answers.stale_reads_ok)
    return {time, threshold, unknown,
            either(say("The owner's answer (stale_reads_ok in the config)"), say("The owner's answer"))};
  if (*use.answers.stale_reads_ok) return {say("{time}, which is bearable", time), threshold, favours};
  return {say("{time}, which is not bearable", time), threshold, against};
}

Factor weigh_need(const TableUse& use) {
  constexpr Phrase threshold = say("a critical process spends real time on it");
  if (!use.answers.business_critical)
    return {{},
            threshold,
            unknown,
            either(say("The owner's answer (business_critical in the config)"), say("The owner's answer"))};
  if (*use.answers.business_critical) return {say("critical"), threshold, favours};
  return {say("not critical"), threshold, caution};
}

Factor weigh_room(const TableUse& use, Buffering buffering, const BufferRoom* room,
                  const BufferSystem& system) {
  const Message threshold = say("{share} of space and entries stay free, and it does not swap heavily",
                                percent(system.limits[buffer_free_percent]));
  if (room == nullptr || !(room->spare_bytes || room->spare_entries || room->swaps_heavily))
    return {{}, threshold, unknown, say("ST02 of each server")};
  const BufferEstimate added = added_to_buffer(use, buffering, system);
  std::vector<Value> parts;
  if (room->spare_bytes)
    parts.emplace_back(say("adds {size}, with {spare} to spare",
                           use.size ? Value(Bytes{added.bytes}) : say("an unknown size"),
                           Bytes{std::max<std::int64_t>(*room->spare_bytes, 0)}));
  if (room->spare_entries)
    parts.emplace_back(say("adds {entries:# entry|# entries}, with {spare} to spare", added.entries,
                           std::max<std::int64_t>(*room->spare_entries, 0)));
  if (room->swaps_heavily) parts.emplace_back(say("the buffer swaps heavily"));
  const bool fits = !room->swaps_heavily && added.bytes <= room->spare_bytes.value_or(added.bytes) &&
                    added.entries <= room->spare_entries.value_or(added.entries);
  return {joined(std::move(parts), "; "), threshold, fits ? favours : against};
}

/// Buffering moves load from the database to the application servers, so only theirs can speak against it.
Factor weigh_load(const BufferSystem& system) {
  const std::optional<double> app = system.app_cpu_percent;
  const std::optional<double> db = system.db_cpu_percent;
  const double limit = system.limits[cpu_free_percent];
  std::vector<Value> parts;
  if (app) parts.emplace_back(say("{share} free on the application servers", percent(100 - *app)));
  if (db) parts.emplace_back(say("{share} free on the database", percent(100 - *db)));
  Factor factor{listed(std::move(parts)), say("{share} of CPU free on both", percent(limit))};
  if (app) factor.verdict = 100 - *app < limit ? against : db && 100 - *db < limit ? caution : favours;
  if (!app || !db)
    factor.settle = either(say("ST06's peak CPU use (app_cpu_percent and db_cpu_percent in the config)"),
                           say("ST06's peak CPU use"));
  return factor;
}

}  // namespace

Phrase word_for(Factor::Verdict verdict) {
  constexpr std::array words{say("unknown"), say("for"), say("caution"), say("against")};
  return words[static_cast<std::size_t>(verdict)];
}

bool changes_too_often(const TableUse& use, const Thresholds& limits) {
  return use.change_count() * 100 >
         limits[buffer_change_limit_percent] * (use.read_count() + use.change_count());
}

bool is_seldom_read(const TableUse& use, const BufferSystem& system) {
  return system.per_day(use.read_count()) < system.limits[buffer_least_reads];
}

bool is_often_stale(const TableUse& use, const BufferSystem& system) {
  // Without a size, the number of rows is a mere guess.
  return use.size && use.answers.quiet_changes != true && stale_share(use, system) > most_stale_share;
}

BufferEstimate added_to_buffer(const TableUse& use, Buffering buffering, const BufferSystem& system) {
  if (buffering == use.buffering) return {};
  BufferEstimate added = estimate_buffering(use, buffering, system);
  if (use.buffering && system.room_for(buffering.type) == system.room_for(use.buffering.type))
    added.bytes = std::max<std::int64_t>(0, added.bytes - use.bytes_held);
  return added;
}

Factors weigh_factors(const TableUse& use, Buffering buffering, const BufferSystem& system) {
  const std::optional<std::size_t> index = system.room_for(buffering.type);
  const BufferRoom* const room = index ? &system.rooms[*index] : nullptr;
  return {weigh_size(use, room, system),
          weigh_changes(use, system.limits),
          weigh_access(use, buffering, system),
          weigh_staleness(use, system),
          weigh_need(use),
          weigh_room(use, buffering, room, system),
          weigh_load(system)};
}

}  // namespace basiscope
