#include "buffer/sql/check.hpp"

#include "analysis/breakdown.hpp"
#include "buffer/sql/listing.hpp"
#include "checks/buffer.hpp"
#include "options/named.hpp"
#include "options/options.hpp"
#include "read/table.hpp"
#include "util/utf8.hpp"

namespace basiscope {
namespace {

using VerdictKind = SqlVerdict::Kind;

constexpr Phrase statements_section = say("Statements");
constexpr std::size_t longest_statement = 300;

/// Once for each of its tables that is buffered, and for the main one if none is.
void add_verdicts(const FoundStatement& statement, const Dictionary& tables, Release release,
                  std::vector<JudgedStatement>& all) {
  static const TableFacts unknown;
  const SqlAccess& access = statement.access;
  const std::size_t before = all.size();
  std::optional<JudgedStatement> main;
  for (const std::string& name : access.tables) {
    const auto found = tables.find(name);
    const TableFacts& table = found == tables.end() ? unknown : found->second;
    if (access.may_be_internal && found == tables.end()) return;
    const JudgedStatement judged{&statement, &table, name, judge(access, table, release)};
    if (table.buffering && *table.buffering) all.push_back(judged);
    if (!main) main = judged;
  }
  if (all.size() == before)
    all.push_back(main ? *main : JudgedStatement{&statement, &unknown, "", judge(access, unknown, release)});
}

void warn_of_damage(const FoundStatement& statement, Report& report) {
  const SqlAccess& access = statement.access;
  if (!access.is_damaged && !access.lacks_period) return;
  report.warnings.push_back(
      {.file = statement.file,
       .line = access.line,
       .cause = access.is_damaged ? say("the brackets of this statement do not match, so it is not judged")
                                  : say("this statement has no period, and is judged as it stands"),
       .remedy = say("Check that its text is whole.")});
}

void add_counts(const std::vector<JudgedStatement>& all, std::int64_t statements, bool asked_for,
                Report& report) {
  const auto add = [&](const char* key, Phrase label, std::int64_t count, bool headline = true) {
    report.metrics.push_back({{std::string("sql.") + key, label, count},
                              statements_section,
                              headline && asked_for ? Metric::Rank::headline : Metric::Rank::detail});
  };
  const auto count = [&](VerdictKind kind) {
    std::set<const FoundStatement*> found;
    for (const JudgedStatement& each : all) {
      if (each.verdict.kind == kind) found.insert(each.statement);
    }
    return std::ssize(found);
  };
  for (const VerdictKind kind :
       {VerdictKind::uses, VerdictKind::scans, VerdictKind::not_buffered, VerdictKind::invalidates_part})
    report.scrutiny.note_check(count(kind) > 0);
  add("statements", say("Statements"), statements);
  add("uses", say("Use the buffer"), count(VerdictKind::uses));
  add("bypasses", say("Bypass it"), count(VerdictKind::bypasses));
  add("scans", say("Scan it"), count(VerdictKind::scans));
  add("invalidates_table", say("Invalidate a whole table"), count(VerdictKind::invalidates_table));
  add("unknown", say("Cannot be judged"), count(VerdictKind::unknown));
  add("unnoticed", say("Write without invalidating"), count(VerdictKind::unnoticed), false);
  add("invalidates_part", say("Invalidate rows or areas"), count(VerdictKind::invalidates_part), false);
  add("loads", say("Look like the buffer's own loads"), count(VerdictKind::loads), false);
  add("not_buffered", say("On tables that are not buffered"), count(VerdictKind::not_buffered), false);
}

void add_gaps(const std::vector<JudgedStatement>& all, Report& report) {
  std::set<std::string> without_setting;
  std::set<std::string> without_keys;
  for (const JudgedStatement& each : all) {
    if (!each.table_name.empty() && !each.table->buffering) without_setting.insert(each.table_name);
    if (each.table->buffering && *each.table->buffering && each.table->keys.empty())
      without_keys.insert(each.table_name);
  }
  if (!without_setting.empty())
    report.gaps.push_back(
        gap(say("Which of {tables} are buffered?", listed(without_setting, 5)), TableId::technical_settings));
  if (!without_keys.empty())
    report.gaps.push_back(
        gap(say("What are the keys of {tables}?", listed(without_keys, 5)), TableId::table_fields));
}

}  // namespace

Finding JudgedStatement::finding(const Rule& rule, Severity severity) const {
  const std::string place = statement->place();
  Finding found{rule, verdict.intended ? Severity::info : severity, table_name};
  // A rule's link leads to the advice on a table, which may not exist.
  found.rule.link = {};
  found.summary = say("{place}: {reason}", place, verdict.reason);
  found.evidence = {{"location", say("Where"), place},
                    {"buffering", say("Buffering"), table->buffering->label()},
                    {"executions", say("Executions"), statement->executions()},
                    {"statement", say("Statement"), shorten(statement->access.text, longest_statement)}};
  found.action = verdict.remedy;
  found.impact = statement->executions().number().value_or(static_cast<double>(-statement->access.line));
  return found;
}

std::vector<FoundStatement> statements_in(const std::string& file, std::string_view source) try {
  const std::string plain = with_plain_spaces(source);
  const std::optional<NumberedSource> listing = without_line_numbers(plain);
  const std::string& text = listing ? listing->code : plain;
  const bool traced = !lower(file).ends_with(".abap") && is_database_sql(text);
  std::vector<FoundStatement> found;
  for (SqlAccess& access :
       accesses_in(traced ? database_statements(text, SqlOrigin::traced) : abap_statements(text))) {
    if (listing) access.line = listing->numbers.at(static_cast<std::size_t>(access.line) - 1);
    found.push_back({file, std::move(access)});
  }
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
      if (text.ends_with("...") || text.ends_with("…")) access.doubt = say("Its text is cut short.");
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
  std::vector<JudgedStatement> all;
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

  report.scrutiny.note_matches(judged);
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
  std::stable_sort(all.begin(), all.end(), [](const JudgedStatement& a, const JudgedStatement& b) {
    return a.verdict.kind < b.verdict.kind;
  });
  for (const JudgedStatement& each : all) {
    const FoundStatement& statement = *each.statement;
    for (const BufferCheck* check : checks::of_buffer) {
      if (check->on_statement != nullptr && each.table->buffering &&
          (asked_for || statement.cached == nullptr))
        check->on_statement(each, report.findings);
    }
    if (table.rows.size() == context.row_limit) {
      ++table.left_out;
      continue;
    }
    table.rows.push_back({statement.place(), each.table_name, word_for(each.verdict.kind),
                          each.verdict.reason,
                          each.table->buffering ? each.table->buffering->label() : say("not known"),
                          statement.executions(), shorten(statement.access.text, longest_statement),
                          statement.file, Value::id(statement.access.line)});
  }
  report.add(std::move(table));
  report.assumptions.push_back(
      say("Statements are judged by the rules of release {release}.", release.text()));
  if (!settings.release)
    report.assumptions.back().add(
        say("To choose another, use {option}, or set the release under {section} in the config.",
            options::release, named::buffering_section));
  if (std::any_of(statements.begin(), statements.end(),
                  [](const FoundStatement& each) { return each.access.origin == SqlOrigin::traced; }))
    report.assumptions.emplace_back(say(
        "A statement from ST04 or a trace has reached the database. One that could use the buffer got there "
        "while its unit was not valid, or has an addition such as BYPASSING BUFFER that the database does "
        "not see."));
}

}  // namespace basiscope
