#include "history/addition.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "history/left_out_tables.hpp"
#include "history/recent_runs.hpp"
#include "history/stored_exports.hpp"
#include "options/options.hpp"
#include "sap/coverage/row_traits.hpp"
#include "sap/identify.hpp"
#include "sap/import/systems.hpp"

namespace basiscope {
namespace {

class Adder {
 public:
  Adder(const HistoryStore& store, Snapshot& exports, const Addition& addition, const JudgeMaker& judge_for)
      : store_(store), exports_(exports), addition_(addition), judge_for_(judge_for) {}

  AdditionResult add() {
    result_.system = store_.system_to_add_to(addition_.system);
    const StoredSystem& system = result_.system;
    const RunsKept before = runs_kept(store_, system);
    check_extract();
    check_server_names(before.system_id);
    const bool has_new_zone = adopt_zone();
    const std::int64_t digest = read_plainly();
    const std::int64_t known =
        store_.number("SELECT id FROM entry WHERE system = ? AND digest = ? AND id > ?", system.id, digest,
                      last_dropped_entry(store_, system));
    known > 0 ? correct(entry_numbered(store_, known), has_new_zone) : keep(digest);
    result_.runs = count_runs(store_, system);
    result_.new_runs = std::max<std::int64_t>(0, runs_kept(store_, system).started - before.started);
    return std::move(result_);
  }

 private:
  void check_extract() const {
    const StoredSystem& system = result_.system;
    const std::string& theirs = addition_.extract_of;
    Query ours(store_,
               "SELECT extract_of FROM entry WHERE system = ? AND place > 0 AND extract_of <> '' ORDER BY "
               "place DESC");
    if (theirs.empty() || theirs == system.name || !ours.with(system.id).next() || ours.text(0) == theirs)
      return;
    throw Failure({.file = store_.name(),
                   .cause = say("this extract is of {theirs}, and those kept as {name} are of {ours}", theirs,
                                system.name, ours.text(0)),
                   .remedy = either(say("Add them under another {setting}.", options::system),
                                    say("Add them under the name of another system."))});
  }

  void check_server_names(const std::string& ours) {
    const StoredSystem& system = result_.system;
    const std::string theirs = exports_.has_jobs() ? system_name(exports_) : "";
    if (theirs.empty() || ours.empty() || ours == theirs) return;
    Diagnostic mismatch{.file = store_.name(),
                        .cause = say("the server names show that these exports are of {theirs}, and that the "
                                     "runs kept as {name} are of {ours}",
                                     theirs, system.name, ours),
                        .remedy = either(say("Add them under another {setting}.", options::system),
                                         say("Add them under the name of another system."))};
    if (theirs != system.name) throw Failure(std::move(mismatch));
    mismatch.remedy = say("That is right after a system copy. Otherwise the history mixes two systems.");
    result_.warnings.push_back(std::move(mismatch));
  }

  /// Returns whether the system has got a zone.
  bool adopt_zone() {
    StoredSystem& system = result_.system;
    const Zone& zone = addition_.import.zone;
    if (zone.name() == system.zone.name()) return false;
    if (system.zone.known() && store_.number("SELECT max(place) FROM entry WHERE system = ?", system.id) > 0)
      throw Failure(
          {.file = store_.name(),
           .value = zone.name(),
           .cause = say("{system} is kept in {zone}", system.name, system.zone.name()),
           .remedy = say("Leave {setting} out. If the kept zone is wrong, change it with {command}.",
                         options::zone, zone_command)});
    system = change_zone(store_, system, zone, judge_for_);
    return true;
  }

  /// Returns what tells these exports from all others, whatever their files are called and however they are
  /// ordered.
  std::int64_t read_plainly() {
    std::map<std::string, TableSource> sources;
    for (TableSource& source : find_exports(addition_.files, addition_.import))
      sources.emplace(source.name, std::move(source));
    std::uint64_t digest = hash_text(std::to_string(exports_.local(addition_.import.now).seconds()));
    for (const InputFile& input : exports_.inputs) {
      const PlainRows& text =
          texts_.emplace_back(plain_rows_of(sources.at(input.name), addition_.import, true));
      const bool is_of_a_server = observed_area(input.table) == "buffering";
      digest += hash_text(fmt::format("{} {} {} {}", spec_of(input.table).name, text.digest,
                                      exports_.local(input.exported).seconds(),
                                      is_of_a_server ? join(text.titles, "") : ""));
    }
    return static_cast<std::int64_t>(digest | 1U);
  }

