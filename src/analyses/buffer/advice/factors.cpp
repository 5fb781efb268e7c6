#include "buffer/advice/factors.hpp"

#include <fmt/core.h>

namespace basiscope {
namespace {

using enum Factor::Verdict;

/// With a poll every 120 s, a table passes this when each of its rows changes some 15 times a day.
constexpr double most_stale_share = 0.01;

std::string percent(double number) {
  return number > 0 && number < 0.001 ? "under 0.001 %" : format_significant(number, 2) + " %";
}

double megabytes(const TableUse& use) {
  return static_cast<double>(use.size.value_or(Bytes()).count) / 0x1p20;
}

double change_percent(const TableUse& use) {
  return use.change_count() / std::max(use.read_count(), 1.0) * 100;
}

Factor weigh_size(const TableUse& use, const BufferRoom* room, const BufferSystem& system,
                  const BufferSettings& settings) {
  Factor factor{"", fmt::format("at most {} MB; take care above {} of the buffer",
                                format_number(settings.size_mb, 1), percent(settings.share_percent))};
  if (!use.size) {
    if (use.bytes_held > 0)
      factor.value = fmt::format("at least the {} in the buffer", format_bytes({use.bytes_held}));
    factor.settle = "Table sizes, from DB02";
    return factor;
  }
  factor.value = format_bytes(*use.size);
  const double share = room != nullptr && room->bytes ? ratio(use.size->count, *room->bytes) : 0;
  if (share > 0) factor.value += fmt::format(", {} of the buffer", percent(share * 100));
  const bool stable_and_much_read = change_percent(use) <= settings.change_percent_from_5mb &&
                                    system.per_day(use.read_count()) >= settings.strong_reads;
  if (stable_and_much_read && megabytes(use) > settings.size_mb)
    factor.threshold = fmt::format("at most {} MB for a table this stable and much read",
                                   format_number(settings.stable_size_mb, 1));
  if (megabytes(use) > std::max(settings.size_mb, stable_and_much_read ? settings.stable_size_mb : 0)) {
    factor.verdict = against;
  } else {
    factor.verdict =
        megabytes(use) > settings.size_mb || share * 100 > settings.share_percent ? caution : favours;
  }
  return factor;
}

Factor weigh_changes(const TableUse& use, const BufferSettings& settings) {
  const double size = megabytes(use);
  const double limit = size >= 5   ? settings.change_percent_from_5mb
                       : size >= 1 ? settings.change_percent_from_1mb
                                   : settings.small_change_percent;
  const bool too_often = changes_too_often(use, settings);
  return {use.read_count() > 0
              ? fmt::format("{}, {} of reads", counted(std::llround(use.change_count()), "change"),
                            percent(change_percent(use)))
              : counted(std::llround(use.change_count()), "change") + " and no read",
          fmt::format("at most {} of reads{}, and never {} of all accesses", percent(limit),
                      use.size ? " at this size" : "", percent(settings.change_limit_percent)),
          too_often || change_percent(use) > limit ? against : favours};
}

Factor weigh_access(const TableUse& use, Buffering buffering, const BufferSystem& system,
                    const BufferSettings& settings) {
  const double per_day = system.per_day(use.read_count());
  const double bypassing = use.read_count() > 0 ? 1 - use.served_share(buffering) : 0;
  Factor factor{
      counted(std::llround(per_day), "read") + ' ' + system.a_day(),
      fmt::format("at least {} a day, and under {} bypassing", format_number(settings.least_reads, 0),
                  percent(settings.bypass_percent)),
      per_day < settings.least_reads || bypassing * 100 >= settings.bypass_percent ? against : favours};
  if (use.bypass_share || use.has_statements) {
    factor.value += fmt::format(", {} bypassing", format_share(std::round(bypassing * 1000) / 1000));
  } else if (factor.verdict == favours) {
    factor.value += "; how many would bypass is unknown";
    factor.verdict = caution;
    factor.settle = "ST04's statements, with DD03L";
  }
  return factor;
}

Factor weigh_staleness(const TableUse& use, const BufferSystem& system) {
  const std::string threshold = "the data's owner accepts it";
  if (system.is_one_server()) return {"none, on one server", threshold, favours};
  if (system.never_syncs()) return {system.worst_staleness(), threshold, against};
  if (use.answers.quiet_changes == true) return {"none, as it changes well before use", threshold, favours};
  if (is_often_stale(use, system)) {
    return {
        fmt::format("each row changes about {} times {}, so {} of the reads on other servers would be stale",
                    format_number(system.per_day(use.changes_per_row()), 0), system.a_day(),
                    stale_part(use, system)),
        fmt::format("at most {} of the reads are stale, and {}", format_share(most_stale_share), threshold),
        against};
  }
  if (!use.answers.stale_reads_ok)
    return {system.worst_staleness(), threshold, unknown,
            "The owner's answer (stale_reads_ok in the config)"};
  const bool bearable = *use.answers.stale_reads_ok;
  return {system.worst_staleness() + (bearable ? ", which is bearable" : ", which is not bearable"),
          threshold, bearable ? favours : against};
}

Factor weigh_need(const TableUse& use) {
  const std::string threshold = "a critical process spends real time on it";
  if (!use.answers.business_critical)
    return {"", threshold, unknown, "The owner's answer (business_critical in the config)"};
  return *use.answers.business_critical ? Factor{"critical", threshold, favours}
                                        : Factor{"not critical", threshold, caution};
}

Factor weigh_room(const TableUse& use, Buffering buffering, const BufferRoom* room,
                  const BufferSystem& system, const BufferSettings& settings) {
  Factor factor{"", fmt::format("{} of space and entries stay free, and it does not swap heavily",
                                percent(settings.free_percent))};
  if (room == nullptr || !(room->spare_bytes || room->spare_entries || room->swaps_heavily)) {
    factor.settle = "ST02 of each server";
    return factor;
  }
  const BufferEstimate added = added_to_buffer(use, buffering, system);
  std::vector<std::string> parts;
  if (room->spare_bytes)
    parts.push_back(fmt::format("adds {}, with {} to spare",
                                use.size ? format_bytes({added.bytes}) : "an unknown size",
                                format_bytes({std::max<std::int64_t>(*room->spare_bytes, 0)})));
  if (room->spare_entries)
    parts.push_back(fmt::format("adds {}, with {} to spare", counted(added.entries, "entry", "entries"),
                                format_count(std::max<std::int64_t>(*room->spare_entries, 0))));
  if (room->swaps_heavily) parts.emplace_back("the buffer swaps heavily");
  factor.value = join(parts, "; ");
  const bool fits = !room->swaps_heavily && added.bytes <= room->spare_bytes.value_or(added.bytes) &&
                    added.entries <= room->spare_entries.value_or(added.entries);
  factor.verdict = fits ? favours : against;
  return factor;
}

/// Buffering moves load from the database to the application servers, so only theirs can speak against it.
Factor weigh_load(const BufferSettings& settings) {
  Factor factor{"", fmt::format("{} of CPU free on both", percent(settings.cpu_free_percent))};
  std::vector<std::string> parts;
  if (settings.app_cpu_percent)
    parts.push_back(percent(100 - *settings.app_cpu_percent) + " free on the application servers");
  if (settings.db_cpu_percent)
    parts.push_back(percent(100 - *settings.db_cpu_percent) + " free on the database");
  factor.value = join(parts, ", ");
  const auto is_short = [&](std::optional<double> busy) {
    return busy && 100 - *busy < settings.cpu_free_percent;
  };
  if (settings.app_cpu_percent)
    factor.verdict = is_short(settings.app_cpu_percent)  ? against
                     : is_short(settings.db_cpu_percent) ? caution
                                                         : favours;
  if (parts.size() < 2)
    factor.settle = "ST06's peak CPU use (app_cpu_percent and db_cpu_percent in the config)";
  return factor;
}

}  // namespace

std::string_view id_of(Factor::Verdict verdict) {
  constexpr std::array<std::string_view, 4> ids{"unknown", "for", "caution", "against"};
  return ids[static_cast<std::size_t>(verdict)];
}

bool changes_too_often(const TableUse& use, const BufferSettings& settings) {
  return use.change_count() * 100 > settings.change_limit_percent * (use.read_count() + use.change_count());
}

bool is_often_stale(const TableUse& use, const BufferSystem& system) {
  // Without a size, the number of rows is a mere guess.
  return use.size && use.answers.quiet_changes != true && stale_share(use, system) > most_stale_share;
}

std::string stale_part(const TableUse& use, const BufferSystem& system) {
  return system.knows_period ? format_share(stale_share(use, system)) : "some";
}

BufferEstimate added_to_buffer(const TableUse& use, Buffering buffering, const BufferSystem& system) {
  if (buffering == use.buffering) return {};
  BufferEstimate added = estimate_buffering(use, buffering, system);
  if (use.buffering && system.room_for(buffering.type) == system.room_for(use.buffering.type))
    added.bytes = std::max<std::int64_t>(0, added.bytes - use.bytes_held);
  return added;
}

Factors weigh_factors(const TableUse& use, Buffering buffering, const BufferSystem& system,
                      const BufferSettings& settings) {
  const std::optional<std::size_t> index = system.room_for(buffering.type);
  const BufferRoom* const room = index ? &system.rooms[*index] : nullptr;
  return {weigh_size(use, room, system, settings),
          weigh_changes(use, settings),
          weigh_access(use, buffering, system, settings),
          weigh_staleness(use, system),
          weigh_need(use),
          weigh_room(use, buffering, room, system, settings),
          weigh_load(settings)};
}

}  // namespace basiscope
