#include "history/runs.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>

#include "history/bulk_insert.hpp"
#include "history/known_runs.hpp"
#include "history/past_runs.hpp"
#include "history/recent_runs.hpp"
#include "history/run_definitions.hpp"
#include "history/stored_exports.hpp"
#include "sap/clock_changes.hpp"
#include "util/cancel.hpp"

namespace basiscope {
namespace {

/// The column `past` of a row that is not.
constexpr std::int64_t recent = 0;

/// The four bytes of the rule follow the lowest byte, which has the run's own flags. Then comes the start
/// window.
std::int64_t flags_of(const JobRun& run, const JobDefinition& job) {
  return (run.coarse ? 1 : 0) | (run.counted ? 2 : 0) | (run.log_in_table ? 4 : 0) |
         (run.clock_ambiguous ? 8 : 0) | std::int64_t{std::bit_cast<std::uint32_t>(job.date_rule)} << 8 |
         std::int64_t{job.start_window} << 40;
}

/// A job goes back and forth between the statuses before its start.
std::int64_t stage_of(JobStatus status) {
  return has_ended(status)              ? 4
         : status == JobStatus::running ? 3
         : status == JobStatus::ready   ? 2
         : status == JobStatus::unknown ? 0
                                        : 1;
}

std::optional<std::int64_t> if_present(std::int32_t number) {
  return number == JobPlace::absent ? std::nullopt : std::optional<std::int64_t>(number);
}

/// A later stage wins, and within a stage the later export. What that lacks is kept.
std::string run_upsert() {
  const std::string wins = "(excluded.stage, excluded.last_seen) > (stage, last_seen)";
  std::string sql = "ON CONFLICT (system, past, job, job_count, started, twin) DO UPDATE SET ";
  for (const char* column : {"status", "stage", "ended", "runs", "flags"})
    sql += fmt::format("{0} = CASE WHEN {1} THEN excluded.{0} ELSE {0} END, ", column, wins);
  for (const char* column : {"planned", "process", "pid", "log_hash"})
    sql += fmt::format(
        "{0} = CASE WHEN ({1} AND excluded.{0} <> 0) OR {0} IS NULL THEN excluded.{0} ELSE {0} END, ", column,
        wins);
  sql += fmt::format(
      "definition = iif(definition = excluded.definition, definition, merged(definition, "
      "excluded.definition, {})), ",
      wins);
  return sql +
         "last_seen = max(last_seen, excluded.last_seen) WHERE excluded.stage > stage OR excluded.last_seen "
         "> last_seen";
}

void store_steps(const HistoryStore& store, const StoredSystem& system, const Snapshot& exports,
                 UtcTime as_of, bool hides_users) {
  BulkInsert insert(store, "job_step",
                    fmt::format(R"(ON CONFLICT (system, past, job, job_count, step, program) DO UPDATE SET
      (variant, user, spool, steps, status, last_seen) = (excluded.variant, {}, excluded.spool, excluded.steps, excluded.status, excluded.last_seen)
      WHERE excluded.last_seen > last_seen)",
                                hides_users ? "user" : "excluded.user"));
  const Names& names = exports.names;
  for (const JobStep& step : exports.steps)
    insert.add(system.id, recent, names[step.job.name], step.job.count.text(), step.number,
               names[step.program], names[step.variant], names[step.user], step.spool, step.weight,
               id_of(step.status), as_of);
  insert.flush();
}

/// One input for each table that the rows came from, with all fields that any export had.
std::map<TableId, std::uint16_t> add_inputs(const HistoryStore& store, const StoredSystem& system,
                                            Snapshot& snapshot) {
  std::map<TableId, std::uint16_t> inputs;
  Query query(store, "SELECT source, field FROM job_field WHERE system = ?");
  for (query.with(system.id); query.next();) {
    const TableSpec& spec = *value_or_throw(find_spec(query.text(0)));
    if (inputs.emplace(spec.id, snapshot.inputs.size()).second)
      snapshot.inputs.push_back(
          {fmt::format("{}/{}/{}", store.name(), system.name, spec.name), spec.id, history_format, "UTF-8"});
    // Its counts and rows are settled with each other already, and so it is no file of counts.
    if (const Field* field = spec.field(query.text(1)); field != nullptr && field->name != count_field)
      snapshot.inputs[inputs[spec.id]].fields.insert(field->name);
  }
  return inputs;
}

/// The places of values in a list, by their bytes.
struct Indexes {
  Names known;
  std::vector<std::uint32_t> by_name{0};
};

template <class Key, class Add>
std::uint32_t index_by_bytes(Indexes& indexes, const Key& key, Add add) {
  const std::size_t name = index_of(indexes.known.intern({reinterpret_cast<const char*>(&key), sizeof(key)}));
  if (name == indexes.by_name.size()) indexes.by_name.push_back(add());
  return indexes.by_name[name];
}

template <class Value>
std::uint32_t index_among(std::vector<Value>& values, Indexes& indexes, const Value& value) {
  return index_by_bytes(indexes, value, [&] {
    values.push_back(value);
    return static_cast<std::uint32_t>(values.size() - 1);
  });
}

/// Adds the origins of stored runs to a snapshot, each once.
class Origins {
 public:
  /// As the run's row has them.
  struct Key {
    std::int64_t definition;
    std::int64_t flags;
    std::int32_t process;
    std::int32_t pid;
    std::int64_t input;
  };

