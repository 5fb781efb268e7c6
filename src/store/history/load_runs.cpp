#include "history/load_runs.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>

#include "history/past_runs.hpp"
#include "history/run_definitions.hpp"
#include "history/runs.hpp"
#include "history/stored_exports.hpp"
#include "sap/clock_changes.hpp"
#include "util/cancel.hpp"

namespace basiscope {
namespace {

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

/// The latest steps of each job count need no day, and so merge with those of files beside the history.
void unmark_latest(std::vector<JobStep>& steps) {
  const auto latest_first = [](const JobStep& step) {
    return std::tuple(step.job, step.earlier_day != 0, -step.earlier_day);
  };
  std::ranges::stable_sort(steps, {}, latest_first);
  JobStep latest;
  for (JobStep& step : steps) {
    if (step.job != latest.job) latest = step;
    if (step.earlier_day == latest.earlier_day) step.earlier_day = 0;
  }
}

void load_steps(const HistoryStore& store, const StoredSystem& system, bool with_past, InputFile& input,
                Snapshot& snapshot) {
  const std::string source =
      with_past ? fmt::format("job_step WHERE system = {}", system.id) : recent_rows("job_step", system);
  NamesOf name(snapshot.names);
  std::vector<JobStep> steps;
  store.scan("status, job, job_count, step, program, variant, user, spool, steps, past", source,
             [&](const ScannedRow& row) {
               steps.push_back({{name(row, 1), JobCount::parse(row.text(2)).value_or(JobCount())},
                                static_cast<std::int32_t>(row.number(3)),
                                name(row, 4),
                                name(row, 5),
                                name(row, 6),
                                static_cast<std::uint32_t>(row.number(7)),
                                row.number(8),
                                status_named(row.text(0)),
                                0,
                                static_cast<std::uint16_t>(row.number(9))});
             });
  if (with_past) unmark_latest(steps);
  input.tally.used += std::ssize(steps);
  snapshot.steps.insert(snapshot.steps.begin(), steps.begin(), steps.end());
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

void load_runs(const HistoryStore& store, const StoredSystem& system, UtcTime present_from, bool with_past,
               Snapshot& snapshot) {
  const std::int64_t last_past = with_past ? end_of_past(store, system).day() : 0;
  std::map<TableId, std::uint16_t> inputs = add_inputs(store, system, snapshot);
  if (inputs.contains(TableId::steps))
    load_steps(store, system, with_past, snapshot.inputs[inputs[TableId::steps]], snapshot);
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

}  // namespace basiscope
