#include "cli/collect.hpp"

#include <fmt/core.h>

#include "collect/queries.hpp"
#include "commands/run/history_add.hpp"
#include "commands/run/scope.hpp"
#include "commands/run/settings_of.hpp"
#include "config/parse.hpp"
#include "history/runs.hpp"
#include "odbc/odbc.hpp"
#include "options/options.hpp"
#include "process/os_process.hpp"
#include "sap/extracts.hpp"
#include "sap/family_finder.hpp"
#include "sap/load.hpp"
#include "sap/recognise.hpp"
#include "util/csv.hpp"
#include "util/number.hpp"
#include "util/os_clock.hpp"
#include "util/whole_file.hpp"

namespace basiscope {
namespace {

CollectScope scope_of(const Arguments& arguments) {
  CollectScope scope{Arguments::accept(options::dialect, find_dialect(arguments.text(options::dialect))),
                     arguments.text(options::schema), arguments.text(options::java_schema),
                     arguments.text(options::one_client)};
  if (scope.schema.empty() && scope.java_schema.empty()) scope.schema = scope.dialect->usual_schema;
  if (scope.schema.empty() && scope.java_schema.empty())
    throw UsageError({.cause = say("this database has no usual schema"),
                      .remedy = say("Give --schema, as SAP GUI shows it under System, Status.")});
  if (!scope.client.empty() && (!all_digits(scope.client) || scope.client.size() > 3))
    throw UsageError({.file = "--client",
                      .value = scope.client,
                      .cause = say("this is not a client"),
                      .remedy = say("Give three digits.")});
  if (!scope.client.empty()) scope.client = fmt::format("{:0>3}", scope.client);
  for (const std::string& list : arguments.all(options::skip)) {
    for (const std::string_view table : split(list, ',')) scope.skipped.emplace_back(trim(table));
  }
  return scope;
}

OdbcLogin login_of(const Arguments& arguments, const Dialect* dialect) {
  OdbcLogin login{.dialect = dialect,
                  .source = arguments.text(options::dsn),
                  .user = arguments.text(options::db_user),
                  .timeout = std::max<Seconds>(
                      1, arguments.parsed(options::timeout, parse_duration).value_or(10 * one_minute))};
  std::string source = lower(login.source);
  std::erase(source, ' ');
  if (source.empty())
    throw UsageError(
        {.cause = say("--dsn is needed"), .remedy = say("Name an ODBC data source, or use --print-sql.")});
  if (contains(source, "pwd=") || contains(source, "password="))
    throw UsageError({.file = "--dsn",
                      .cause = say("it holds a password, which other users can see among the processes"),
                      .remedy = say("Put that into BASISCOPE_DB_PASSWORD, or type it when asked.")});
  if (const std::optional<std::string> password = os::environment("BASISCOPE_DB_PASSWORD")) {
    login.password = *password;
  } else if (!login.user.empty()) {
    const std::optional<std::string> typed = os::ask_for_secret("Password: ");
    if (!typed)
      throw UsageError({.cause = say("there is no password, and no terminal to ask on"),
                        .remedy = say("Set BASISCOPE_DB_PASSWORD.")});
    login.password = *typed;
  }
  return login;
}

/// A namespace's slashes cannot be in the name of a file.
std::string file_name_of(const CollectStatement& statement) {
  std::string name = statement.table;
  std::replace(name.begin(), name.end(), '/', '_');
  return name;
}

std::string script_of(const CollectScope& scope) {
  std::string text =
      "-- Run each statement by itself, and save its whole result with its headings, under the name above "
      "it.\n"
      "-- Raise the editor's limit on rows first. Then give the folder to `basiscope report` or `history "
      "add`.\n";
  for (const CollectStatement& statement : collect_statements(scope))
    text +=
        fmt::format("\n-- {}.csv{}\n{}{}\n", file_name_of(statement),
                    statement.family != nullptr
                        ? fmt::format(" (only if `basiscope database SIZES.csv` shows that \"{}\" is large)",
                                      statement.family->label.text())
                    : statement.is_optional ? " (leave it out if there is no such table)"
                                            : "",
                    statement.with_literals(), scope.dialect->terminator);
  return text;
}

/// Returns the number of rows.
std::int64_t save_result(OdbcConnection& database, const CollectStatement& statement,
                         const std::string& path) {
  WholeFile file(path);
  std::int64_t rows = -1;
  std::string line;
  database.select(statement, [&](const std::vector<std::string>& cells) {
    line.clear();
    for (const std::string& cell : cells) append_csv_cell(line, cell);
    line.back() = '\n';
    file.write(line);
    ++rows;
  });
  file.commit();
  return rows;
}

std::map<Area, Bytes> sizes_by_family(const Source& list, const RetentionSettings& plan) {
  const Snapshot data = load_snapshot({list}, {});
  const FamilyFinder families(plan.own_families);
  std::map<Area, Bytes> sizes;
  for (const TableSize& each : data.table_sizes) {
    if (const auto member = families.find(data.names[each.table])) sizes[member->area] += each.size;
  }
  return sizes;
}

std::vector<RunsPresent> runs_present_in(OdbcConnection& database, const CollectScope& scope) {
  std::vector<RunsPresent> present;
  database.select(runs_present_statement(scope), [&](const std::vector<std::string>& cells) {
    if (const auto runs = read_integer(cells[2], DecimalMark::point))
      present.push_back({cells[0], find_job_status(cells[1]).value_or(JobStatus::unknown), *runs});
  });
  return present;
}

HistoryStore history_of(const HistoryAddition& addition) {
  return {addition.path, addition.path, HistoryStore::Access::read};
}

/// At least so many ended runs are neither in the history nor among those that `runs` selects.
std::int64_t runs_left_out(OdbcConnection& database, const CollectStatement& runs,
                           const HistoryAddition& addition) {
  std::int64_t missing = addition.stored ? -ended_runs_present(history_of(addition), *addition.stored) : 0;
  for (const RunsPresent& each : addition.runs_present) missing += each.runs;
  if (missing <= 0) return 0;
  database.select(runs, [&](const std::vector<std::string>& /*cells*/) { --missing; });
  // The headings came as a row too.
  return missing + 1;
}

}  // namespace

Outcome run_collect(const Request& request) {
  // Longer than the hour that comes twice, and than a job's last update may take to be committed.
  constexpr Seconds overlap = 90 * one_minute;
  const Arguments& arguments = request.arguments;
  CollectScope scope = scope_of(arguments);
  scope.families = settings_of(request).plan.families();
  const Bytes large =
      arguments.parsed(options::count_from, parse_size).value_or(Bytes{std::int64_t{1} << 30U});
  const auto since_in = [&](const Zone& zone, UtcTime now) {
    const auto since = arguments.parsed(options::jobs_since, [&](std::string_view text) {
      return parse_moment_or_age(text, zone, DateOrder::unknown);
    });
    return since ? since->first(now) : UtcTime();
  };
  if (arguments.has(options::print_sql)) {
    const Zone zone = settings_of(request).import.zone;
    scope.jobs_since = zone.to_local(since_in(zone, os::clock_time(zone)));
    return {script_of(scope)};
  }
  HistoryAddition addition(request);
  const Zone& zone = addition.settings.import.zone;
  if (!addition.as_of) addition.as_of = os::clock_time(zone);
  addition.jobs_since = since_in(zone, addition.as_of);
  const UtcTime known_until =
      addition.stored ? latest_job_end(history_of(addition), *addition.stored) : UtcTime();
  if (!addition.jobs_since && known_until) addition.jobs_since = known_until - overlap;
  scope.jobs_since = zone.to_local(addition.jobs_since);
  std::vector<CollectStatement> statements = collect_statements(scope);
  addition.coverage_of = [&](TableId table) {
    Coverage coverage{.proof = Coverage::Proof::source};
    const auto is_of_one_client = [&](const TableQuery& query) {
      return query.table == spec_of(table).name && !query.client.empty() && !scope.client.empty();
    };
    const std::vector<TableQuery> queries = abap_queries(scope.families);
    if (std::any_of(queries.begin(), queries.end(), is_of_one_client))
      coverage.limits[Coverage::Limit::client] = scope.client;
    return coverage;
  };

  OdbcConnection database(login_of(arguments, scope.dialect));
  const os::TemporaryFolder folder;
  Request exports = request;
  std::vector<Message> notes;
  std::vector<Diagnostic> warnings;
  bool has_runs = true;
  const auto note_failure = [&](const std::string& table, const StatementFailure& failure) {
    warnings.push_back(failure.diagnostic());
    if (const auto spec = find_spec(table, addition.settings.import.columns);
        spec && shows_failures((*spec)->id))
      addition.left_out.insert((*spec)->id);
    has_runs = has_runs && table != "TBTCO";
  };
  if (addition.jobs_since && !statements.empty() && statements.front().table == "TBTCO") {
    try {
      addition.runs_present = runs_present_in(database, scope);
      const std::int64_t missing = runs_left_out(database, statements.front(), addition);
      if (missing > 0 && !arguments.has(options::jobs_since)) {
        addition.jobs_since = {};
        scope.jobs_since = {};
        statements = collect_statements(scope);
      }
    } catch (const StatementFailure& failure) {
      note_failure("TBTCO", failure);
    }
  }
  std::map<Area, Bytes> sizes;
  for (const CollectStatement& statement : statements) {
    if (statement.family != nullptr && sizes[statement.family->area] < large) continue;
    if (!has_runs && statement.table.starts_with("TBTC")) continue;
    const std::string path = folder.path() + '/' + file_name_of(statement);
    try {
      // An empty result of a table that the system uses is a state too.
      if (save_result(database, statement, path) == 0 && statement.family == nullptr &&
          (statement.is_optional || contains(statement.table, "SIZES")))
        continue;
    } catch (const NoSuchTable& failure) {
      if (statement.is_optional) {
        notes.push_back(
            say("{table} is not a table that this user's SQL can read, so it is left out.", statement.table));
      } else {
        note_failure(statement.table, failure);
      }
      continue;
    } catch (const StatementFailure& failure) {
      note_failure(statement.table, failure);
      continue;
    }
    exports.files.push_back(find_files({path}).front());
    exports.files.back().name = file_name_of(statement);
    if (statement.table == "SIZES") sizes = sizes_by_family(exports.files.back(), addition.settings.plan);
  }

  if (exports.files.empty() && !warnings.empty()) throw Failure(std::move(warnings.front()));
  if (!has_runs) addition.runs_present.clear();
  Outcome outcome = addition.add(exports);
  auto& report = std::get<Report>(outcome.result);
  report.assumptions = std::move(notes);
  report.warnings.insert(report.warnings.end(), warnings.begin(), warnings.end());
  outcome.warnings = [all = warnings_of(report)] { return all; };
  return outcome;
}

}  // namespace basiscope