  Origins(const HistoryStore& store, const StoredSystem& system, Snapshot& snapshot)
      : snapshot_(snapshot), stored_(definitions_of(store, system, snapshot.names)) {}

  std::uint32_t of(const Key& key) {
    return index_by_bytes(by_key_, key, [&] {
      auto [job, server] = stored_.at(key.definition);
      job.date_rule = std::bit_cast<DateRule>(static_cast<std::uint32_t>(key.flags >> 8));
      job.start_window = static_cast<std::uint32_t>(key.flags >> 40);
      return index_among(snapshot_.origins, origins_,
                         {index_among(snapshot_.definitions, definitions_, job),
                          index_among(snapshot_.places, places_, {server, key.process, key.pid}),
                          static_cast<std::uint32_t>(key.input)});
    });
  }

 private:
  Snapshot& snapshot_;
  std::unordered_map<std::int64_t, StoredDefinition> stored_;
  Indexes by_key_;
  Indexes definitions_;
  Indexes places_;
  Indexes origins_;
};

/// Interns the texts of scanned rows. Most are those of the row before.
class NamesOf {
 public:
  explicit NamesOf(Names& names) : names_(names) {}

  Name operator()(const ScannedRow& row, int column) {
    Name& name = latest_[static_cast<std::size_t>(column)];
    if (const std::string_view text = row.text(column); text != names_[name]) name = names_.intern(text);
    return name;
  }

 private:
  Names& names_;
  std::array<Name, 7> latest_{};
};

void load_steps(const HistoryStore& store, const StoredSystem& system, bool with_past, InputFile& input,
                Snapshot& snapshot) {
  // Of a job count that came again, the latest step counts.
  const std::string source = with_past ? fmt::format(
                                             "(SELECT *, max(last_seen) FROM job_step WHERE system = {} "
                                             "GROUP BY job, job_count, step, program)",
                                             system.id)
                                       : recent_rows("job_step", system);
  NamesOf name(snapshot.names);
  std::vector<JobStep> steps;
  store.scan("status, job, job_count, step, program, variant, user, spool, steps", source,
             [&](const ScannedRow& row) {
               steps.push_back({{name(row, 1), JobCount::parse(row.text(2)).value_or(JobCount())},
                                static_cast<std::int32_t>(row.number(3)),
                                name(row, 4),
                                name(row, 5),
                                name(row, 6),
                                static_cast<std::uint32_t>(row.number(7)),
                                row.number(8),
                                status_named(row.text(0))});
             });
  input.tally.used += std::ssize(steps);
  snapshot.steps.insert(snapshot.steps.begin(), steps.begin(), steps.end());
}

/// A job count that comes again keeps its latest link.
void store_job_links(const HistoryStore& store, const StoredSystem& system, const Snapshot& exports) {
  Query insert(
      store,
      R"(INSERT INTO job_link VALUES (?1, 0, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET after_job = ?4, after_count = ?5
    WHERE (after_job, after_count) <> (?4, ?5))");
  for (const JobLink& link : exports.job_links) {
    insert
        .with(system.id, exports.names[link.job.name], link.job.count.text(),
              exports.names[link.predecessor.name], link.predecessor.count.text())
        .next();
  }
}

/// Adds the stored links before those that `snapshot` has, which are newer.
void load_job_links(const HistoryStore& store, const StoredSystem& system, std::int64_t last_past,
                    Snapshot& snapshot) {
  Query query(store,
              "SELECT job, job_count, after_job, after_count FROM job_link WHERE system = ? AND past <= ? "
              "ORDER BY past = 0, past");
  const auto key_at = [&](int column) {
    return JobKey{snapshot.names.intern(query.text(column)),
                  JobCount::parse(query.text(column + 1)).value_or(JobCount())};
  };
  std::vector<JobLink> links;
  for (query.with(system.id, last_past); query.next();) links.push_back({key_at(0), key_at(2)});
  snapshot.job_links.insert(snapshot.job_links.begin(), links.begin(), links.end());
}

}  // namespace

