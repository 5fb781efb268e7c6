#include "sap/load.hpp"

#include "options/named.hpp"
#include "read/furniture.hpp"
#include "read/values/evidence.hpp"
#include "sap/extracts.hpp"
#include "sap/import/cautions.hpp"
#include "sap/import/copies.hpp"
#include "sap/import/job_times.hpp"
#include "sap/import/merge.hpp"
#include "sap/import/size_lists.hpp"
#include "sap/import/tables.hpp"

namespace basiscope {
namespace {

NotATable unknown_columns(const Heading& heading) {
  std::vector<std::string> labels = heading.labels;
  std::erase(labels, "");
  return NotATable(
      {.value = listed(labels, 6).text(),
       .cause = say("its columns are not those of a known table"),
       .remedy =
           either(say("Export with field names as headings, or use --table and [columns] in the config."),
                  say("Export with field names as headings, or use {setting}.", named::table_option))});
}

InputFile describe_input(const std::string& name, const Recognition& found, const Heading& heading,
                         const Import& import, const PumpResult& result) {
  InputFile input{name, found.spec->id, heading.format.text(), result.encoding, result.tally};
  for (const auto& [field, columns] : found.columns) input.fields.insert(field);
  if (const DateValue date = read_date(title_stamp(heading), import.columns.date_order());
      date.reading == Reading::valid) {
    input.exported = import.options.zone.to_utc(LocalTime(date.day * one_day + date.time.value_or(0)));
    input.exported_exactly = date.time.has_value();
  }
  if (const LocalTime day = day_in_name(name);
      day && !input.exported && (input.table == TableId::table_sizes || input.table == TableId::host_memory))
    input.exported = import.options.zone.to_utc(day);
  return input;
}

/// What the user, an extract's manifest or the end of a file say of its coverage.
Coverage claim_of(const TableSource& source, TableId table, const PumpResult& result,
                  const ImportOptions& options) {
  Coverage claim;
  if (source.extract) {
    claim = coverage_in(*source.extract, table);
  } else if (options.are_all_whole || options.whole_tables.contains(table_behind(table))) {
    claim.proof = Coverage::Proof::user;
  } else if (table != TableId::table_sizes && is_at_hit_limit(result.tally)) {
    claim.limits[Coverage::Limit::hit_limit] =
        Value(result.tally.used + total(result.tally.rejected)).display();
  }
  if (is_cut_off(result)) claim.limits[Coverage::Limit::cut_off];
  if (options.are_partial) claim.limits[Coverage::Limit::partial];
  return claim;
}

/// A row that does not fit the columns belongs to another list.
void skip_other_lists(Tally& tally) {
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
  const ReadOptions read = with_known_labels(options.read, options.columns);
  std::unique_ptr<TableReader> table = source.open(read);
  const Heading heading = table->heading();
  const std::optional<Recognition> found = identify(source, heading, options);
  if (!found) throw unknown_columns(heading);
  if (std::optional<Diagnostic> obstacle = found->obstacle(heading.labels)) {
    if (source.extract) throw NotATable({.cause = obstacle->cause});
    throw Failure(std::move(*obstacle));
  }
  if (snapshot.inputs.size() > std::numeric_limits<std::uint16_t>::max()) {
    throw Failure({.cause = say("there are more than 65,536 files"), .remedy = say("Give fewer at once.")});
  }
  const Binding columns(*table, *found, read);

  table = source.open(read);
  const std::size_t runs_before = snapshot.runs.size();
  const std::size_t warnings_before = snapshot.warnings.size();
  ImportNotes notes;
  const Import import{found->spec->id, *table,   columns,
                      options,         snapshot, static_cast<std::uint16_t>(snapshot.inputs.size()),
                      progress,        notes};
  PumpResult result = import_table(found->spec->id, import);
  if (found->spec->shares_screen) skip_other_lists(result.tally);
  if (found->spec->has_payload) {
    for (Diagnostic& example : result.tally.examples) example.value.clear();
  }
  if (result.tally.used == 0 && !result.tally.examples.empty()) {
    Diagnostic first = result.tally.examples.front();
    first.cause = say("no row can be used; in the first, {fault}", first.cause);
    throw Failure(std::move(first));
  }
  const TableId main = table_behind(import.id);
  if (const std::int64_t unjudged = total(result.tally.rejected) - notes.harmless_rejects;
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
  const Coverage claim = claim_of(source, import.id, result, options);
  for (Diagnostic& warning : cautions(source.name, result, !claim.has(Coverage::Limit::hit_limit)))
    snapshot.warnings.push_back(std::move(warning));
  for (std::size_t i = warnings_before; i < snapshot.warnings.size(); ++i)
    snapshot.warnings[i].file = source.name;
  snapshot.inputs.push_back(describe_input(source.name, *found, heading, import, result));
  snapshot.inputs.back().claim = claim;
  if (InputFile& input = snapshot.inputs.back(); source.extract) {
    input.format = extract_format;
    input.exported = options.zone.to_utc(source.extract->time);
    input.exported_exactly = true;
  }
  date_waiting_runs(std::span(snapshot.runs).subspan(runs_before), snapshot.inputs.back(), options.now);
  if (notes.has_cut_key) {
    const HeaderTable* const header = header_of(import.id);
    for (const std::string_view key :
         header != nullptr ? header->key : std::vector<std::string_view>{"DOCNUM", "MSG_ID"})
      snapshot.inputs.back().fields.erase(key);
  }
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

bool is_chosen_by_name(const TableChoice& choice, const std::string& name) {
  return !choice.file.empty() &&
         (matches_pattern(choice.file, name) || matches_pattern("*/" + choice.file, name));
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

std::optional<Recognition> identify(const TableSource& source, const Heading& heading,
                                    const ImportOptions& options) {
  if (source.extract) {
    const Result<const TableSpec*> spec = find_spec(source.table, options.columns);
    return spec ? std::optional(match_columns(**spec, heading.labels, {})) : std::nullopt;
  }
  const auto as = [&](const TableChoice& choice) {
    return match_columns(*choice.spec, heading.labels, options.columns);
  };
  for (const TableChoice& choice : options.tables) {
    if (is_chosen_by_name(choice, source.name)) return as(choice);
  }
  std::vector<std::string> hints = heading.titles;
  hints.push_back(source.name.substr(source.name.rfind('/') + 1));
  std::optional<Recognition> found = recognise(heading.labels, options.columns, hints);
  for (const TableChoice& choice : options.tables) {
    if (choice.file.empty() && (source.named_directly || (!found && !as(choice).obstacle(heading.labels))))
      return as(choice);
  }
  return found;
}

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
  std::vector<TableSource> sources = find_tables(files);
  Snapshot notes;
  choose_extracted_tables(files, options, sources, notes);
  check_choices(sources, options);
  const auto import_all = [&] {
    Snapshot snapshot;
    snapshot.skipped_files = notes.skipped_files;
    snapshot.warnings = notes.warnings;
    import_tables(sources, options, snapshot);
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
