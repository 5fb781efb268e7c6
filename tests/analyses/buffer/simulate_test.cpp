#include <fmt/core.h>
#include <rapidcheck.h>

#include <map>
#include <set>

#include "support/commands.hpp"
#include "util/text.hpp"

namespace basiscope::test {
namespace {

std::string scenario_with(const std::string& buffering, const std::string& system = "servers = 2",
                          const std::string& workload = "trace = 'trace.csv'",
                          const std::string& table = "") {
  return fmt::format(
      "[system]\n{}\n[[table]]\nname = 'T'\nbuffering = '{}'\nkey_fields = 3\n{}\n[workload]\n{}\n", system,
      buffering, table, workload);
}

/// Each step is "TIME SERVER OP KEY [COMMIT [ROLLBACK]]", with "-" for nothing.
Report traced(const std::string& scenario, const Texts& steps, Texts options = {}) {
  std::string trace = "time_s,server,op,key,commit_s,rollback_s\n";
  for (const std::string& step : steps) {
    std::vector<std::string_view> cells = split(step, ' ');
    cells.resize(6);
    std::replace(cells.begin(), cells.end(), std::string_view("-"), std::string_view());
    trace += join({cells.begin(), cells.end()}, ",") + '\n';
  }
  options.insert(options.begin(), {"buffer", "simulate"});
  return report_of(options, {{"s.toml", scenario}, {"trace.csv", trace}});
}

Texts with_reads(Texts steps, int from, int count, const std::string& rest) {
  for (int i = 0; i < count; ++i) steps.push_back(fmt::format("{} {}", from + i, rest));
  return steps;
}

std::string sim_figures(const Report& report,
                        const Texts& keys = {"buffer_hits", "db_reads", "loads", "stale_reads"}) {
  Texts figures;
  for (const std::string& key : keys) figures.push_back(metric(report, "sim." + key));
  return join(figures, " ");
}

TEST(Simulate, FollowsAChangeToTheOtherServer) {
  Texts steps = with_reads({"1 1 read 1/A/1", "2 2 read 1/A/1", "10 1 write 1/A/1"}, 20, 7, "1 read 1/A/1");
  steps.insert(steps.end(), {"30 2 read 1/A/1", "31 2 read 1/A/2"});
  steps = with_reads(steps, 130, 7, "2 read 1/A/1");
  // Two first loads; on each server 5 reads wait, one loads and one hits; and two hits before the poll.
  const Report full = traced(scenario_with("full"), steps);
  EXPECT_EQ(sim_figures(full), "4 14 4 1");
  EXPECT_EQ(sim_figures(full, {"invalidations", "stale_age_max_s", "ddlog_rows"}), "2 20 1");
  EXPECT_THAT(rows(full, "sim_states", {"time_s", "server_1", "server_2"}),
              ElementsAre("0|absent|absent", "1|valid|absent", "2|valid|valid", "10|pending|stale",
                          "24|loadable|stale", "25|valid|stale", "120|valid|pending", "134|valid|loadable",
                          "135|valid|valid", "136|valid|valid"));
  // A single record loads at the next read, and 1/A/2 is a unit of its own.
  EXPECT_EQ(sim_figures(traced(scenario_with("single"), steps)), "13 5 5 1");
  // Without DDLOG, the second server never learns: 1 + 7 stale hits.
  EXPECT_EQ(sim_figures(traced(scenario_with("full", "servers = 2\nbufrefmode = 'sendoff,exeauto'"), steps)),
            "10 8 3 8");
  // Before 7.40 the writer's buffer stays valid.
  EXPECT_EQ(sim_figures(traced(scenario_with("full", "servers = 2\nrelease = '7.31'"), steps)), "10 8 3 1");
}

TEST(Simulate, WaitsForTheCommitAndForgetsARollback) {
  const auto run = [](const char* end) {
    Texts steps = with_reads({"1 1 read 1/A/1", "2 2 read 1/A/1", fmt::format("10 1 write 1/A/1 {}", end)},
                             11, 3, "1 read 1/A/1");
    steps.emplace_back("125 2 read 1/A/1");
    steps = with_reads(steps, 140, 7, "1 read 1/A/1");
    steps.insert(steps.end(), {"200 2 read 1/A/1", "241 2 read 1/A/1"});
    return sim_figures(traced(scenario_with("full"), steps));
  };
  // Server 1: a load, 3 reads before the end that do not count, 5 that wait, a load, a hit. Server 2: a load,
  // a fresh hit at 125, a stale one at 200, and after its poll at 240 a read that waits.
  EXPECT_EQ(run("130"), "3 12 3 1");
  EXPECT_EQ(run("- 130"), "4 11 3 0");
}

TEST(Simulate, KeepsMissesAndLetsSomeReadsPass) {
  const Report report =
      traced(scenario_with("generic2"), {"1 1 read_missing 1/X/9", "2 1 read_missing 1/X/9",
                                         "3 1 read_bypass 1/X/9", "4 1 read 1", "5 1 read 1/X"});
  EXPECT_EQ(sim_figures(report, {"buffer_hits", "cached_misses", "bypassing_reads", "loads"}), "2 1 2 1");
}

TEST(Simulate, InvalidatesAClientOfSingleRecordsByWhereAndNothingByNativeSql) {
  const Texts reads{"1 1 read 1/A/1", "2 1 read 1/B/1", "3 1 read 2/A/1"};
  const auto after = [&](const char* buffering, const char* write) {
    Texts steps = reads;
    steps.insert(steps.end(), {write, "5 1 read 1/A/1"});
    return sim_figures(traced(scenario_with(buffering), steps), {"invalidations", "stale_reads"});
  };
  EXPECT_EQ(after("single", "4 1 write_where 1/A"), "2 0");
  EXPECT_EQ(after("generic2", "4 1 write_where 1/A"), "1 0");
  EXPECT_EQ(after("generic2", "4 1 write_where 1/"), "2 0");
  EXPECT_EQ(after("full", "4 1 write_where 1/NONE"), "1 0");
  EXPECT_EQ(after("full", "4 1 write_native 1/A"), "0 1");
}

TEST(Simulate, DisplacesTheLeastUsedUnit) {
  const Texts steps{"1 1 read 1/A/1", "2 1 read 1/A/1", "3 1 read 1/B/1",
                    "4 1 read 1/C/1", "5 1 read 1/A/1", "6 1 read 1/B/1"};
  // C displaces B, and B then C.
  for (const char* limit : {"directory_entries = 2", "buffer_size = '200B'"})
    EXPECT_EQ(
        sim_figures(traced(scenario_with("single", limit), steps), {"buffer_hits", "swaps", "memory_bytes"}),
        "2 2 200");
  EXPECT_EQ(sim_figures(traced(scenario_with("full", "buffer_size = '200B'"), steps),
                        {"buffer_hits", "loads", "unstored_reads"}),
            "0 0 6");
}

Report generated(const std::string& buffering, const std::string& streams, Texts options = {},
                 const std::string& keys = "[1, 1, 50]") {
  options.insert(options.begin(), {"buffer", "simulate"});
  return report_of(
      options,
      {{"s.toml", scenario_with(buffering, "", "duration_s = 1000\n" + streams, "key_values = " + keys)}});
}

TEST(Simulate, MeetsTheClosedForms) {
  for (const char* buffering : {"full", "generic2"}) {
    for (const int r : {1, 5, 6, 7, 20, 100}) {
      const Report report =
          generated(buffering, fmt::format("[[workload.reads]]\nper_s = {}\nevenly_spaced = "
                                           "true\n[[workload.writes]]\nper_s = 1\nevenly_spaced = true",
                                           r));
      // The first change meets an empty buffer, so only the load misses then.
      EXPECT_EQ(number(report, "sim.buffer_hits"), (r - 1) + 999 * std::max(0, r - 6)) << r;
      EXPECT_EQ(number(report, "sim.reads"), 1000 * r);
    }
  }
  // At random times, a read hits if the six events before it were reads.
  EXPECT_NEAR(number(generated("full", "[[workload.reads]]\nper_s = 400\n[[workload.writes]]\nper_s = 20"),
                     "sim.hit_ratio"),
              std::pow(400.0 / 420, 6), 0.005);
}

TEST(Simulate, GeneratesWindowsSkewAndMisses) {
  // 10 s in each 100 from second 50.
  EXPECT_EQ(
      metric(
          generated(
              "full",
              "[[workload.reads]]\nper_s = 3\nevenly_spaced = true\nfrom_s = 50\nfor_s = 10\nevery_s = 100"),
          "sim.reads"),
      "300");
  const Report mixed =
      generated("single", "[[workload.reads]]\nper_s = 100\nbypass_percent = 10\nmissing_percent = 20");
  EXPECT_NEAR(number(mixed, "sim.bypassing_reads"), 10'000, 400);
  EXPECT_NEAR(number(mixed, "sim.cached_misses"), 20'000, 600);
  EXPECT_EQ(metric(mixed, "sim.loads"), "51");
  // The expected number of different keys among 1,000 draws by Zipf's law.
  double sum = 0;
  double expected = 0;
  for (int rank = 1; rank <= 10'000; ++rank) sum += 1.0 / rank;
  for (int rank = 1; rank <= 10'000; ++rank) expected += 1 - std::pow(1 - 1 / (rank * sum), 1000);
  EXPECT_NEAR(number(generated("single", "[[workload.reads]]\nper_s = 1\nskew = 1\nevenly_spaced = true", {},
                               "[1, 100, 100]"),
                     "sim.loads"),
              expected, 50);
}

TEST(Simulate, ComparesAndFindsTheBreakEven) {
  const Report report = generated("full",
                                  "[[workload.reads]]\nper_s = 20\nevenly_spaced = "
                                  "true\n[[workload.writes]]\nper_s = 0.01\nevenly_spaced = true",
                                  {"--compare", "--sweep", "change_rate=5%,10%,12.5%,20%"}, "[1, 10, 10]");
  // Ten changes, of which the first meets an empty buffer.
  EXPECT_THAT(rows(report, "sim_comparison", {"buffering", "reads", "memory_bytes"}),
              ElementsAre("none|20000|0", "single|20000|10000", "generic2|20000|10000", "full|20000|10000"));
  EXPECT_EQ(rows(report, "sim_comparison", {"loads", "db_rows"}).back(),
            fmt::format("10|{}", 10 * 100 + 9 * 5 + 10));
  // Per change, r reads take 302 r µs unbuffered, and buffered 5 x 302 + 500 + 300 + 10 (r - 6): even at 7.7.
  EXPECT_NEAR(number(report, "sim.break_even.change_rate"), 1 / 7.7, 0.02);
}

TEST(Simulate, NamesTheFileLineAndCauseOfAFault) {
  const auto fault = [](const std::string& scenario, const Texts& steps) {
    return failure_of([&] { traced(scenario, steps); });
  };
  const std::string good = scenario_with("full");
  for (const auto& [step, cause] :
       std::map<std::string, std::string>{{"0 1 read 1/A/1", "earlier than"},
                                          {"2 3 read 1/A/1", "no such server"},
                                          {"2 1 raed 1/A/1", "not an operation"},
                                          {"2 1 write 1/A", "the key has 2 fields"},
                                          {"2 1 read 1/A/1/1", "the key has 4"},
                                          {"2 1 write 1/A/1 1", "before the write"},
                                          {"x 1 read 1/A/1", "not a time"}}) {
    EXPECT_THAT(fault(good, {"1 1 read 1/A/1", step}),
                testing::AllOf(HasSubstr("trace.csv"), HasSubstr("line 3"), HasSubstr(cause)));
  }
  EXPECT_THAT(fault(scenario_with("generic3"), {}),
              testing::AllOf(HasSubstr("s.toml"), HasSubstr("line 5"), HasSubstr("fewer fields")));
  EXPECT_THAT(fault(scenario_with("full", "servres = 2"), {}), HasSubstr("servers"));
  EXPECT_THAT(failure_of([] { generated("full", "[[workload.reads]]\nper_s = 1e8"); }),
              HasSubstr("the limit is"));
}

/// The rules as the manual words them, on text keys, second by second, with no care for speed.
class NaiveBuffers {
 public:
  struct Step {
    int time;
    int server;
    std::string op;
    std::string key;
    int end;
    bool rolled_back;
  };

  NaiveBuffers(std::size_t unit_fields, const std::vector<Step>& steps) : unit_length_(2 * unit_fields - 1) {
    for (int second = 0; second <= steps.back().time; ++second) {
      for (int server = 0; server < 3; ++server) {
        if (second >= 3 * server && (second - 3 * server) % 7 == 0) poll(server);
      }
      for (const Step& step : steps) {
        if (step.op != "read" && step.time < second && step.end == second) finish(step);
      }
      for (const Step& step : steps) {
        if (step.time == second) step.op == "read" ? read(step) : write(step);
      }
    }
  }

  std::string figures() const { return fmt::format("{} {} {} {}", hits_, loads_, stale_, invalidations_); }

 private:
  struct Copy {
    bool valid;
    int wait;
    std::size_t knows;
  };

  std::string reach(const Step& step) const {
    return step.key.substr(0, step.op == "write_where" && unit_length_ == 5 ? 1 : unit_length_);
  }

  void invalidate(int server, const std::string& prefix) {
    for (auto& [unit, copy] : copies_[server]) {
      if (!unit.starts_with(prefix)) continue;
      invalidations_ += copy.valid ? 1 : 0;
      copy = {false, unit_length_ == 5 ? 0 : 5, 0};
    }
  }

  void poll(int server) {
    for (; polled_[server] < log_.size(); ++polled_[server]) {
      if (log_[polled_[server]].server != server) invalidate(server, reach(log_[polled_[server]]));
    }
  }

  void write(const Step& step) {
    invalidate(step.server, reach(step));
    open_.insert(&step);
    if (step.end == step.time) finish(step);
  }

  void finish(const Step& step) {
    open_.erase(&step);
    invalidate(step.server, reach(step));
    if (!step.rolled_back) log_.push_back(step);
  }

  void read(const Step& step) {
    const std::string unit = step.key.substr(0, unit_length_);
    for (const Step* write : open_) {
      if (write->server == step.server && unit.starts_with(reach(*write))) return;
    }
    Copy& copy = copies_[step.server][unit];
    if (copy.valid) {
      ++hits_;
      stale_ += std::any_of(log_.begin() + std::ptrdiff_t(copy.knows), log_.end(),
                            [&](const Step& write) { return step.key.starts_with(write.key); })
                    ? 1
                    : 0;
    } else if (copy.wait-- == 0) {
      copy = {true, 0, log_.size()};
      ++loads_;
    }
  }

  std::size_t unit_length_;
  std::array<std::map<std::string, Copy>, 3> copies_;
  std::array<std::size_t, 3> polled_{};
  std::vector<Step> log_;
  std::set<const Step*> open_;
  int hits_ = 0;
  int loads_ = 0;
  int stale_ = 0;
  int invalidations_ = 0;
};

TEST(Simulate, AgreesWithANaiveModel) {
  EXPECT_TRUE(rc::check([] {
    const auto below = [](int count) { return *rc::gen::resize(100, rc::gen::inRange(0, count)); };
    std::vector<NaiveBuffers::Step> steps;
    Texts lines;
    for (int time = 0, left = 1 + below(300); left > 0; --left) {
      time += below(3) / 2;
      const int dice = below(24);
      NaiveBuffers::Step step{time,
                              below(3),
                              dice > 1    ? "read"
                              : dice == 1 ? "write"
                                          : "write_where",
                              fmt::format("{}/{}/{}", below(8) / 7, below(2), below(2)),
                              time + below(2) * below(12),
                              below(5) == 0};
      if (dice == 0) step.key.resize(1 + 2 * static_cast<std::size_t>(below(3)));
      lines.push_back(
          fmt::format("{} {} {} {} {}", time, step.server + 1, step.op, step.key,
                      dice > 1 ? "-" : (step.rolled_back ? "- " : "") + std::to_string(step.end)));
      steps.push_back(step);
    }
    for (std::size_t fields = 1; const char* buffering : {"full", "generic2", "single"}) {
      const Report report = traced(
          scenario_with(buffering, "servers = 3\nsync_interval_s = 7\nsync_offsets_s = [0, 3, 6]"), lines);
      RC_ASSERT(sim_figures(report, {"buffer_hits", "loads", "stale_reads", "invalidations"}) ==
                NaiveBuffers(fields++, steps).figures());
    }
  }));
}

}  // namespace
}  // namespace basiscope::test
