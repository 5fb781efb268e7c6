#include "history/run_definitions.hpp"

#include <fmt/core.h>

namespace basiscope {
namespace {

using Repeats = JobDefinition::Repeats;

/// It changes nothing, and makes the statement return the id of a row that is there already.
constexpr std::string_view or_known = "ON CONFLICT DO UPDATE SET system = system RETURNING id";

std::string merge_statement(bool hides_users) {
  std::string sql = "INSERT INTO run_definition SELECT NULL, old.system";
  for (const std::string_view column : {"scheduler", "user", "client", "event", "class", "calendar",
                                        "periodic", "period_s", "server", "target", "server_group"})
    sql += fmt::format(", iif({1} AND new.{0} <> '' AND new.{0} <> 0 OR old.{0} = '', new.{0}, old.{0})",
                       column, hides_users && (column == "scheduler" || column == "user") ? "0" : "?3");
  return fmt::format(
      "{} FROM run_definition AS old, run_definition AS new WHERE old.id = ?1 AND new.id = ?2 {}", sql,
      or_known);
}

std::int64_t id_from(Query& statement) {
  statement.next();
  const std::int64_t id = statement.number(0);
  statement.next();
  return id;
}

}  // namespace

DefinitionWriter::DefinitionWriter(const HistoryStore& store, const StoredSystem& system,
                                   const Snapshot& exports, bool hides_users)
    : system_(system),
      exports_(exports),
      insert_(store,
              fmt::format("INSERT INTO run_definition VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) {}",
                          or_known)),
      merge_(store, merge_statement(hides_users)) {
  store.define("merged", [this](const ScannedRow& row) {
    std::int64_t& id = merged_[{row.number(0), row.number(1), row.number(2)}];
    if (id == 0) id = id_from(merge_.with(row.number(0), row.number(1), row.number(2)));
    return id;
  });
}

std::int64_t DefinitionWriter::id_of(const JobRun& run) {
  const JobDefinition& job = exports_.definition(run);
  const Name server = exports_.place(run).server;
  std::int64_t& id = ids_[{&job, server}];
  if (id != 0) return id;
  const Names& names = exports_.names;
  // The column makes a number of it, unless it is empty.
  const std::string_view periodic = job.repeats == Repeats::unknown ? ""
                                    : job.repeats == Repeats::yes   ? "1"
                                                                    : "0";
  return id = id_from(insert_.with(system_.id, names[job.scheduler], names[job.user], names[job.client],
                                   names[job.event], names[job.job_class], names[job.calendar], periodic,
                                   std::int64_t{job.period}, names[server], names[job.target],
                                   names[job.group]));
}

std::unordered_map<std::int64_t, StoredDefinition> definitions_of(const HistoryStore& store,
                                                                  const StoredSystem& system, Names& names) {
  std::unordered_map<std::int64_t, StoredDefinition> all;
  Query query(
      store,
      R"(SELECT id, scheduler, user, client, event, class, calendar, periodic, period_s, target, server_group, server
      FROM run_definition WHERE system = ?)");
  const auto name = [&](int column) { return names.intern(query.text(column)); };
  for (query.with(system.id); query.next();)
    all[query.number(0)] = {{.scheduler = name(1),
                             .user = name(2),
                             .client = name(3),
                             .event = name(4),
                             .job_class = name(5),
                             .calendar = name(6),
                             .repeats = query.text(7).empty()  ? Repeats::unknown
                                        : query.number(7) != 0 ? Repeats::yes
                                                               : Repeats::no,
                             .period = static_cast<std::uint32_t>(query.number(8)),
                             .target = name(9),
                             .group = name(10)},
                            name(11)};
  return all;
}

void erase_unused_definitions(const HistoryStore& store, const StoredSystem& system) {
  store.run(R"(DELETE FROM run_definition WHERE system = ?1 AND id NOT IN
      (SELECT definition FROM run_row WHERE system = ?1 UNION SELECT definition FROM base_run_row WHERE system = ?1))",
            system.id);
}

}  // namespace basiscope
