#include <fmt/format.h>
#include <rapidcheck.h>

#include <nlohmann/json.hpp>

#include "commands/formats.hpp"
#include "read/tally.hpp"
#include "support/generated_system.hpp"
#include "support/properties.hpp"
#include "support/test_history.hpp"
#include "util/text.hpp"

// What holds for every input. The laws of the plan's steps are in plan/.
namespace basiscope::test {
namespace {

std::string rendered_as(Format format, const Outcome& outcome) {
  std::string text;
  std::vector<Diagnostic> unused;
  render(
      outcome, format, {.height = 0}, [&](std::string_view part) { text += part; }, unused);
  return text;
}

/// The findings that say that something is not there.
Texts findings_of_absence(const Report& report) {
  Texts found;
  for (const char* rule : {"job.missed_run", "job.overdue", "job.silence", "job.deadline",
                           "housekeeping.missing", "spool.orphans"}) {
    const Texts of_rule = findings(report, rule);
    found.insert(found.end(), of_rule.begin(), of_rule.end());
  }
  std::sort(found.begin(), found.end());
  return found;
}

Texts new_among(const Texts& later, const Texts& earlier) {
  Texts added;
  std::set_difference(later.begin(), later.end(), earlier.begin(), earlier.end(), std::back_inserter(added));
  return added;
}

Texts time_of(int day) {
  return {"--now", fmt::format("2026-03-{}T08:00", day)};
}

/// All that a user can see of a history.
Texts all_shown(const TestHistory& history) {
  Texts lines = figures_of(history.ask({"report"}));
  const auto add = [&](const Texts& more) { lines.insert(lines.end(), more.begin(), more.end()); };
  add(rows(history.ask({"history", "list"}), "systems",
           {"state", "as_of", "critical", "warnings", "runs", "states", "zone"}));
  add(figures_of(history.ask({"landscape"})));
  failure_of([&] {
    const Report changes = history.ask({"history", "changes"});
    add(figures_of(changes));
    lines.push_back(changes.verdict.text());
  });
  return lines;
}

/// Some tables of one day, whole or selected, and the options with which they are added.
std::pair<Files, Texts> some_addition(const GeneratedSystem& system) {
  const int day = some_number(12, 18);
  std::vector<RawTable> tables = system.tables_on(day);
  shuffle(tables);
  tables.resize(static_cast<std::size_t>(some_number(1, 3)));
  Texts options = time_of(day);
  std::string how;
  if (some_number(0, 1) == 0) {
    tables.front() = some_selection(tables.front(), how);
  } else if (some_number(0, 1) == 0) {
    options.insert(options.end(), {"--whole", "all"});
  }
  for (RawTable& table : tables) {
    if (table.name == "EDIDC" && some_number(0, 1) == 0) table = table.counted();
  }
  RC_LOG() << "day " << day << ": " << tables.front().name << ' ' << how << '\n';
  return {files_of(tables), options};
}

}  // namespace

TEST(Laws, EveryRowIsUsedSkippedOrRejected) {
  EXPECT_TRUE(holds_for_systems([] {
    std::string how;
    const RawTable table = some_selection(*rc::gen::elementOf(GeneratedSystem().tables_on(12)), how);
    const std::string text = table.csv();
    Texts lines;
    for (const std::string_view line : split(trim(text), '\n')) lines.emplace_back(line);
    const int repeated_headers = some_number(0, 2);
    const int damaged = some_number(0, 3);
    for (int i = 0; i < repeated_headers + damaged; ++i)
      lines.insert(lines.begin() + some_number(2, static_cast<int>(lines.size())),
                   i < damaged ? lines[1] + ",one,too,many" : lines[0]);
    RC_PRE(table.rows.size() > 10U);
    const Report report = report_of(
        {"report"}, {{"a.csv", join(lines, "\n") + '\n'}, {"b.csv", "CREDAT,STATUS,COUNT\n20200101,12,1\n"}});
    const InputSummary& input = report.inputs.front();
    RC_ASSERT(input.rows == std::ssize(table.rows));
    RC_ASSERT(total(input.skipped) == repeated_headers);
    RC_ASSERT(input.rejected_rows() == damaged);
  }));
}

TEST(Laws, AFigureAndARatingAreTheSameWhereverTheyAppear) {
  EXPECT_TRUE(holds_for_systems([] {
    std::vector<RawTable> tables = GeneratedSystem().tables_on(some_number(12, 28));
    const auto sizes = size_list(tables, some_number(0, 1) == 0);
    std::string how;
    if (const auto chosen = static_cast<std::size_t>(some_number(0, 7)); chosen < tables.size())
      tables[chosen] = some_selection(tables[chosen], how);
    RC_LOG() << how;
    Files files = files_of(tables);
    files.push_back(sizes);
    const Outcome outcome = outcome_of({"report"}, files);
    const auto& report = std::get<Report>(outcome.result);
    const TestHistory history;
    history.add(files);
    RC_ASSERT(figures_of(history.ask({"report"})) == figures_of(report));
    if (report.rating >= Rating::yellow) {
      const Texts rating{std::string(id_of(report.rating))};
      RC_ASSERT(rows(history.ask({"history", "list"}), "systems", {"state"}) == rating);
      RC_ASSERT(rows(history.ask({"landscape"}), "systems", {"state"}) == rating);
    }
    const nlohmann::json json = nlohmann::json::parse(rendered_as(Format::json, outcome));
    RC_ASSERT(json["rating"].get<std::string>() == id_of(report.rating));
    const std::string text = rendered_as(Format::text, outcome);
    for (const auto& [command, key] : {std::pair("jobs", "jobs.rows"),
                                       {"idocs", "idocs.errors"},
                                       {"spool", "spool.requests"},
                                       {"plan", "plan.removable_bytes"}}) {
      RC_ASSERT(metric(report_of({command}, files), key) == metric(report, key));
      RC_ASSERT(json["metrics"][key].dump() == metric(report, key));
      RC_ASSERT(contains(text, report.metric(key)->value.display()));
    }
  }));
}

TEST(Laws, NeitherCopiesNorTheOrderOfFilesChangeAnything) {
  EXPECT_TRUE(holds_for_systems([] {
    std::vector<RawTable> tables = GeneratedSystem().tables_on(some_number(12, 28));
    const RawTable idocs = tables.back();
    const auto sizes = size_list(tables, some_number(0, 1) == 0);
    const bool has_counts = some_number(0, 1) == 0;
    if (has_counts) tables.back() = idocs.counted();
    Files files = files_of(tables);
    files.push_back(sizes);
    const Report once = report_of({"report"}, files);
    for (const auto& [name, content] : Files(files)) {
      if (some_number(0, 2) == 0) files.emplace_back("copy of " + name, content);
      if (some_number(0, 2) == 0)
        files.emplace_back("clean " + name,
                           rendered_as(Format::csv, outcome_of({"convert"}, {{name, content}})));
    }
    shuffle(files);
    RC_ASSERT(figures_of(report_of({"report"}, files)) == figures_of(once));

    std::string how;
    files.emplace_back("some rows.csv", some_selection(idocs, how).csv());
    RC_LOG() << how;
    const Report with_rows = report_of({"idocs"}, files);
    for (const char* key : {"idocs.rows", "idocs.errors"})
      RC_ASSERT(metric(with_rows, key) == metric(once, key));
  }));
}

TEST(Laws, NeitherRepeatsNorTheOrderOfAdditionsNorOneTakenBackChangeAHistory) {
  EXPECT_TRUE(holds_for_systems([] {
    const GeneratedSystem system;
    std::vector<std::pair<Files, Texts>> additions{
        {files_of({system.tables_on(14).front()}), {"--tz", "Asia/Tokyo"}}};
    for (int left = some_number(1, 3); left > 0; --left) additions.push_back(some_addition(system));
    const TestHistory forth;
    for (const auto& [files, options] : additions) forth.add(files, options);

    additions.push_back(*rc::gen::elementOf(additions));
    shuffle(additions);
    const TestHistory mixed;
    const int mistake_at = some_number(0, static_cast<int>(additions.size()));
    std::string mistake;
    for (int turn = 0; const auto& [files, options] : additions) {
      if (turn++ == mistake_at)
        mistake =
            metric(mixed.add(files_of(GeneratedSystem().tables_on(15)), {"--whole", "all"}), "history.entry");
      mixed.add(files, options);
    }
    if (!mistake.empty()) mixed.edit("undo", mistake);
    RC_ASSERT(all_shown(mixed) == all_shown(forth));
  }));
}

TEST(Laws, ASelectionShowsNothingAsMissingAndNoLargerCertainGain) {
  EXPECT_TRUE(holds_for_systems([] {
    const int day = some_number(12, 28);
    std::vector<RawTable> tables = GeneratedSystem().tables_on(day);
    const auto sizes = size_list(tables, some_number(0, 1) == 0);
    const auto report_on = [&](Texts words) {
      Files files = files_of(tables);
      files.push_back(sizes);
      files.emplace_back("config.toml", "[[job]]\nmatch = 'Z_FI_*'\ndeadline = '07:30'");
      words.insert(words.end(), {"--now", time_of(day).back()});
      return report_of(words, files);
    };
    const Report whole = report_on({"report", "--whole", "all"});
    const Report whole_plan = report_on({"plan", "--keep", "jobs=2,spool=2,idocs=2", "--whole", "all"});
    std::string how;
    RawTable& table = tables[static_cast<std::size_t>(some_number(0, 4))];
    table = some_selection(table, how);
    RC_LOG() << how;
    RC_ASSERT(new_among(findings_of_absence(report_on({"report"})), findings_of_absence(whole)) == Texts());
    // Waiting runs alone have no age to plan by.
    if (how == "TBTCO with STATUS S") return;
    const Report plan = report_on({"plan", "--keep", "jobs=2,spool=2,idocs=2"});
    for (const Metric& each : plan.metrics) {
      if (each.key.ends_with("removable_bytes") && !each.value.is_bound && !each.value.empty())
        RC_ASSERT(number(plan, each.key) <= number(whole_plan, each.key));
    }
  }));
}

TEST(Laws, ASelectionTakesNothingFromAHistory) {
  EXPECT_TRUE(holds_for_systems([] {
    const GeneratedSystem system;
    const int later = some_number(13, 18);
    const TestHistory history;
    history.add(files_of(system.tables_on(12)), {"--now", time_of(12).back(), "--whole", "all"});
    const Report before = history.ask({"report"});
    std::string how;
    history.add(files_of({some_selection(*rc::gen::elementOf(system.tables_on(later)), how)}),
                time_of(later));
    RC_LOG() << how << " on day " << later;

    const Report after = history.ask({"report"});
    for (const char* key :
         {"jobs.status.finished", "jobs.status.aborted", "spool.requests", "idocs.rows", "idocs.errors"})
      RC_ASSERT(number(after, key) >= number(before, key));
    RC_ASSERT(number(after, "idocs.rows") <= static_cast<double>(system.tables_on(later).back().rows.size()));
    RC_ASSERT(metric(history.ask({"landscape"}), "landscape.freed_bytes") == "0");
    history.add(files_of(system.tables_on(later)), {"--now", time_of(later).back(), "--whole", "all"});
    const Texts truth = new_among(findings_of_absence(after), findings_of_absence(history.ask({"report"})));
    RC_ASSERT(new_among(truth, findings_of_absence(before)) == Texts());
  }));
}

}  // namespace basiscope::test