void store_runs(const HistoryStore& store, const StoredSystem& system, const Snapshot& exports, UtcTime as_of,
                bool hides_users) {
  const Names& names = exports.names;
  RunMover recalled(store, system);
  recalled.recall(exports);
  recalled.move();
  const bool must_settle = may_overlap_in_other_forms(runs_kept(store, system).precisions, exports);
  DefinitionWriter definitions(store, system, exports, hides_users);
  BulkInsert insert(store, "run_row", run_upsert());
  // An old export must not bring back a run as waiting that has since started or gone.
  const bool knows_what_waits = as_of >= runs_present_from(store, system);
  Query has_started(
      store,
      "SELECT 1 FROM run_row WHERE system = ?1 AND past = 0 AND job = ?2 AND job_count = ?3 AND started >= "
      "?4 - 3600 AND last_seen >= ?4 + (?3 = '')");
  for (const JobRuns job_runs : exports.jobs) {
    std::map<UtcTime, std::int64_t> twins;
    std::optional<KnownRuns> known;
    std::vector<KnownRuns::Rest> rests;
    if (must_settle) known.emplace(store, system, names[job_runs.front().name], as_of);
    for (const JobRun& run : job_runs)
      rests.push_back(known ? known->settle(run) : KnownRuns::Rest{run, as_of});
    if (known) known->save();
    for (const auto& [run, last_seen] : rests) {
      if (run.weight == 0) continue;
      if (!run.start) insert.flush();
      if (!run.start && !has_ended(run.status) &&
          (!knows_what_waits || has_started.with(system.id, names[run.name], run.count.text(), as_of).next()))
        continue;
      const JobPlace& place = exports.place(run);
      // Without a start, its end or planned start tells a row from those of other exports.
      const UtcTime other_time = run.start || (run.count && !has_ended(run.status)) ? UtcTime() : run.when();
      const std::int64_t twin = run.counted && known
                                    ? known->new_twin()
                                    : other_time.seconds() * 1000 + (run.count ? 0 : twins[run.when()]++);
      insert.add(system.id, recent, names[run.name], run.count.text(), run.start.seconds(), twin,
                 id_of(run.status), stage_of(run.status), run.planned, run.end, definitions.id_of(run),
                 if_present(place.process), if_present(place.pid), static_cast<std::int64_t>(run.log_key()),
                 std::int64_t{run.weight}, flags_of(run, exports.definition(run)), last_seen);
    }
  }
  insert.flush();
  store.run(
      R"(DELETE FROM run_row AS waiting INDEXED BY run_without_start WHERE system = ? AND started = 0 AND stage < 4 AND EXISTS (SELECT 1 FROM run_row AS run
      WHERE (run.system, run.past, run.job, run.job_count) = (waiting.system, 0, waiting.job, waiting.job_count) AND (run.started >= waiting.last_seen - 3600 OR (run.started = 0 AND run.stage = 4))
      AND run.last_seen > waiting.last_seen))",
      system.id);
  store_steps(store, system, exports, as_of, hides_users);
  store_job_links(store, system, exports);
  for (const InputFile& input : exports.inputs) {
    if (!holds_runs(input.table)) continue;
    for (const std::string_view field : input.fields)
      store.run("INSERT OR IGNORE INTO job_field VALUES (?, ?, ?)", system.id, spec_of(input.table).name,
                field);
  }
}

LocalTime lacks_runs_before(const HistoryStore& store, const StoredSystem& system, std::int32_t place,
                            std::span<const JobRun> loaded) {
  Query latest(
      store,
      R"(SELECT jobs_since, (SELECT sum(runs) FROM run_count WHERE entry = entry.id) FROM entry JOIN export ON entry.id = entry
      WHERE system = ? AND place BETWEEN 1 AND ? AND source = 'TBTCO' AND replaced_by IS NULL ORDER BY export.as_of LIMIT 1)");
  if (!latest.with(system.id, std::int64_t{place}).next() || !latest.time(0)) return {};
  std::int64_t present = 0;
  for (const JobRun& run : loaded)
    present += has_ended(run.status) && !run.deleted ? std::int64_t{run.weight} : 0;
  // Runs go on ending while they are read.
  const std::int64_t counted_runs = latest.number(1);
  return present < counted_runs - counted_runs / 100 ? LocalTime(latest.number(0)) : LocalTime();
}

