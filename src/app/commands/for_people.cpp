#include "commands/for_people.hpp"

#include <fmt/core.h>

#include "commands/command.hpp"
#include "report/outliers.hpp"
#include "rulebook/rulebook.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

// clang-format off
/// The first that fits counts. The names in quotation marks are those of the web app's fields.
constexpr std::pair<std::string_view, std::string_view> phrases[]{
    {"--table names a file's table, and --column or the config a column's field.", "“Map columns” changes this."},
    {"--table and [columns] in the config", "“Map columns”"},
    {"--table", "“Map columns”"},
    {"--date-order (mdy or dmy)", "the setting “Date order”"},
    {"--date-order (dmy or mdy)", "the setting “Date order”"},
    {"--decimal-mark (point or comma)", "the setting “Decimal mark”"},
    {"--now", "the setting “As-of time”"},
    {"--tz", "the setting “Time zone”"},
    {"--encoding", "the setting “Code page”"},
    {"--system PRD", "PRD"},
    {"--keep", "the retention"},
    {"--add-processes", "“More processes”"},
    {"or use --buffered", "or enter it under “A setting to assume”"},
    {", and pass the file with --config", ""},
    {" (--show server_config)", ""},
    {", or start basiscope serve with a larger --upload-limit", ", or start basiscope with a larger limit for uploads"},
    {" --template prints an example.", ""},
    {"`basiscope tables`", "the list “What to export”"},
    {"`basiscope buffer sql`", "the statement check"},
    {"`basiscope plan`", "the retention plan"},
    {"`basiscope config`", "the config's template"},
    {"`basiscope inspect`", "the list of files"},
    {"`basiscope history add` starts one.", "The manual's page on the history says how to start one."},
    {"`basiscope collect --print-sql`", "the manual's page on collecting"},
    {"`basiscope extractor`", "basiscope's ABAP extractor"},
    {"`basiscope calc NAME --help` lists the inputs of one", ""},
    {" under [buffering.tables] in the config, as TABLE = { stale_reads_ok = true } or false", " into the config, under “Answers on buffering”"},
    {" (stale_reads_ok in the config)", ""},
    {" (business_critical in the config)", ""},
    {" (app_cpu_percent and db_cpu_percent in the config)", ""},
    {", as owners = [\"USER\"]", ""},
    {"[buffering.tables]", "“Answers on buffering”"},
    {"[buffering]", "“Buffering”"},
    {"[[server]] or [work_processes]", "the config"},
    {"[[server]]", "“Instances”"},
    {"no [[job]]", "no job"},
    {"[statuses]", "“Status words”"},
    {"period_hours", "“Hours that ST10 covers”"},
    {"servers = 1", "“Application servers” to 1"},
    {"archive_days", "“Days in an archive”"},
    {"minimum_days", "“Minimum days”"},
    {"may_start", "“May start”"}};
// clang-format on

/// "--header-line" at the start of `text`, if there is such an option.
std::string_view flag_at(std::string_view text) {
  if (!text.starts_with("--")) return {};
  const std::string_view flag = text.substr(0, text.find_first_not_of("-abcdefghijklmnopqrstuvwxyz"));
  for (const Command& command : commands()) {
    for (const Option& option : command.options) {
      if (option.name == flag.substr(2)) return flag;
    }
  }
  return {};
}

void reword(std::string& text) {
  std::string plain;
  for (std::string_view rest = text; !rest.empty();) {
    const auto* const phrase = std::find_if(std::begin(phrases), std::end(phrases),
                                            [&](const auto& each) { return rest.starts_with(each.first); });
    const std::string_view old = phrase != std::end(phrases) ? phrase->first : flag_at(rest);
    std::string label(phrase != std::end(phrases) ? phrase->second : rest.substr(0, 1));
    if (phrase == std::end(phrases) && !old.empty()) {
      label = fmt::format("“{}{}”", to_upper(old[2]), old.substr(3));
      std::replace(label.begin(), label.end(), '-', ' ');
    }
    if (!old.empty() && !label.empty() && (plain.empty() || plain.ends_with(". ")))
      label.front() = to_upper(label.front());
    plain += label;
    rest.remove_prefix(std::max<std::size_t>(1, old.size()));
  }
  text = std::move(plain);
}

template <class Change>
void change_cells(Table& table, std::string_view key, Change change) {
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    if (table.columns[column].key != key) continue;
    for (Row& row : table.rows) {
      if (auto* text = std::get_if<std::string>(&row[column].data)) change(*text);
    }
  }
}

void label_cells(Table& table) {
  change_cells(table, "status", [](std::string& status) {
    if (status == "aborted") status = "cancelled";
  });
  change_cells(table, "rule", [](std::string& rule) { rule = std::string(rule_term(rule)); });
}

void reword(Table& table) {
  reword(table.note);
  for (const char* key : {"settle", "problem", "next", "how"})
    change_cells(table, key, [](std::string& text) { reword(text); });
}

}  // namespace

void label_cells(Report& report) {
  for (Table& table : report.tables) label_cells(table);
  for (Chart& chart : report.charts) label_cells(chart);
}

Diagnostic for_people(Diagnostic diagnostic) {
  if (!flag_at(diagnostic.file).empty()) reword(diagnostic.file);
  reword(diagnostic.cause);
  // These name what must be typed.
  if (!diagnostic.remedy.starts_with("Choose from ") && !diagnostic.remedy.starts_with("Did you mean "))
    reword(diagnostic.remedy);
  return diagnostic;
}

Report for_people(Report report) {
  if (!report.has_appendix) {
    std::erase_if(report.tables, [&](const Table& table) { return !report.is_key(table); });
    std::erase_if(report.charts, [&](const Chart& chart) {
      return !report.is_key(chart) &&
             std::none_of(report.findings.begin(), report.findings.end(),
                          [&](const Finding& each) { return each.chart == chart.id; });
    });
    std::erase_if(report.metrics, [](const Metric& metric) { return metric.rank != Metric::Rank::headline; });
    for (Metric& metric : report.metrics) metric.section.clear();
  }
  label_cells(report);
  reword(report.verdict);
  for (std::vector<Diagnostic>* list : {&report.warnings, &report.skipped_files}) {
    for (Diagnostic& each : *list) each = for_people(std::move(each));
  }
  for (std::vector<Finding>* list : {&report.findings, &report.accepted}) {
    for (Finding& finding : *list) {
      reword(finding.action);
      for (NamedValue& fact : finding.evidence) {
        if (fact.key == "family") fact.label.clear();
      }
      for (std::string& step : finding.steps) reword(step);
    }
  }
  for (Gap& gap : report.gaps) reword(gap.how);
  for (std::string& assumption : report.assumptions) reword(assumption);
  for (Table& table : report.tables) reword(table);
  for (Chart& chart : report.charts) {
    reword(chart);
    cut_off_outliers(chart);
  }
  return report;
}

}  // namespace basiscope
