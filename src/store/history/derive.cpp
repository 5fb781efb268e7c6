#include "history/derive.hpp"

#include "facts/as_of.hpp"
#include "facts/complete_runs.hpp"
#include "history/base.hpp"
#include "history/job_presence.hpp"
#include "history/load.hpp"
#include "history/observations.hpp"
#include "history/outdated.hpp"
#include "history/prune.hpp"
#include "history/recent_runs.hpp"
#include "history/runs.hpp"
#include "sap/extracts.hpp"
#include "sap/import/merge.hpp"
#include "util/parallel.hpp"

namespace basiscope {
namespace {

/// Takes one addition into the derived tables, which have all additions before it.
class Step {
 public:
  Step(const HistoryStore& store, const StoredSystem& system, const Entry& entry, Judge judge)
      : store_(store),
        system_(system),
        entry_(entry),
        judge_(std::move(judge)),
        files_(exports_of(store, entry, judge_.import.columns)) {}

  /// Adds its runs, steps and sizes. It is known already which exports it replaces.
  void gather() {
    std::vector<StoredExport> files = files_;
    std::erase_if(files, [](const StoredExport& file) {
      return !holds_runs(file.table) && file.table != TableId::table_sizes &&
             file.table != TableId::lob_segments;
    });
    if (files.empty()) return;
    ImportOptions options = options_;
    options.now = system_.zone.to_utc(entry_.given_time);
    Snapshot own;
    import_stored(store_, files, options, own);
    merge_records(own, options);
    UtcTime time;
    for (const StoredExport& file : files) time = holds_runs(file.table) ? std::max(time, file.as_of) : time;
    if (time) gather_runs(own, time);
    store_sizes(store_, system_, own, entry_.as_of);
  }

  /// Also settles which exports it replaces, and stores the findings, stock and promises of the state. The
  /// last step lets the disk work while it judges.
  void gather_and_judge(bool is_last) {
    const JobPresence presence = compare_jobs();
    gather();
    store_presence(store_, system_, presence);
    replace_earlier_settings(store_, system_, entry_, options_);
    Snapshot state = settled_state();
    if (replace_earlier_details(store_, system_, entry_, options_)) {
      state = {};
      state = settled_state();
    }
    Observation observation{.entry = entry_.id, .areas = observed_areas(state)};
    if (!state.coverage(TableId::jobs).until) observation.jobs_from = runs_complete_from_;
    store_stock(store_, system_, observation, judge_.stock(state));
    load_observed(store_, system_, state);
    std::vector<StoredFinding> findings;
    parallel_for(is_last ? 2 : 1, options_.threads, [&](std::size_t task) {
      if (task == 0)
        findings = judge_.findings(state);
      else
        store_.write_ahead();
    });
    store_findings(store_, system_, observation, findings);
  }

 private:
  JobPresence compare_jobs() const {
    for (const StoredExport& file : files_) {
      if (file.table == TableId::steps) mark_replaced(store_, file, entry_);
    }
    JobPresence presence = compare_job_exports(store_, system_, entry_.place, options_);
    for (const JobPresence::Verdict& each : presence.verdicts)
      note(each.file, each.coverage, each.is_replaced);
    return presence;
  }

  void note(const StoredExport& file, const Coverage& coverage, bool is_replaced) const {
    if (is_replaced) mark_replaced(store_, file, entry_);
    if (file.entry == entry_.id)
      store_.run("UPDATE export SET coverage = ? WHERE id = ?", coverage.serialised(), file.id);
  }

  /// Nothing if the addition has no job export.
  std::optional<Coverage> coverage_of_jobs() const {
    Query verdict(store_, "SELECT coverage FROM export WHERE entry = ? AND source IN (?, ?)");
    if (!verdict.with(entry_.id, spec_of(TableId::jobs).name, spec_of(TableId::job_list).name).next())
      return std::nullopt;
    return Coverage::parse(verdict.text(0));
  }

  void gather_runs(const Snapshot& own, UtcTime time) {
    const std::optional<Coverage> of_jobs = coverage_of_jobs();
    const bool has_all_outcomes = of_jobs && of_jobs->has_all_outcomes();
    UtcTime present_from;
    for (const StoredExport& file : exports_in_use(store_, system_, entry_.place, {})) {
      if (!present_from && table_behind(file.table) == TableId::jobs) present_from = file.as_of;
    }
    const bool hides_users = of_jobs.value_or(own.coverage(TableId::steps)).hides_users;
    store_runs(store_, system_, own, time, hides_users);
    RecentRuns recent(store_, system_);
    if (!own.steps.empty()) recent.make_room_for_steps(time);
    store_steps(store_, system_, own, time, hides_users);
    recent.confirm(entry_, time);
    withdraw_waiting_runs(store_, system_, present_from, has_all_outcomes ? time : UtcTime());
    recent.retire(time);
    recent.note_kept();
    for (const std::string& host : own.other_hosts)
      store_.run("INSERT OR IGNORE INTO other_host VALUES (?, ?)", system_.id, host);
    if (has_all_outcomes)
      runs_complete_from_ =
          entry_.jobs_since ? system_.zone.to_utc(entry_.jobs_since) : start_of_complete_runs(own);
  }

  Snapshot settled_state() const {
    std::vector<StoredExport> loaded;
    Snapshot state = load_state(store_, system_, entry_.place, options_, loaded);
    for (std::size_t i = 0; i < loaded.size(); ++i)
      note(loaded[i], state.inputs[i].coverage, state.inputs[i].is_superseded);
    return state;
  }