void withdraw_waiting_runs(const HistoryStore& store, const StoredSystem& system, UtcTime present_from,
                           UtcTime as_of) {
  store.run("UPDATE system SET jobs_seen = ? WHERE id = ?", present_from.seconds(), system.id);
  store.run(
      R"(DELETE FROM run_row INDEXED BY run_without_start WHERE system = ?1 AND started = 0 AND stage < 4 AND (last_seen < ?2 OR last_seen < ?3 AND (planned < ?3 OR planned IS NULL AND job_count = '')
      AND EXISTS (SELECT 1 FROM run_definition AS own CROSS JOIN job_run AS run WHERE own.id = run_row.definition
        AND (run.system, run.past, run.job, run.scheduler, run.client, run.last_seen) = (?1, 0, run_row.job, own.scheduler, own.client, ?3))))",
      system.id, present_from.seconds(), as_of);
}

std::string recent_rows(std::string_view table, const StoredSystem& system) {
  return fmt::format("{} WHERE system = {} AND past = {}", table, system.id, recent);
}

JobStatus status_named(std::string_view id) {
  return id == id_of(JobStatus::finished) ? JobStatus::finished
                                          : find_job_status(id).value_or(JobStatus::unknown);
}

void set_flags(std::int64_t flags, JobRun& run) {
  run.coarse = (flags & 1) != 0;
  run.counted = (flags & 2) != 0;
  run.log_in_table = (flags & 4) != 0;
  run.clock_ambiguous = (flags & 8) != 0;
}

UtcTime runs_present_from(const HistoryStore& store, const StoredSystem& system) {
  return store.time(fmt::format("SELECT {}", present_since), system.id);
}

std::int64_t ended_runs_present(const HistoryStore& store, const StoredSystem& system) {
  return store.number(
      fmt::format(
          "SELECT sum(runs) FROM run_row WHERE system = ?1 AND past = 0 AND stage = 4 AND last_seen >= {}",
          present_since),
      system.id);
}

UtcTime latest_job_end(const HistoryStore& store, const StoredSystem& system) {
  return store.time("SELECT max(min(ended, last_seen)) FROM run_row WHERE system = ? AND past = 0",
                    system.id);
}

void load_runs(const HistoryStore& store, const StoredSystem& system, UtcTime present_from, bool with_past,
               Snapshot& snapshot) {
  const std::int64_t last_past = with_past ? end_of_past(store, system).day() : recent;
  std::map<TableId, std::uint16_t> inputs = add_inputs(store, system, snapshot);
  if (inputs.contains(TableId::steps))
    load_steps(store, system, last_past > recent, snapshot.inputs[inputs[TableId::steps]], snapshot);
  inputs.erase(TableId::steps);
  if (inputs.empty()) return;
  NamesOf name(snapshot.names);
  Origins origins(store, system, snapshot);
  const auto take = [&](const ScannedRow& row) {
    const auto small = [&](int column) {
      return static_cast<std::int32_t>(row.number_if_any(column).value_or(JobPlace::absent));
    };
    stop_if_cancelled();
    const UtcTime last_seen = row.time(0);
    JobRun run{.count = JobCount::parse(row.text(2)).value_or(JobCount()),
               .name = name(row, 1),
               .planned = row.time(5),
               .start = row.time(3),
               .end = row.time(6),
               .weight = RunWeight(row.number(11), static_cast<std::uint64_t>(row.number(10))),
               .status = status_named(row.text(4)),
               .deleted = last_seen < present_from};
    set_flags(row.number(12), run);
    if (run.deleted && !has_ended(run.status)) return;
    const std::uint16_t its_input = run.count ? inputs.begin()->second : inputs.rbegin()->second;
    run.origin = origins.of({row.number(7), row.number(12), small(8), small(9), its_input});
    InputFile& input = snapshot.inputs[its_input];
    ++input.tally.used;
    input.exported = std::max(input.exported, last_seen);
    snapshot.last_job_activity =
        std::max({snapshot.last_job_activity, run.start, end_among_others(run, system.zone)});
    snapshot.runs.push_back(run);
  };
  store.scan(
      "last_seen, job, job_count, started, status, planned, ended, definition, process, pid, log_hash, runs, "
      "flags",
      fmt::format("run_row WHERE system = {} AND past <= {}", system.id, last_past), take);
  load_job_links(store, system, last_past, snapshot);
}

}  // namespace basiscope