  /// Those that its rows stand for, in the first file of a table, and 0 in the others.
  std::int64_t rows_to_note(const InputFile& input, std::set<TableId>& counted_tables) {
    const TableId table = table_behind(input.table);
    if (!has_row_traits(table)) return input.tally.used;
    if (!counted_tables.insert(table).second) return 0;
    std::int64_t rows = 0;
    visit_traits(exports_, table, [&](const RowTraits& row) {
      rows += table_behind(exports_.inputs[row.input].table) == table ? row.weight : 0;
    });
    return rows;
  }

  void keep(std::int64_t digest) {
    Entry& entry = result_.entry = add_entry(store_,
                                             {.system = result_.system.id,
                                              .made = addition_.made,
                                              .given_time = exports_.local(addition_.import.now),
                                              .jobs_since = exports_.local(addition_.jobs_since),
                                              .settings = addition_.settings},
                                             digest);
    store_.run("UPDATE entry SET extract_of = ? WHERE id = ?", addition_.extract_of, entry.id);
    std::vector<std::int64_t> numbers;
    std::set<TableId> counted_tables;
    for (const InputFile& input : exports_.inputs)
      numbers.push_back(store_export(store_, entry, input, texts_[numbers.size()], exports_,
                                     rows_to_note(input, counted_tables)));
    store_left_out(store_, entry, exports_);
    Query insert(
        store_,
        "INSERT INTO run_count VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET runs = runs + excluded.runs");
    for (const RunsPresent& each : addition_.runs_present)
      insert.with(entry.id, each.job, id_of(each.status), each.runs).next();
    date_addition(store_, entry, exports_, numbers);
    texts_.clear();
    exports_ = {};
    derive_with(store_, result_.system, entry, judge_for_);
  }

  /// The rows of an addition never change. What the user says of them may.
  void correct(const Entry& entry, bool has_new_zone) {
    result_.entry = entry;
    const std::int64_t changes = store_.changes();
    for (StoredExport& file : exports_of(store_, entry, addition_.import.columns)) {
      const ImportOptions& word = addition_.import;
      const std::string before = file.claim.serialised();
      if (word.are_partial) file.claim.limits[Coverage::Limit::partial];
      if (word.are_all_whole || word.whole_tables.contains(table_behind(file.table))) {
        file.claim.proof = std::max(file.claim.proof, Coverage::Proof::user);
        file.claim.limits.erase(Coverage::Limit::partial);
        file.claim.limits.erase(Coverage::Limit::hit_limit);
      }
      if (file.claim.serialised() != before)
        store_.run("UPDATE export SET claim = ? WHERE id = ?", file.claim.serialised(), file.id);
    }
    // A folder that is added every night has all earlier exports too. They keep the settings of their day.
    const bool is_latest =
        entry.place == store_.number("SELECT max(place) FROM entry WHERE system = ?", entry.system);
    const EntrySettings& given = addition_.settings;
    const EntrySettings settings{
        given.config.empty() ? entry.settings.config : given.config,
        given.keep.empty() && given.config.empty() ? entry.settings.keep : given.keep};
    if (is_latest && settings != entry.settings)
      store_.run("UPDATE entry SET config = ?, keep = ? WHERE id = ?", settings.config, settings.keep,
                 entry.id);
    const bool has_changed = store_.changes() > changes;
    if (has_changed) derive(store_, result_.system, entry.as_of, judge_for_);
    using enum AdditionResult::State;
    result_.state = entry.undone ? taken_back : has_changed || has_new_zone ? corrected : known;
  }

  const HistoryStore& store_;
  Snapshot& exports_;
  const Addition& addition_;
  const JudgeMaker& judge_for_;
  /// One for each input.
  std::vector<PlainRows> texts_;
  AdditionResult result_;
};

}  // namespace

AdditionResult add_to_history(const HistoryStore& store, Snapshot& exports, const Addition& addition,
                              const JudgeMaker& judge_for) {
  return Adder(store, exports, addition, judge_for).add();
}

}  // namespace basiscope
