#include "read/languages.hpp"

#include <fmt/core.h>

#include "read/words.hpp"
#include "sap/headings.hpp"
#include "sap/job_status.hpp"
#include "sap/repeated_labels.hpp"
#include "support/job_tables.hpp"
#include "support/test_history.hpp"
#include "util/text.hpp"

namespace basiscope::test {
namespace {

Report list_of(const std::string& content, const std::string& config = "") {
  return report_of({"jobs"}, {{"list.txt", content}, {"config.toml", config}});
}

/// Standard jobs and others, by two users, that all end with `finished`.
std::string healthy_list(const std::string& header, const std::string& finished) {
  std::string list = header + '\n';
  for (int day = 10; day < 18; ++day) {
    for (const char* job : {"SAP_REORG_JOBS;DDIC", "SAP_COLLECTOR_FOR_PERFMONITOR;DDIC", "Z_A;BATCH"})
      list += fmt::format("{};{};{}.03.2026;02:00:00;60\n", job, finished, day);
  }
  return list;
}

const std::string french_header =
    "Nom du job;Créateur du job;Statut;Date de début;Heure de début;Durée (sec.)";

}  // namespace

TEST(Languages, EachSampleGivesTheSameRuns) {
  ASSERT_GE(languages().size(), 8);
  for (const Language& language : languages()) {
    for (const std::string& sample : {language.sample, folded(language.sample)}) {
      const Report report = list_of(sample);
      Texts figures;
      for (const char* key :
           {"status.finished", "status.aborted", "status.running", "status.released", "runtime_total_s"})
        figures.push_back(metric(report, std::string("jobs.") + key));
      EXPECT_THAT(figures, ElementsAre("1", "1", "1", "1", "960")) << sample;
      EXPECT_EQ(report.as_of, march(17, 4) + 30) << sample;
    }
  }
}

TEST(Languages, EachHeadingMeansItsField) {
  std::set<const Term*> in_use;
  for (const TableSpec& spec : catalog()) {
    for (const Field& field : spec.fields) {
      for (const Term* heading : headings_of(spec, field)) {
        in_use.insert(heading);
        const std::string_view meant =
            first_meaning(spec, Label(heading->text, *Words::built_in()).in(spec).fields);
        EXPECT_TRUE(meant == field.name || std::ranges::count(labelled_like(spec, field.name), meant) > 0)
            << spec.name << ' ' << heading->text;
      }
    }
  }
  for (const Language& language : languages()) {
    for (const Term& heading : language.headings) EXPECT_TRUE(in_use.contains(&heading)) << heading.text;
    for (const Term& word : language.words) EXPECT_THAT(word_roles, Contains(word.meaning));
    for (const Term& word : language.statuses)
      EXPECT_EQ(find_status_word(word.text)->status, find_job_status(word.meaning)) << word.text;
    EXPECT_THAT(language.months.size(), testing::AnyOf(0, 12)) << language.name;
  }
}

TEST(Languages, AGuessedSuccessIsNotGreenUntilTheUserConfirmsIt) {
  const std::string list = healthy_list(french_header, "Terminé") + "Z_A;BATCH;Lancé;;;0\n";
  const Report guessed = list_of(list);
  EXPECT_EQ(guessed.rating, Rating::unrated);
  EXPECT_THAT(warnings(guessed), HasSubstr("\"Terminé\" as finished"));
  const Report confirmed = list_of(list, "[statuses]\n'TERMINÉ' = 'finished'");
  EXPECT_EQ(confirmed.rating, Rating::green);
  EXPECT_EQ(warnings(confirmed), "");
}

TEST(Languages, AHistoryRemembersThatAStatusWasOnlyGuessed) {
  const TestHistory history;
  history.add({{"list.txt", healthy_list(french_header, "Terminé") + "Z_A;BATCH;Lancé;;;0\n"}});
  EXPECT_EQ(history.ask({"morning"}).rating, Rating::unrated);
}

TEST(Languages, TheOtherCellsOfItsRowDisproveAGuess) {
  const Report report = list_of(french_header + "\nZ_A;B;Lancé;17.03.2026;02:00:00;60\nZ_B;B;Terminé;;;0\n");
  EXPECT_EQ(metric(report, "jobs.status.unknown"), "2");
  EXPECT_THAT(warnings(report), HasSubstr("Lancé, Terminé"));
}

TEST(Languages, AStatusThatIsCutCountsOnlyIfItHasOneMeaning) {
  EXPECT_EQ(find_job_status("abgebr"), JobStatus::aborted);
  EXPECT_EQ(find_job_status("Releas"), JobStatus::released);
  EXPECT_EQ(find_job_status("Term."), JobStatus::finished);
  EXPECT_FALSE(find_status_word("Termin"));
  EXPECT_EQ(find_job_status("Cancelado"), JobStatus::aborted);
}

TEST(Languages, TheConfigAddsHeadingsStatusesAndWords) {
  const Report report =
      list_of("Zadanie;Stan;Data;Godzina;Czas\nZ_A;Przerwane;17.03.2026;02:00:00;60\nRazem;;;;60\n",
              "[columns.SM37]\nJOBNAME = ['Nazwa', 'Zadanie']\nSTATUS = 'Stan'\nSTRTDATE = 'Data'\n"
              "STRTTIME = 'Godzina'\nDURATION = 'Czas'\n"
              "[statuses]\nPrzerwane = 'cancelled'\n[words]\ntotal = ['Razem']");
  EXPECT_EQ(metric(report, "jobs.status.aborted"), "1");
  EXPECT_THAT(report.inputs.at(0).rejected, IsEmpty());
  EXPECT_THAT(failure_of([] { list_of("", "[words]\ntotals = 'Razem'"); }), HasSubstr("totals"));
}

TEST(Languages, TheFooterOfSp01IsNoRow) {
  const std::string rule = "---------------------------------\n";
  for (const char* footer : {"1 Spool request displayed\n", "|1 Ordem spool exibida          |\n"}) {
    const Report report =
        report_of({"spool"}, {{"sp01.txt", join(Texts{rule, "|Spool No.|Date      |Time |Type|\n", rule,
                                                      "|     4711|17.03.2026|02:00|PDF |\n", rule, footer,
                                                      rule, "0 Spool requests without output request\n"},
                                                "")}});
    EXPECT_EQ(metric(report, "spool.requests"), "1");
    EXPECT_EQ(warnings(report), "");
  }
  const Report cut =
      report_of({"spool"},
                {{"sp01.txt",
                  "\tSpool No.\tDate\tType\n\t4711\t17.03.2026\tPDF\n\t31.000\tSpool requests displayed\n"}});
  EXPECT_EQ(metric(cut, "spool.requests"), "1");
  EXPECT_THAT(warnings(cut), HasSubstr("its footer says 31,000 rows"));
  EXPECT_THAT(converted("\tSpool No.\tDate\n\t4711\t17.03.2026\n\t1 Spool request displayed\n"),
              ElementsAre("Spool No.|Date", "4711|2026-03-17"));
}

}  // namespace basiscope::test
