#include "report/anonymize.hpp"

#include "render/json.hpp"
#include "support/job_tables.hpp"
#include "support/scratch.hpp"
#include "util/text.hpp"

namespace basiscope::test {

TEST(Anonymize, ReplacesWholeNamesInTheSpellingsOfTheData) {
  Aliases aliases;
  aliases.add("BATCH", "USER");
  aliases.add("BATCH_FI", "USER");
  aliases.add("MILLER", "USER");
  aliases.learn_spellings("Mail to miller@corp failed");
  EXPECT_EQ(aliases.apply("Z_MILLER_1, BATCH_FI, BATCH, BATCHINPUT, a batch for miller"),
            "Z_USER003_1, USER002, USER001, BATCHINPUT, a batch for USER003");
}

TEST(Anonymize, KnowsAccentedLettersAndLeavesFiguresAlone) {
  Aliases aliases;
  for (const char* name : {"MÜLLER", "ИВАНОВ", "10", "SAP"}) aliases.add(name, "U");
  aliases.learn_spellings("Müller иванов");
  EXPECT_EQ(aliases.apply("Z_Müller иванов: 10 runs of SAP_REORG"), "Z_U001 U002: 10 runs of SAP_REORG");
  EXPECT_EQ(aliases.apply("10"), "U003");
}

TEST(Anonymize, LeavesNoNameInAnyFormat) {
  const Scratch scratch;
  ASSERT_EQ(scratch
                .run("basiscope demo --anonymize -o a.html -o a.json -o a.csv -o a.txt -o a.pdf -o a.xlsx -o "
                     "a.docx >a.out && pdftotext a.pdf pdf.txt && "
                     "unzip -q -d x a.xlsx && unzip -q -d w a.docx && for f in w/word/embeddings/*; do unzip "
                     "-q -d $f.parts $f; done")
                .code,
            0);
  EXPECT_EQ(
      scratch
          .run("grep -rilE "
               "'erpapp|JOB_PLANNER|BASIS_ADM|BATCH_(IF|PP)|WAREHOUSE|EDI_HUB|BS_PARTNER|TBTCO\\.txt' .")
          .out,
      "");
  EXPECT_THAT(scratch.run("grep -rlE 'host00[12]_DEM_00' .").out,
              testing::AllOf(HasSubstr("a.html"), HasSubstr("pdf.txt"), HasSubstr("sharedStrings"),
                             HasSubstr("document.xml")));
}

TEST(Anonymize, ChangesNoFigureAndHidesFiltersAndQuotedRows) {
  const Files files{{"home/planner/jobs.csv",
                     JobTables().add({"Z_PLANNER_TEST", march(12), 'A'}).tbtco() + "Z_B,JSMITH\n"}};
  const Report report = report_of({"jobs", "--anonymize", "--user", "plan*"}, files);
  std::string json;
  write_json(report, Audience::program, [&](std::string_view part) { json += lower(part); });
  for (const char* name : {"planner", "plan*", "jsmith", "app1"}) EXPECT_FALSE(contains(json, name)) << name;
  EXPECT_THAT(findings(report, "job."), ElementsAre("job.failing Z_USER001_TEST"));
  EXPECT_EQ(metric(report, "jobs.status.aborted"), "1");
}

TEST(Anonymize, FindsNamesBesideAnyPunctuationInEveryHostColumnAndWithoutZeros) {
  const Report report = report_of(
      {"report", "--anonymize"},
      {{"jobs",
        "JOBNAME,JOBCOUNT,STATUS,STRTDATE,STRTTIME,SDLUNAME,REAXSERVER,BTCSYSREAX,EXECSERVER\nA,1,A,20260301,"
        "010000,JSMITH,virt_PRD_00,box7,wish_PRD_01\n"},
       {"log",
        "JOBNAME,JOBCOUNT,LINENUMBER,MSGID,MSGNO,MSGTYPE,MSGV1\nA,1,1,ZZ,001,E,„JSMITH“ «JSMITH» 被JSMITH锁 "
        "box7 wish 471108 4711\n"},
       {"idocs", "DOCNUM,STATUS,SNDPRN,CREDAT\n1,53,0000471108,20260301\n2,53,0000004711,20260301\n"}});
  EXPECT_THAT(finding(report, "job.failing").summary.text(),
              HasSubstr("„USER001“ «USER001» 被USER001锁 host002 host003 PARTNER001 PARTNER002"));
}

}  // namespace basiscope::test
