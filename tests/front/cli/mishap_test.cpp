#include <fmt/core.h>
#include <unistd.h>

#include <csignal>

#include "process/os_process.hpp"
#include "read/pump.hpp"
#include "support/scratch.hpp"
#include "util/whole_file.hpp"

namespace basiscope::test {
namespace {

Files many_runs(int count) {
  std::string text = "JOBNAME,JOBCOUNT,STATUS\n";
  for (int i = 0; i < count; ++i) text += fmt::format("Z_JOB_{},{:08},F\n", i % 100, i);
  return {{"in.csv", text}, {"out.csv", "old"}, {"out.xlsx", "old"}};
}

/// What is left in `TMPDIR` once `work`, in a process of its own, has been ended by the SIGTERM that it
/// sends.
Texts left_after_interrupt(void (*work)(const std::string& folder)) {
  // Not a `Scratch`, which the child would remove with all that was left in it.
  const std::string folder = os::make_private_folder();
  const auto interrupted = [&] {
    setenv("TMPDIR", folder.c_str(), 1);
    os::on_stop_signal(handle_interrupt);
    work(folder);
  };
  EXPECT_EXIT(interrupted(), testing::KilledBySignal(SIGTERM), "interrupted");
  Texts names;
  for (const auto& entry : std::filesystem::directory_iterator(folder))
    names.push_back(entry.path().filename());
  std::filesystem::remove_all(folder);
  return names;
}

}  // namespace

TEST(Mishap, AFullDiskLeavesTheOldFile) {
  const Scratch scratch(many_runs(20'001));
  for (const char* output : {"out.csv", "out.xlsx"}) {
    const Exit exit =
        scratch.run(fmt::format("ulimit -f 20; TMPDIR=. basiscope convert in.csv -o {}", output));
    EXPECT_EQ(exit.code, 1);
    EXPECT_THAT(exit.err, HasSubstr("free space"));
    EXPECT_EQ(scratch.read(output), "old");
    EXPECT_THAT(scratch.names(), ElementsAre("in.csv", "out.csv", "out.xlsx"));
  }
  // The packed workbook would fit, but its largest sheet does not.
  EXPECT_EQ(scratch.run("ulimit -f 200; basiscope runs in.csv --limit 2000 -o out.xlsx").code, 1);
}

TEST(Mishap, AReaderThatHasSeenEnoughEndsItQuietly) {
  const Exit exit =
      Scratch(many_runs(20'001)).run("(basiscope convert in.csv --format csv; echo exit $? >&2) | head -n 1");
  EXPECT_THAT(exit.out, HasSubstr("JOBNAME"));
  EXPECT_EQ(exit.err, "exit 0\n");
}

TEST(Mishap, AnInterruptLeavesTheOldFileAndNothingElse) {
  const Scratch scratch(many_runs(400'001));
  for (const auto& [signal, code] : {std::pair("INT", 130), std::pair("TERM", 143)}) {
    const Exit exit = scratch.run(
        fmt::format("TMPDIR=. basiscope convert in.csv -o out.xlsx & until ls -A | grep out.xlsx. || "
                    "! kill -0 $!; do sleep 0.01; done >/dev/null 2>&1; "
                    "kill -{} $!; wait $!",
                    signal));
    EXPECT_EQ(exit.code, code);
    EXPECT_THAT(exit.err, HasSubstr("interrupted"));
    EXPECT_EQ(scratch.read("out.xlsx"), "old");
    EXPECT_THAT(scratch.names(), ElementsAre("in.csv", "out.csv", "out.xlsx"));
  }
}

TEST(Mishap, AnInterruptRemovesAFolderThatIsStillBeingFilled) {
  const auto fill = [](const std::string& /*folder*/) {
    const os::TemporaryFolder folder;
    for (std::int64_t i = 0;; ++i) {
      os::open_file(fmt::format("{}/{}", folder.path(), i), os::Access::create);
      if (i == 200) kill(getpid(), SIGTERM);
    }
  };
  EXPECT_THAT(left_after_interrupt(fill), testing::IsEmpty());
}

TEST(Mishap, AnInterruptLeavesNothingThatWasJustBeingMadeOrRemoved) {
  const auto churn = [](const std::string& parent) {
    kill(getpid(), SIGTERM);
    for (;;) {
      const os::TemporaryFolder folder;
      const WholeFile file(parent + "/out");
    }
  };
  for (int round = 0; round < 30; ++round) EXPECT_THAT(left_after_interrupt(churn), testing::IsEmpty());
}

TEST(Mishap, AFileThatShrinksWhileItIsReadIsRefused) {
  const Scratch scratch(many_runs(100'000));
  const auto table = find_tables(find_files({scratch.path("in.csv")})).at(0).open({});
  std::filesystem::resize_file(scratch.path("in.csv"), 1'000'000);
  const auto read_all = [&] {
    visit_rows(*table, [](const RowView& /*row*/, std::int64_t /*line*/) { return true; });
  };
  EXPECT_THAT(failure_of(read_all), HasSubstr("shrank"));
}

TEST(Mishap, ACheckKeepsItsVerdictWhenThePipeIsClosed) {
  const std::string overdue = "JOBNAME,JOBCOUNT,STATUS,SDLSTRTDT,SDLSTRTTM\nZ_A,00000001,S,20260301,080000\n";
  const Scratch scratch(Files{{"in.csv", overdue}});
  const std::string check = "basiscope check in.csv --now 2026-03-02T08:00; echo $? >&2";
  EXPECT_NE(scratch.run(check).err, "0\n");
  // The reader has gone once a write fails.
  EXPECT_EQ(scratch.run("(while env echo 2>/dev/null; do :; done; " + check + ") | true").err,
            scratch.run(check).err);
}

}  // namespace basiscope::test
