#include <cmath>

#include "calc/quantity.hpp"
#include "calc/solve.hpp"
#include "config/scenario_file.hpp"
#include "support/scratch.hpp"

namespace basiscope::test {
namespace {

constexpr double kb_per_gb = 1024.0 * 1024;
/// 200,000 messages of 25 KB in 2 versions and 4 KB more.
constexpr double usual_daily_gb = 200'000 * (25 * 2 + 4) / kb_per_gb;

Report calc(Texts words) {
  words.insert(words.begin(), "calc");
  return report_of(words);
}

std::string refusal_of(const Texts& words) {
  return failure_of([&] { calc(words); });
}

auto is_about(double expected) {
  return testing::DoubleNear(expected, std::abs(expected) * 1e-10);
}

}  // namespace

TEST(Expression, KeepsItsPrecedenceInExcel) {
  const std::vector<Expression::Variable> variables{{"a"}, {"b"}};
  const Expression expression("a - (b - 1) / (a * 2) ^ 2 + max(0, a - b)", variables);
  EXPECT_DOUBLE_EQ(expression.evaluate(std::vector{2.0, 9.0}), 2 - 8.0 / 16);
  EXPECT_EQ(expression.for_excel([](std::size_t i) { return i == 0 ? "A1" : "B1"; }, ""),
            "A1-(B1-1)/(A1*2)^2+MAX(0,A1-B1)");
  for (const char* wrong : {"a +", "c", "max(a)", "(a", "a b", "\"x\"", "1 = \"x\""})
    EXPECT_THROW(Expression(wrong, variables), std::logic_error) << wrong;
}

TEST(Quantity, TakesUnitsAndLocalSpellings) {
  for (const auto& [text, unit, expected] :
       std::vector<std::tuple<const char*, Unit, double>>{{"1MB", Unit::kilobytes, 1024},
                                                          {"512 b", Unit::kilobytes, 0.5},
                                                          {"1,5 TB", Unit::gigabytes, 1536},
                                                          {"0,5%", Unit::share, 0.005},
                                                          {"40", Unit::share, 0.4},
                                                          {".5", Unit::number, 0.5},
                                                          {",5 MB", Unit::kilobytes, 512},
                                                          {"200k", Unit::count, 200'000},
                                                          {"1,2 Mio", Unit::count, 1'200'000},
                                                          {"200.000", Unit::count, 200'000},
                                                          {"1e6", Unit::count, 1e6},
                                                          {"2w", Unit::days, 14},
                                                          {"36h", Unit::days, 1.5},
                                                          {"250ms", Unit::seconds, 0.25}})
    EXPECT_EQ(parse_quantity(text, unit).value_or(-1), expected) << text;
  for (const char* text : {"1.200", "5 days", "nan", "inf", "", "KB", "1..2"})
    EXPECT_FALSE(parse_quantity(text, Unit::kilobytes)) << text;
}

TEST(Calc, JobsFollowTheirFormulas) {
  const Report report =
      calc({"jobs", "jobs=1024", "job_retention=10", "spool_retention=5", "spool_share=50", "log_store=db"});
  EXPECT_EQ(number(report, "tbtcp_rows"), 1024 * 10 * 1.5);
  EXPECT_EQ(number(report, "joblog_mb"), 10 * 8);
  EXPECT_EQ(number(report, "temse_mb"), 5 * 0.5 * 50);
  EXPECT_EQ(number(report, "database_mb"), 80 + 125);
  EXPECT_EQ(number(report, "file_mb"), 0);
}

TEST(Calc, TheSpoolRangeWarnsFromExactlyEightyPercent) {
  // 4,000 jobs, of which 40 % print, for 16 days: 25,600 of 32,000.
  EXPECT_THAT(findings(calc({"jobs", "spool_retention=16"})), ElementsAre("spool.number_range SPO_NUM"));
  EXPECT_THAT(findings(calc({"jobs", "spool_retention=15"})), IsEmpty());
}

TEST(Calc, IdocsThatCannotBeArchivedStayAndAreNotFreed) {
  const double idoc_gb = (400 + 25 * 600 + 3 * 200) * 1.3 / 2 / (1024 * kb_per_gb);
  const Report report =
      calc({"idoc", "idocs=1000", "compression=2", "bulk_idocs=5000", "stuck_share=10", "stuck_days=190"});
  EXPECT_EQ(number(report, "idocs_online"), 90'000 + 5000 + 100 * 100);
  EXPECT_THAT(number(report, "total_gb"), is_about(105'000 * idoc_gb));
  EXPECT_THAT(number(report, "freed_gb"), is_about(900 * 60 * idoc_gb));
}

TEST(Calc, WaitsAreThoseOfErlangC) {
  // Two servers at a load of 1: a third wait, for a third of a service time on average.
  const Report report = calc({"idoc-workers", "peak_per_hour=1200", "seconds_per_idoc=3", "workers=2"});
  EXPECT_THAT(number(report, "wait_probability"), is_about(1.0 / 3));
  EXPECT_THAT(number(report, "mean_wait_s"), is_about(1));
  // 2.1 / 0.7 is a hair above 3 in floating point.
  EXPECT_EQ(number(calc({"idoc-workers", "peak_per_hour=3600", "seconds_per_idoc=2.1"}), "workers_needed"),
            3);
}

TEST(Calc, WhatNeverEndsHasNoFigure) {
  const Report queue = calc({"idoc-workers", "peak_per_hour=2400", "workers=1"});
  EXPECT_EQ(metric(queue, "mean_wait_s"), "");
  EXPECT_THAT(findings(queue), ElementsAre("calc.overloaded workers"));
  // Two people clear 144 a day.
  EXPECT_THAT(findings(calc({"idoc-backlog", "new_per_day=144"})), ElementsAre("calc.never_clears people"));
  EXPECT_EQ(number(calc({"idoc-backlog", "new_per_day=143"}), "manual_days"), 4000);
}

TEST(Calc, NoAllowedExtremeGivesAnUndefinedResult) {
  for (const Calculator& calculator : calculators()) {
    Evaluator evaluate{Scenario(calculator)};
    for (std::size_t i = 0; i < calculator.inputs.size(); ++i) {
      for (const double value : {calculator.inputs[i].allowed.least, calculator.inputs[i].allowed.most})
        EXPECT_THAT(evaluate.with(i, value), testing::Each(testing::Ge(0)))
            << calculator.inputs[i].key << '=' << value;
    }
  }
}

TEST(Calc, MistakesAreRefusedWithTheWayOut) {
  EXPECT_THAT(refusal_of({"pipo", "retension=9"}), HasSubstr("Did you mean retention?"));
  EXPECT_THAT(refusal_of({"pipo", "err=140"}), HasSubstr("0 % to 100 %"));
  EXPECT_THAT(refusal_of({"pipo", "versions=0"}), HasSubstr("from 1"));
  EXPECT_THAT(refusal_of({"pipo", "msgs=-1"}), HasSubstr("out of range"));
  EXPECT_THAT(refusal_of({"pipo", "payload=80..10"}), HasSubstr("backwards"));
  EXPECT_THAT(refusal_of({"jobs", "spool_store=tape"}), HasSubstr("db or file"));
  EXPECT_THAT(refusal_of({"pipo", "orders.payload=9"}), HasSubstr("no volume"));
  EXPECT_THAT(refusal_of({"pipo", "msgs=5", "orders.msgs=9"}), HasSubstr("sum of theirs"));
  EXPECT_THAT(refusal_of({"idoc-workers", "a.peak_per_hour=1", "a.workers=2"}), HasSubstr("all segments"));
  EXPECT_THAT(refusal_of({"pipo", "--sweep", "msgs=1..1m:1"}), HasSubstr("1,000"));
}

TEST(Solve, FindsTheLastValueThatHolds) {
  const auto solved = [](const char* name, const std::string& key, const char* target) {
    return metric(calc({name, "--solve", key, "--target", target}), "solved." + key);
  };
  // 50 GB are 4.85 days' worth, of which errors take 0.3.
  EXPECT_EQ(solved("pipo", "retention", "total=50GB"), "4");
  EXPECT_EQ(solved("pipo", "retention", "total>=50"), "5");
  EXPECT_EQ(solved("pipo", "retention", "total=>= 50"), "5");
  EXPECT_THAT(refusal_of({"pipo", "--solve", "retention", "--target", "total<>50"}),
              HasSubstr("a target needs"));
  EXPECT_EQ(solved("jobs", "spool_retention", "tst03_mb=1093.75"), "14");
  EXPECT_EQ(solved("idoc-workers", "workers", "max_per_hour=20160"), "12");
  // 4,000 in 10 days and 20 new ones take 420 a day, at 72 each.
  EXPECT_EQ(solved("idoc-backlog", "people", "manual_days=10"), "6");
  // (10 * 2^20 / 200,000 - 4) / 2
  EXPECT_EQ(solved("pipo", "payload", "daily=10"), "24.2144");
  EXPECT_EQ(solved("jobs", "spool_store", "tst03_mb=0"), "file");
  EXPECT_EQ(solved("pipo", "retention", "total=1"), "");
}

TEST(Solve, ShowsNoLimitIfEveryValueHolds) {
  const Report report = calc({"pipo", "--solve", "retention", "--target", "total>=0"});
  EXPECT_EQ(report.metric("solved.retention")->rank, Metric::Rank::in_a_table);
  EXPECT_EQ(report.metric("solution")->value.display(Audience::document), "any value");
  EXPECT_THAT(report.verdict.text(), HasSubstr("value of retention keeps total"));
  EXPECT_THAT(report.verdict.text(Audience::document),
              HasSubstr("value of “Retention” keeps “Message store”"));
}

TEST(Calc, AnErrorNamesAnInputByItsLabelWhereKeysAreNotTyped) {
  const Diagnostic fault = Scenario(**find_calculator("pipo")).set("msgs", "many").error();
  EXPECT_THAT(fault.cause.text(Audience::terminal), testing::StartsWith("msgs cannot"));
  EXPECT_THAT(fault.cause.text(Audience::document), testing::StartsWith("“Messages a day” cannot"));
}

TEST(Solve, HoldsForEveryPairOfInputAndOutput) {
  for (const Calculator& calculator : calculators()) {
    const Scenario scenario(calculator);
    Evaluator evaluate(scenario);
    const std::vector<double> usual = evaluate(scenario.values());
    for (std::size_t input = 0; input < calculator.inputs.size(); ++input) {
      for (std::size_t output = calculator.inputs.size(); output < usual.size(); ++output) {
        const Target target{output, usual[output] * 1.37};
        const Solution solution = solve(scenario, input, target);
        ASSERT_NE(solution.kind, Solution::Kind::never);
        EXPECT_LE(evaluate.with(input, solution.value)[output], target.value * (1 + 1e-12));
        if (solution.kind == Solution::Kind::always || !calculator.inputs[input].goes_in_steps()) continue;
        EXPECT_GT(
            evaluate.with(input, solution.value + (solution.kind == Solution::Kind::up_to ? 1 : -1))[output],
            target.value);
      }
    }
  }
}

TEST(Calc, ASweepHasARowPerStep) {
  EXPECT_THAT(
      rows(calc({"jobs", "--sweep", "job_retention=1..3w:1w"}), "sweep", {"job_retention", "tbtco_rows"}),
      ElementsAre("7|28000", "14|56000", "21|84000"));
  EXPECT_THAT(
      rows(calc({"jobs", "--sweep", "job_retention=30,60"}), "sweep", {"job_retention", "tbtco_rows"}),
      ElementsAre("30|120000", "60|240000"));
}

TEST(Calc, RangesGiveSeededPercentilesAndLeadTheTornado) {
  const Report report = calc({"pipo", "payload=10..110"});
  EXPECT_NEAR(number(report, "p10.daily"), 200'000 * (20 * 2 + 4) / kb_per_gb, 0.02);
  EXPECT_NEAR(number(report, "p90.daily"), 200'000 * (100 * 2 + 4) / kb_per_gb, 0.02);
  EXPECT_EQ(rows(report, "sensitivity", {"input", "input_low"}).front(), "payload|10");
  const auto with_seed = [](const char* seed) {
    return metric(calc({"pipo", "payload=10..80", "msgs=1..9k", "--seed", seed}), "p50.total");
  };
  EXPECT_EQ(with_seed("5"), with_seed("5"));
  EXPECT_NE(with_seed("5"), with_seed("6"));
}

TEST(Calc, ARiskWithinTheRangesIsAFinding) {
  // The backlog never clears from 144 new errors a day, which is 56 of the 150 in the range.
  const Report report = calc({"idoc-backlog", "new_per_day=50..200"});
  EXPECT_THAT(finding(report, "calc.never_clears").summary.text(), HasSubstr("37."));
  EXPECT_THAT(report.verdict.text(), HasSubstr("to never"));
  EXPECT_THAT(
      calc({"pipo", "payload=10..80", "--solve", "retention", "--target", "total=200"}).verdict.text(),
      HasSubstr("the target is met in 5"));
}

TEST(Scenario, ANumberThatTomlWouldShrinkIsRefused) {
  const auto read = [] {
    read_scenario(memory_source("s.toml", "calculator = 'pipo'\n[inputs]\nmsgs = 200.000"));
  };
  EXPECT_THAT(failure_of(read), HasSubstr("quotes"));
}

TEST(Calc, SegmentsAreSummedAndShareWorkProcesses) {
  EXPECT_THAT(number(calc({"pipo", "a.msgs=200k", "b.msgs=100k", "b.retention=1", "err=0"}), "total"),
              is_about(usual_daily_gb * 7.5));
  // Loads of 0.2 and 0.4 fit one process together.
  const Report workers =
      calc({"idoc-workers", "a.peak_per_hour=480", "b.peak_per_hour=120", "b.seconds_per_idoc=12"});
  EXPECT_EQ(number(workers, "workers_needed"), 1);
  EXPECT_THAT(number(workers, "mean_seconds"), is_about(0.6 * 3600 / 600));
}

TEST(Calc, GrowthCompoundsOverTheHorizon) {
  const Report report = calc({"pipo", "growth=50%", "years=2"});
  EXPECT_THAT(number(report, "total"), is_about(usual_daily_gb * 7.3));
  EXPECT_THAT(number(report, "horizon_total"), is_about(usual_daily_gb * 7.3 * 2.25));
  EXPECT_THAT(rows(report, "horizon", {"years"}), ElementsAre("0", "1", "2"));
}

TEST(Scenario, ReadsBackAsItWasSaved) {
  Scenario scenario(*find_calculator("pipo").value());
  scenario.name = "Plan \"B\"\nfür 2027";
  for (const auto& [key, value] : {std::pair("payload", "1,1250..2MB"), std::pair("err", "0.125"),
                                   std::pair("overhead", "1.1250"), std::pair("O'x.y.msgs", "5k")})
    ASSERT_TRUE(scenario.set(key, value)) << key;
  const Scenario again = read_scenario(memory_source("s.toml", scenario_text(scenario)));
  EXPECT_EQ(again.values(), scenario.values());
  EXPECT_EQ(again.name, scenario.name);
  EXPECT_EQ(again.segments(), scenario.segments());
}

TEST(Scenario, OfVersion1OpensAndCompares) {
  const std::string saved = read_file(BASISCOPE_SOURCE "/tests/analyses/calc/scenario_version_1.toml");
  const Report report = report_of({"calc", "pipo", "err=0"}, {{"compare.toml", saved}});
  const Texts sides = rows(report, "comparison", {"key", "other", "this"});
  EXPECT_THAT(sides, Contains("retention|30|7"));
  // 2^20 messages of 1.125 KB in 2 versions, and the 5 KB that were the default when it was saved.
  EXPECT_THAT(sides, Contains(testing::StartsWith("daily|7.25|")));
  EXPECT_THAT(failure_of([] {
                report_of({"calc", "pipo"}, {{"scenario.toml", "version = 2\ncalculator = 'pipo'"}});
              }),
              HasSubstr("newer"));
  EXPECT_THAT(failure_of([] {
                report_of({"calc", "pipo"}, {{"scenario.toml", "calculator = 'pipo'\n[inputs]\nerr = 140"}});
              }),
              HasSubstr("line 3"));
}

TEST(Scenario, SavingReplacesNoOtherFile) {
  const Scratch scratch(Files{{"config.toml", "[thresholds]\n"}});
  EXPECT_EQ(scratch.run("basiscope calc pipo --save config.toml").code, 1);
  EXPECT_EQ(scratch.read("config.toml"), "[thresholds]\n");
  EXPECT_EQ(
      scratch.run("basiscope calc pipo --save s.toml && basiscope calc --scenario s.toml err=2 --save s.toml")
          .code,
      0);
  EXPECT_THAT(scratch.read("s.toml"), HasSubstr("err = \"2 %\""));
}

}  // namespace basiscope::test
