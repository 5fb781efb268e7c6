#include "sap/load.hpp"

#include "options/named.hpp"
#include "read/furniture.hpp"
#include "read/values/evidence.hpp"
#include "sap/column_faults.hpp"
#include "sap/extracts.hpp"
#include "sap/identify.hpp"
#include "sap/import/cautions.hpp"
#include "sap/import/copies.hpp"
#include "sap/import/doubled_rows.hpp"
#include "sap/import/job_times.hpp"
#include "sap/import/merge.hpp"
#include "sap/import/size_lists.hpp"
#include "sap/import/tables.hpp"

namespace basiscope {
namespace {

InputFile describe_input(const TableSource& source, const Recognition& found, const Import& import,
                         const PumpResult& result) {
  const Heading& heading = import.table.heading();
  const Zone& zone = import.options.zone;
  InputFile input{source.name, found.spec->id, heading.format.text(), result.encoding, result.tally};
  for (const auto& [field, columns] : found.columns) input.fields.insert(field);
  const std::string own_date = title_stamp(heading);
  if (const DateValue date =
          read_date(own_date.empty() ? source.date_above : own_date, import.columns.date_order());
      date.reading == Reading::valid) {
    input.exported = zone.to_utc(LocalTime(date.day * one_day + date.time.value_or(0)));
    input.exported_exactly = date.time.has_value();
  }
  if (!input.exported && (input.table == TableId::table_sizes || input.table == TableId::host_memory ||
                          input.table == TableId::number_ranges))
    input.exported =
        zone.to_utc(import.notes.last_sample ? import.notes.last_sample : day_in_name(source.name));
  if (source.extract) {
    input.format = extract_format;
    input.exported = zone.to_utc(source.extract->time);
    input.exported_exactly = true;
  }
  if (import.notes.has_cut_key) {
    const HeaderTable* const header = header_of(import.id);
    for (const std::string_view key :
         header != nullptr ? header->key : std::vector<std::string_view>{"DOCNUM", "MSG_ID"})
      input.fields.erase(key);
  }
  return input;
}

/// What the user, an extract's manifest or the end of a file say of its coverage.
Coverage claim_of(const TableSource& source, const Import& import, const PumpResult& result) {
  const TableId table = import.id;
  const ImportOptions& options = import.options;
  Coverage claim;
  if (source.extract) {
    claim = coverage_in(*source.extract, table);
  } else if (options.are_all_whole || options.whole_tables.contains(table_behind(table))) {
    claim.proof = Coverage::Proof::user;
  } else if (import["NUM_JOBS"]) {
    claim.limits[Coverage::Limit::long_runs];
  } else if (table != TableId::table_sizes && is_at_hit_limit(result.tally)) {
    claim.limits[Coverage::Limit::hit_limit] =
        Value(result.tally.used + total(result.tally.rejected)).display();
  }
  if (is_cut_off(result)) claim.limits[Coverage::Limit::cut_off];
  if (options.are_partial) claim.limits[Coverage::Limit::partial];
  claim.has_unsure_statuses = import.notes.has_unsure_statuses;
  return claim;
}

/// A row that does not fit the columns belongs to another list.
void skip_other_lists(Tally& tally) {
  if (const auto boxes = tally.skipped.extract(skipped_other_table.english))
    tally.skip(say("another list"), boxes.mapped());
  for (const Phrase cause : {too_many_cells, too_few_cells}) {
    if (const auto misfits = tally.rejected.extract(cause.english))
      tally.skip(say("another list"), misfits.mapped());
    std::erase_if(tally.examples, [&](const Diagnostic& example) { return example.cause == Message(cause); });
  }
}

/// Whether the table's rows are judged by their status.
bool has_failures(TableId table) {
  const HeaderTable* const header = header_of(table);
  return table == TableId::jobs || table == TableId::idocs || table == TableId::chain_logs ||
         table == TableId::chain_steps || (header != nullptr && header->has_state(RowState::error));
}

void load_table(const TableSource& source, const ImportOptions& options,
                const std::function<void(double)>& progress, Snapshot& snapshot) {
  const ReadOptions read = with_known_labels(options);
  std::unique_ptr<TableReader> table = source.open(read);
  const Heading heading = table->heading();
  const std::optional<Recognition> found = identify(source, heading, options);
  if (!found) throw unknown_table(heading.labels);
  if (std::optional<Diagnostic> fault = obstacle(*found, heading.labels)) {
    if (source.extract) throw NotATable({.cause = fault->cause});
    throw Failure(std::move(*fault));
  }
  if (snapshot.inputs.size() > std::numeric_limits<std::uint16_t>::max()) {
    throw Failure({.cause = say("there are more than 65,536 files"), .remedy = say("Give fewer at once.")});
  }
  const Binding columns(*table, *found, read);
  if (!options.are_stored) refuse_doubled_rows(source, read, *found);

  table = source.open(read);
  const std::size_t runs_before = snapshot.runs.size();
  const std::size_t warnings_before = snapshot.warnings.size();
  snapshot.warnings.insert(snapshot.warnings.end(), found->notes.begin(), found->notes.end());
  ImportNotes notes;
  const Import import{found->spec->id, *table,   columns,
                      options,         snapshot, static_cast<std::uint16_t>(snapshot.inputs.size()),
                      progress,        notes};
  PumpResult result = import_table(found->spec->id, import);
  if (found->spec->shares_screen) skip_other_lists(result.tally);
  if (found->spec->has_payload) {
    for (Diagnostic& example : result.tally.examples) example.value.clear();
  }
  if (!options.are_stored) refuse_if_misread(result.tally);
  const TableId main = table_behind(import.id);
  if (const std::int64_t unjudged =
          total(result.tally.rejected) - notes.harmless_rejects + rows_passed_over(heading, result.tally);
      unjudged > 0 && has_failures(main))
    snapshot.unjudged_rows[main] += unjudged;
  if (notes.has_cut_key)
    snapshot.warnings.push_back(
        {.cause = say("its key column is cut short, so every row counts by itself and none is linked to "
                      "another table"),
         .remedy = say("Widen the column before you save the list, or export to a spreadsheet.")});
  if (notes.has_short_job_count)
    snapshot.warnings.push_back(
        {.cause = say("its job counts seem cut short, so a run may get another's steps, "
                      "or count twice beside another export"),
         .remedy = say("Widen the column to eight characters before you save the list.")});
  const Coverage claim = claim_of(source, import, result);
  for (Diagnostic& warning : cautions(source.name, heading, result, !claim.has(Coverage::Limit::hit_limit)))
    snapshot.warnings.push_back(std::move(warning));
  for (std::size_t i = warnings_before; i < snapshot.warnings.size(); ++i)
    snapshot.warnings[i].file = source.name;
  snapshot.inputs.push_back(describe_input(source, *found, import, result));
  snapshot.inputs.back().claim = claim;
  date_waiting_runs(std::span(snapshot.runs).subspan(runs_before), snapshot.inputs.back(), options.now);
}

void warn_of_idle_mappings(const ColumnMapping& mapping, Snapshot& snapshot) {
  for (const auto& [table, fields] : mapping) {
    for (const auto& [field, heading] : fields) {
      if (!snapshot.has(table) || snapshot.has(table, field) || heading.starts_with('!')) continue;
      snapshot.warnings.push_back(
          {.value = heading,
           .cause = say("no file of {table} has the heading that the config gives for {field}",
                        spec_of(table).name, field),
           .remedy = say("Check its spelling.")});
    }
  }
}

void check_choices(const std::vector<TableSource>& sources, const ImportOptions& options) {
  for (const TableChoice& choice : options.tables) {
    const auto chosen = [&](const TableSource& source) { return is_chosen_by_name(choice, source.name); };
    if (!choice.file.empty() && std::none_of(sources.begin(), sources.end(), chosen)) {
      throw UsageError(
          {.value = choice.file,
           .cause = say("{setting} names a file that is not among the inputs", named::table_option),
           .remedy = say("Check its name.")});
    }
  }
}

}  // namespace

void import_tables(const std::vector<TableSource>& sources, const ImportOptions& options,
                   Snapshot& snapshot) {
  double size = 1;
  for (const TableSource& source : sources) size += static_cast<double>(source.size);

  snapshot.zone = options.zone;
  double done = 0;
  for (const TableSource& source : sources) {
    const auto progress = [&](double share) {
      if (options.progress)
        options.progress((done + share * static_cast<double>(source.size)) / size, source.name);
    };
    try {
      load_table(source, options, progress, snapshot);
    } catch (const NotATable& unknown) {
      if (source.named_directly) rethrow_in(source.name, unknown);
      snapshot.skipped_files.push_back(unknown.diagnostic());
      snapshot.skipped_files.back().file = source.name;
    } catch (const Failure& failure) {
      rethrow_in(source.name, failure);
    }
    done += static_cast<double>(source.size);
  }
}

Snapshot import_files(const std::vector<Source>& files, const ImportOptions& options) {
  std::vector<TableSource> sources = find_exports(files, options);
  Snapshot notes;
  choose_extracted_tables(files, options, sources, notes);
  check_choices(sources, options);
  const auto import_all = [&] {
    Snapshot snapshot;
    snapshot.skipped_files = notes.skipped_files;
    snapshot.warnings = notes.warnings;
    snapshot.left_out = notes.left_out;
    snapshot.narrowed = notes.narrowed;
    import_tables(sources, options, snapshot);
    for (const InputFile& input : snapshot.inputs) {
      if (input.claim.proof != Coverage::Proof::source) snapshot.left_out.erase(table_behind(input.table));
    }
    warn_of_idle_mappings(options.columns, snapshot);
    return snapshot;
  };
  Snapshot snapshot = import_all();
  const std::vector<Diagnostic> copies = find_copies(snapshot, sources, options);
  if (copies.empty()) return snapshot;
  snapshot = {};
  for (const Diagnostic& copy : copies) {
    notes.skipped_files.push_back(copy);
    std::erase_if(sources, [&](const TableSource& source) { return source.name == copy.file; });
  }
  return import_all();
}

Snapshot load_snapshot(const std::vector<Source>& files, const ImportOptions& options) {
  Snapshot snapshot = import_files(files, options);
  merge_records(snapshot, options);
  return snapshot;
}

}  // namespace basiscope