  /// Those that the addition has exports of, each as of its latest main table.
  std::map<std::string, Observation::Area, std::less<>> observed_areas(const Snapshot& state) const {
    // The forecast is of all areas, and so is what an extract lacks.
    std::map<std::string, Observation::Area, std::less<>> areas{
        {"growth",
         {.as_of = std::max(entry_.as_of, latest_observation(store_, system_)),
          .may_hide_failures = UnseenFailures(state).any()}}};
    for (const StoredExport& file : files_) {
      const std::string area(observed_area(file.table));
      if (area.empty()) continue;
      Observation::Area its{.is_whole = true};
      for (const InputFile& input : state.inputs) {
        const TableId table = table_behind(input.table);
        if (observed_area(table) != area || table != main_table_of(table) || input.is_superseded) continue;
        const Coverage& coverage = state.coverage(table);
        its = {std::max(its.as_of, input.exported),
               its.is_whole && coverage.is_whole() && coverage.is_current(),
               its.may_hide_failures || coverage.may_hide_failures() ||
                   UnseenFailures(state, [&](TableId each) { return each == table; }).any()};
      }
      areas[area] = its.as_of ? its : Observation::Area{entry_.as_of};
    }
    return areas;
  }

  const HistoryStore& store_;
  const StoredSystem& system_;
  const Entry& entry_;
  Judge judge_;
  std::vector<StoredExport> files_;
  ImportOptions options_{.columns = judge_.import.columns,
                         .zone = system_.zone,
                         .with_past_runs = false,
                         .threads = judge_.import.threads,
                         .progress = judge_.import.progress};
  /// From when its job export has every run. Unknown if it has not.
  UtcTime runs_complete_from_;
};

}  // namespace

void date_addition(const HistoryStore& store, Entry& entry, const Snapshot& own,
                   std::span<const std::int64_t> exports) {
  const AsOf times(own, own.zone.to_utc(entry.given_time));
  entry.as_of = times.latest;
  store.run("UPDATE entry SET as_of = ? WHERE id = ?", entry.as_of, entry.id);
  const bool has_dated_list = std::any_of(own.inputs.begin(), own.inputs.end(), [](const InputFile& input) {
    return input.table == TableId::table_sizes && input.exported;
  });
  for (std::size_t i = 0; i < exports.size(); ++i) {
    const InputFile& input = own.inputs[i];
    UtcTime time = times.of(table_behind(input.table));
    // A size list of an earlier day keeps its date, and one without a date must not seem later than that.
    // So does an export of NRIV, whose date gives the pace of its intervals.
    const bool keeps_date = input.table == TableId::table_sizes
                                ? has_dated_list
                                : input.table == TableId::number_ranges && input.exported;
    if (keeps_date && own.local(input.exported).day() < own.local(time).day()) time = input.exported;
    store.run("UPDATE export SET as_of = ? WHERE id = ?", time, exports[i]);
  }
}

void derive(const HistoryStore& store, const StoredSystem& system, UtcTime changed,
            const JudgeMaker& judge_for) {
  // An addition also judges anew the earlier state that it only adds details to.
  const UtcTime earliest = store.time(
      "SELECT min(observation.as_of) FROM observation JOIN entry ON entry.id = entry WHERE "
      "observation.system = ? AND entry.as_of >= ?",
      system.id, changed.seconds());
  if (changed && earliest) changed = std::min(changed, earliest);
  store.run(
      "UPDATE export SET replaced_by = NULL WHERE replaced_by IN (SELECT id FROM entry WHERE system = ? AND "
      "as_of >= ?)",
      system.id, changed.seconds());
  const std::vector<Entry> entries = put_in_order(store, system);
  return_to_base(store, system, changed, last_dropped_entry(store, system) == 0);
  for (const Entry& entry : entries) {
    if (entry.kind != Entry::Kind::addition) continue;
    Step step(store, system, entry, judge_for(system, entry.settings));
    entry.as_of < changed ? step.gather() : step.gather_and_judge(false);
  }
  store_presence(store, system, compare_job_exports(store, system, last_place, {.zone = system.zone}));
  apply_prunes(store, system);
}

void derive_with(const HistoryStore& store, const StoredSystem& system, const Entry& added,
                 const JudgeMaker& judge_for) {
  const Entry last = put_in_order(store, system).back();
  if (last.id != added.id) return derive(store, system, added.as_of, judge_for);
  Step(store, system, last, judge_for(system, last.settings)).gather_and_judge(true);
  apply_prunes(store, system);
}

StoredSystem change_zone(const HistoryStore& store, StoredSystem system, const Zone& zone,
                         const JudgeMaker& judge_for) {
  shift_base(store, system, zone);
  system.zone = zone;
  store.run("UPDATE system SET zone = ? WHERE id = ?", zone.name(), system.id);
  for (Entry& entry : entries_of(store, system)) {
    if (entry.kind != Entry::Kind::addition) continue;
    const Judge judge = judge_for(system, entry.settings);
    const std::vector<StoredExport> files = exports_of(store, entry, judge.import.columns);
    const ImportOptions options{
        .zone = zone, .now = zone.to_utc(entry.given_time), .threads = judge.import.threads};
    Snapshot own;
    import_stored(store, files, options, own);
    merge_records(own, options);
    std::vector<std::int64_t> numbers;
    numbers.reserve(files.size());
    for (const StoredExport& file : files) numbers.push_back(file.id);
    date_addition(store, entry, own, numbers);
  }
  derive(store, system, {}, judge_for);
  return system;
}

}  // namespace basiscope
