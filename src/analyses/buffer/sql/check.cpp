#include "buffer/sql/check.hpp"

#include <fmt/core.h>

#include "analysis/breakdown.hpp"
#include "read/table.hpp"
#include "rules/buffer.hpp"
#include "util/utf8.hpp"

namespace basiscope {
namespace {

using VerdictKind = SqlVerdict::Kind;

constexpr Phrase statements_section = say("Statements");
constexpr std::size_t longest_statement = 300;

struct Judged {
  const FoundStatement* statement;
  /// Never null, but empty for a table that is not known.
  const TableFacts* table;
  std::string table_name;
  SqlVerdict verdict;
};

/// Once for each of its tables that is buffered, and for the main one if none is.
void add_verdicts(const FoundStatement& statement, const Dictionary& tables, Release release,
                  std::vector<Judged>& all) {
  static const TableFacts unknown;
  const SqlAccess& access = statement.access;
  const std::size_t before = all.size();
  std::optional<Judged> main;
  for (const std::string& name : access.tables) {
    const auto found = tables.find(name);
    const TableFacts& table = found == tables.end() ? unknown : found->second;
    if (access.may_be_internal && found == tables.end()) return;
    const Judged judged{&statement, &table, name, judge(access, table, release)};
    if (table.buffering && *table.buffering) all.push_back(judged);
    if (!main) main = judged;
  }
  if (all.size() == before)
    all.push_back(main ? *main : Judged{&statement, &unknown, "", judge(access, unknown, release)});
}

void add_finding(const Judged& each, Report& report) {
  const std::array<std::pair<VerdictKind, Rule>, 4> faults{
      {{VerdictKind::bypasses, rules::buffer_bypassed},
       {VerdictKind::scans, rules::buffer_scan},
       {VerdictKind::invalidates_table, rules::buffer_invalidated},
       {VerdictKind::unnoticed, rules::buffer_unnoticed}}};
  const FoundStatement& statement = *each.statement;
  const std::int64_t executions = statement.cached != nullptr ? statement.cached->executions : -1;
  for (const auto& [kind, rule] : faults) {
    if (each.verdict.kind != kind || !each.table->buffering) continue;
    const bool is_note = each.verdict.intended || kind == VerdictKind::scans;
    report.findings.push_back(
        {rule,
         kind == VerdictKind::unnoticed ? Severity::critical
         : is_note                      ? Severity::info
                                        : Severity::warning,
         each.table_name,
         fmt::format("{}: {}", statement.place(), each.verdict.reason),
         {{"location", say("Where"), statement.place()},
          {"buffering", say("Buffering"), each.table->buffering->label()},
          {"executions", say("Executions"), when(executions >= 0, executions)},
          {"statement", say("Statement"), shorten(statement.access.text, longest_statement)}},
         each.verdict.remedy,
         static_cast<double>(executions >= 0 ? executions : -statement.access.line)});
  }
}

void warn_of_damage(const FoundStatement& statement, Report& report) {
  const SqlAccess& access = statement.access;
  if (access.is_damaged) {
    report.warnings.push_back(
        {.file = statement.file,
         .line = access.line,
         .cause = say("the brackets of this statement do not match, so it is not judged"),
         .remedy = say("Check that its text is whole.")});
  } else if (access.lacks_period) {
    report.warnings.push_back({.file = statement.file,
                               .line = access.line,
                               .cause = say("this statement has no period, and is judged as it stands"),
                               .remedy = say("Check that its text is whole.")});
  }
}

void add_counts(const std::vector<Judged>& all, std::int64_t statements, bool asked_for, Report& report) {
  const auto add = [&](const char* key, const char* label, std::int64_t count, bool headline = true) {
    report.metrics.push_back({{std::string("sql.") + key, label, count},
                              statements_section,
                              headline && asked_for ? Metric::Rank::headline : Metric::Rank::detail});
  };
  const auto count = [&](VerdictKind kind) {
    std::set<const FoundStatement*> found;
    for (const Judged& each : all) {
      if (each.verdict.kind == kind) found.insert(each.statement);
    }
    return std::ssize(found);
  };
  for (const VerdictKind kind :
       {VerdictKind::uses, VerdictKind::scans, VerdictKind::not_buffered, VerdictKind::invalidates_part})
    report.is_checked = report.is_checked || count(kind) > 0;
  add("statements", "Statements", statements);
  add("uses", "Use the buffer", count(VerdictKind::uses));
  add("bypasses", "Bypass it", count(VerdictKind::bypasses));
  add("scans", "Scan it", count(VerdictKind::scans));
  add("invalidates_table", "Invalidate a whole table", count(VerdictKind::invalidates_table));
  add("unknown", "Cannot be judged", count(VerdictKind::unknown));
  add("unnoticed", "Write without invalidating", count(VerdictKind::unnoticed), false);
  add("invalidates_part", "Invalidate rows or areas", count(VerdictKind::invalidates_part), false);
  add("loads", "Look like the buffer's own loads", count(VerdictKind::loads), false);
  add("not_buffered", "On tables that are not buffered", count(VerdictKind::not_buffered), false);
}

void add_gaps(const std::vector<Judged>& all, Report& report) {
  std::set<std::string> without_setting;
  std::set<std::string> without_keys;
  for (const Judged& each : all) {
    if (!each.table_name.empty() && !each.table->buffering) without_setting.insert(each.table_name);
    if (each.table->buffering && *each.table->buffering && each.table->keys.empty())
      without_keys.insert(each.table_name);
  }
  const auto some = [](const std::set<std::string>& names) {
    return join_some({names.begin(), names.end()}, 5);
  };
  if (!without_setting.empty())
    report.gaps.push_back(
        gap(fmt::format("Which of {} are buffered?", some(without_setting)), TableId::technical_settings));
  if (!without_keys.empty())
    report.gaps.push_back(
        gap(fmt::format("What are the keys of {}?", some(without_keys)), TableId::table_fields));
}

}  // namespace

std::vector<FoundStatement> statements_in(const std::string& file, std::string_view source) try {
  const std::string text = with_plain_spaces(source);
  const bool traced = !lower(file).ends_with(".abap") && is_database_sql(text);
  std::vector<FoundStatement> found;
  for (SqlAccess& access :
       accesses_in(traced ? database_statements(text, SqlOrigin::traced) : abap_statements(text)))
    found.push_back({file, std::move(access)});
  return found;
} catch (const Failure& failure) {
  rethrow_in(file, failure);
}

std::vector<FoundStatement> cached_statements(const Snapshot& data) {
  std::vector<FoundStatement> found;
  for (const CachedStatement& cached : data.buffers.statements) {
    std::string text = with_plain_spaces(data.text(cached.text));
    std::replace_if(text.begin(), text.end(), is_blank, ' ');
    for (SqlAccess& access : accesses_in(database_statements(text, SqlOrigin::traced, cached.line))) {
      if (text.ends_with("...") || text.ends_with("…")) access.doubt = "Its text is cut short.";
      found.push_back({data.inputs[cached.input].name, std::move(access), &cached});
    }
  }
  std::stable_sort(found.begin(), found.end(), [](const FoundStatement& a, const FoundStatement& b) {
    return a.cached->executions > b.cached->executions;
  });
  return found;
}

void check_statements(const Context& context, const BufferSettings& settings,
                      std::vector<FoundStatement> statements, bool asked_for, Report& report) {
  for (FoundStatement& cached : cached_statements(context.data)) statements.push_back(std::move(cached));
  std::erase_if(statements,
                [&](const FoundStatement& each) { return !matches_any(settings.sources, each.file); });
  const Dictionary tables = dictionary_of(context.data, settings);
  const Release release = settings.release.value_or(Release());
  std::vector<Judged> all;
  std::int64_t judged = 0;
  for (const FoundStatement& statement : statements) {
    const auto is_shown = [&](const std::string& table) { return matches_any(settings.shown, table); };
    if (!settings.shown.empty() &&
        std::none_of(statement.access.tables.begin(), statement.access.tables.end(), is_shown))
      continue;
    const std::size_t before = all.size();
    add_verdicts(statement, tables, release, all);
    if (all.size() == before) continue;
    ++judged;
    warn_of_damage(statement, report);
  }

  add_counts(all, judged, asked_for, report);
  if (asked_for) add_gaps(all, report);
  Table table{"statements",
              statements_section,
              say("Each statement's verdict"),
              {{"location", say("Where")},
               {"table", say("Table")},
               {"verdict", say("Verdict")},
               {"reason", say("Why")},
               {"buffering", say("Buffering")},
               {"executions", say("Executions"), Unit::count},
               {"statement", say("Statement")},
               {"file", say("File"), Unit::text, true},
               {"line", say("Line"), Unit::id, true}},
              say("Literals are shown as ?.")};
  std::stable_sort(all.begin(), all.end(),
                   [](const Judged& a, const Judged& b) { return a.verdict.kind < b.verdict.kind; });
  for (const Judged& each : all) {
    if (asked_for || each.statement->cached == nullptr) add_finding(each, report);
    const FoundStatement& statement = *each.statement;
    const std::int64_t executions = statement.cached != nullptr ? statement.cached->executions : -1;
    if (table.rows.size() == context.row_limit) {
      ++table.left_out;
      continue;
    }
    table.rows.push_back({statement.place(), each.table_name, id_of(each.verdict.kind), each.verdict.reason,
                          each.table->buffering ? each.table->buffering->label() : "not known",
                          when(executions >= 0, executions),
                          shorten(statement.access.text, longest_statement), statement.file,
                          Value::id(statement.access.line)});
  }
  report.add(std::move(table));
  report.assumptions.push_back(fmt::format(
      "Statements are judged by the rules of release {}.{}", release.text(),
      settings.release ? "" : " release under [buffering] in the config, or --release, sets another."));
  if (std::any_of(statements.begin(), statements.end(),
                  [](const FoundStatement& each) { return each.access.origin == SqlOrigin::traced; }))
    report.assumptions.emplace_back(
        "A statement from ST04 or a trace has reached the database. One that could use the buffer got there "
        "while its unit was not valid, or has an addition such as BYPASSING BUFFER that the database does "
        "not see.");
}

}  // namespace basiscope
