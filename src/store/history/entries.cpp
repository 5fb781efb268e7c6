#include "history/entries.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "util/diagnostic.hpp"

namespace basiscope {
namespace {

std::vector<Entry> entries_where(const HistoryStore& store, std::string_view condition, std::int64_t value) {
  std::vector<Entry> entries;
  Query query(store,
              fmt::format("SELECT id, system, kind, made, undone, given_time, jobs_since, before, config, "
                          "keep, as_of, place FROM entry WHERE {}",
                          condition));
  const auto local = [&](int column) {
    return query.time(column) ? LocalTime(query.number(column)) : LocalTime();
  };
  for (query.with(value); query.next();) {
    const auto kind = std::find(entry_kind_ids.begin(), entry_kind_ids.end(), query.text(2));
    entries.push_back(
        {query.number(0),
         query.number(1),
         static_cast<Entry::Kind>(std::min(kind, entry_kind_ids.end() - 1) - entry_kind_ids.begin()),
         query.time(3),
         query.time(4),
         local(5),
         local(6),
         local(7),
         {std::string(query.text(8)), std::string(query.text(9))},
         query.time(10),
         static_cast<std::int32_t>(query.number(11))});
  }
  return entries;
}

}  // namespace

std::vector<Entry> entries_of(const HistoryStore& store, const StoredSystem& system) {
  return entries_where(store, "system = ? ORDER BY id", system.id);
}

Entry entry_numbered(const HistoryStore& store, std::int64_t id) {
  const std::vector<Entry> found = entries_where(store, "id = ?", id);
  if (!found.empty()) return found.front();
  throw Failure({.file = store.name(),
                 .value = std::to_string(id),
                 .cause = say("this history has no such entry"),
                 .remedy = say("`basiscope history list` shows their numbers.")});
}

Entry add_entry(const HistoryStore& store, Entry entry, std::int64_t digest) {
  store.run(
      "INSERT INTO entry (system, kind, made, digest, given_time, jobs_since, before, config, keep) VALUES "
      "(?, ?, "
      "?, ?, ?, ?, ?, ?, ?)",
      entry.system, std::string_view(entry_kind_ids.at(static_cast<std::size_t>(entry.kind))), entry.made,
      digest, entry.given_time.seconds(), entry.jobs_since.seconds(), entry.before.seconds(),
      entry.settings.config, entry.settings.keep);
  entry.id = store.number("SELECT last_insert_rowid()");
  return entry;
}

std::int64_t last_dropped_entry(const HistoryStore& store, const StoredSystem& system) {
  return store.number("SELECT max(id) FROM entry WHERE system = ? AND kind = 'drop' AND undone IS NULL",
                      system.id);
}

std::vector<Entry> put_in_order(const HistoryStore& store, const StoredSystem& system) {
  store.run(
      R"(WITH turns AS (SELECT id, row_number() OVER (ORDER BY kind = 'addition', as_of, digest) AS turn FROM entry
        WHERE system = ?1 AND kind IN ('addition', 'migration') AND undone IS NULL AND id > ?2)
      UPDATE entry SET place = coalesce((SELECT turn FROM turns WHERE turns.id = entry.id), 0) WHERE system = ?1)",
      system.id, last_dropped_entry(store, system));
  return entries_where(store, "system = ? AND place > 0 ORDER BY place", system.id);
}

}  // namespace basiscope
