#include "commands/run/inspect.hpp"

#include "commands/own_output.hpp"
#include "commands/run/settings_of.hpp"
#include "commands/run/sources.hpp"
#include "commands/run/with_history.hpp"
#include "config/config_review.hpp"
#include "history/store.hpp"
#include "options/options.hpp"
#include "sap/column_faults.hpp"
#include "sap/extracts.hpp"
#include "sap/identify.hpp"
#include "sap/import/systems.hpp"
#include "util/cancel.hpp"
#include "util/os_clock.hpp"

namespace basiscope {
namespace {

class Inspector {
 public:
  explicit Inspector(ImportOptions import) : import_(std::move(import)) {}

  void add_file(const Source& file) try {
    if (is_stray_history(file))
      return files.rows.push_back(
          {file.name,
           say("skipped"),
           say("History"),
           {},
           {},
           say("It is a history that came with a folder. To read it, add that file by itself.")});
    if (is_history(file)) {
      std::vector<std::string> names;
      for (const StoredSystem& system : HistoryStore(file).systems()) names.push_back(system.name);
      return files.rows.push_back({file.name, say("ok"), say("History"), join(names, ", "), "SQLite", {}});
    }
    const SortedInputs sorted = sort_out_sources({file}, import_, Scope::Statements::listed);
    for (const InputSummary& source : sorted.sources)
      files.rows.push_back({source.file, say("ok"), source.table, say("ABAP or SQL"), {}, {}});
    for (const Diagnostic& fault : sorted.skipped) add_fault(fault.file, say("skipped"), fault);
    for (const TableSource& source : find_exports(sorted.exports, import_)) {
      if (source.table != runs_present_table) add_table(source);
    }
  } catch (const Failure& failure) {
    add_fault(file.name, say("unusable"), failure.diagnostic());
  }

  Table files{"files",
              say("Files"),
              say("What each file is"),
              {{"file", say("File")},
               {"state", say("State")},
               {"table", say("Read as")},
               {"title", say("Holds")},
               {"format", say("Format")},
               {"problem", say("Problem")},
               {"coverage", say("Coverage")},
               {"coverage_reason", say("Why")}}};
  Table columns{"columns",
                say("Files"),
                say("What each column is"),
                {{"file", say("File")},
                 {"position", say("Column"), Unit::id},
                 {"heading", say("Heading")},
                 {"field", say("Read as")}},
                either(say("--table names a file's table, and --column or the config a column's field."),
                       say("“Map columns” changes this."))};

 private:
  void add_fault(const std::string& file, Phrase state, Diagnostic fault) {
    if (fault.file == file) fault.file.clear();
    files.rows.push_back({file, state, {}, {}, {}, message_of(fault)});
  }

  void add_table(const TableSource& source) try {
    stop_if_cancelled();
    const Heading heading = source.open(with_known_labels(import_))->heading();
    const std::optional<Recognition> found = identify(source, heading, import_);
    std::vector<std::string_view> fields(heading.labels.size());
    if (found) {
      const std::optional<Diagnostic> fault = obstacle(*found, heading.labels);
      files.rows.push_back({source.name, fault ? say("unusable") : say("ok"), found->spec->name,
                            found->spec->title, heading.format, fault ? message_of(*fault) : Message()});
      for (const auto& [field, places] : found->columns) {
        for (const std::size_t place : places) fields[place] = field;
      }
    } else {
      files.rows.push_back({source.name,
                            say("unknown"),
                            {},
                            {},
                            heading.format,
                            say("Its columns are not those of a known table.")});
    }
    std::int64_t position = 0;
    for (std::size_t i = 0; i < fields.size(); ++i) {
      if (!heading.labels[i].empty())
        columns.rows.push_back({source.name, Value::id(++position), heading.labels[i], fields[i]});
    }
  } catch (const NotATable& other) {
    add_fault(source.name, say("skipped"), other.diagnostic());
  } catch (const Failure& failure) {
    add_fault(source.name, say("unusable"), failure.diagnostic());
  }

  ImportOptions import_;
};

/// Only the rows show the coverage and the system. Whoever analyses files that cannot be read together learns
/// why.
void add_coverage(Request request, Table& files, Report& report) {
  for (Row& row : files.rows) row.resize(files.columns.size());
  try {
    std::erase_if(request.files, is_history);
    const ImportOptions import = settings_for_inputs(request).import;
    const std::shared_ptr<const Snapshot> data =
        request.load(sort_out_sources(request.files, import, Scope::Statements::ignored).exports, import);
    report.system = import.system.empty() ? system_name(*data) : import.system;
    report.zone = import.zone.name();
    std::map<std::string, Row*> by_name;
    for (Row& row : files.rows) by_name[row.front().exact()] = &row;
    for (const InputFile& input : data->inputs) {
      if (!by_name.contains(input.name) || !data->coverages.contains(table_behind(input.table))) continue;
      Row& row = *by_name[input.name];
      row[row.size() - 2] = translatable(input.coverage.id());
      row.back() = input.coverage.reason();
    }
  } catch (const Failure&) {
    return;
  }
}

}  // namespace

Outcome run_inspect(const Request& request) {
  Inspector inspector(settings_of(request).import);
  for (const Source& file : request.files) inspector.add_file(file);
  const std::vector<Row>& rows = inspector.files.rows;
  const auto known =
      std::count_if(rows.begin(), rows.end(), [](const Row& row) { return row[1].exact() == "ok"; });
  Report report{.title = say("Input files"),
                .version = std::string(program_version),
                .verdict = say("{known} of {files:# file|# files} can be read, as far as the headings show.",
                               known, rows.size()),
                .main_tables = {"files"},
                .layout = Layout::figures};
  add_coverage(request, inspector.files, report);
  if (const Source* config = request.attachment(options::config)) {
    report.add(review_config(*config, LocalTime(os::clock_time({}).seconds()).day()));
    if (report.table("config_notes") != nullptr) report.main_tables.emplace_back("config_notes");
  }
  report.add(std::move(inspector.files));
  report.add(std::move(inspector.columns));
  return {std::move(report)};
}

}  // namespace basiscope
