#include <fmt/core.h>

#include "read/pump.hpp"
#include "support/table_forms.hpp"

namespace basiscope::test {
namespace {

constexpr std::size_t megabyte = 1 << 20;

/// A sanitizer reserves terabytes.
constexpr const char* caps = BASISCOPE_SANITIZED ? "" : "ulimit -v 1000000 && ";

std::string repeated_text(std::string_view piece, std::size_t count) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) text += piece;
  return text;
}

/// The error of a command that may take 1 GB of addresses.
std::string refusal_of(const std::string& content, const std::string& command = "report in --threads 2") {
  const Exit exit = Scratch(Files{{"in", content}}).run(fmt::format("{}basiscope {}", caps, command));
  EXPECT_THAT(exit.code, testing::AnyOf(1, 2)) << exit.err;
  return exit.err;
}

const std::string job_header = "JOBNAME,JOBCOUNT,STATUS\nZ_A,00000001,F\n";

std::string sheet_of(const std::string& rows) {
  return "<Workbook><Worksheet><Table>" + rows + "</Table></Worksheet></Workbook>";
}

}  // namespace

TEST(Limits, OfALineInEveryForm) {
  const std::string endless(20 * megabyte, 'x');
  for (const std::string& content :
       {job_header + endless, job_header + endless.substr(0, 8 * megabyte + 1) + '\n',
        "<html><table><tr><td " + endless, sheet_of("<Row a='" + endless + "'/>"),
        "MIME-Version: 1.0\n\n" + endless})
    EXPECT_THAT(refusal_of(content), HasSubstr("longer than 8 MB")) << content.substr(0, 20);
}

TEST(Limits, ABlockOfZerosIsDamage) {
  const std::string rows = job_header + repeated_text("Z_B,00000002,F\n", 100'000);
  for (const std::size_t zeros : {std::size_t{4096}, 9 * megabyte}) {
    for (const char* after : {"", "Z_C,00000003,F\n"})
      EXPECT_THAT(refusal_of(rows + std::string(zeros, '\0') + after), HasSubstr("zero bytes")) << zeros;
  }
}

TEST(Limits, OfACellInEveryForm) {
  const Grid grid{{"JOBNAME", "JOBCOUNT", "STATUS"},
                  {"Z_A", "00000001", "F"},
                  {std::string(2 * megabyte, 'x'), "00000002", "F"}};
  for (const std::string& content : {as_csv(grid, ',', "\n", false), as_html(grid), as_spreadsheetml(grid),
                                     zipped(workbook_parts(grid, true))})
    EXPECT_THAT(refusal_of(content), HasSubstr("a cell is longer than 1 MB")) << content.substr(0, 20);
}

TEST(Limits, OfColumns) {
  const Grid grid{Texts(5000, "Label"), Texts(5000, "1")};
  for (const std::string& content :
       {as_csv(grid, ',', "\n", false), as_html(grid), zipped(workbook_parts(grid, false)),
        sheet_of("<Row><Cell Index='2000000000'><Data>a</Data></Cell></Row>")})
    EXPECT_THAT(refusal_of(content), HasSubstr("more than 4,096 columns")) << content.substr(0, 20);
}

TEST(Limits, MillionsOfCellsInARowOnlyRejectThatRow) {
  const std::string wide = job_header + repeated_text(",", 7 * megabyte) + "x\n";
  EXPECT_THAT(refusal_of(wide, "report in --threads 2 --strict"), HasSubstr("more cells than the header"));
}

TEST(Limits, OfAttributes) {
  std::string tag = "<Row";
  for (int i = 0; i < 500'000; ++i) tag += fmt::format(" a{}=''", i);
  EXPECT_THAT(refusal_of(sheet_of(tag + "/>")), HasSubstr("more than 4,096 attributes"));
}

TEST(Limits, OfNesting) {
  EXPECT_THAT(refusal_of(sheet_of(repeated_text("<a>", 1'000'000))), HasSubstr("nested more than 256 deep"));
  std::string packed = job_header;
  for (int i = 0; i < 9; ++i) packed = compressed(packed, "gzip");
  EXPECT_THAT(refusal_of(packed), HasSubstr("nested too deeply"));
  EXPECT_THAT(refusal_of("a = " + repeated_text("[", 100'000), "demo --config in"), HasSubstr("nested"));
}

TEST(Limits, OfWhatAnArchiveUnpacksTo) {
  const std::string rows = repeated_text("Z_A,00000001,F" + std::string(1009, ' ') + '\n', 16 << 10);
  // These are 3 GB, joined end to end.
  const auto bomb = [&](const char* method) {
    return compressed(job_header, method) + repeated_text(compressed(rows, method), 200);
  };
  for (const std::string& content : {bomb("zstd"), compressed(bomb("gzip"), "gzip")})
    EXPECT_THAT(refusal_of(content), HasSubstr("more than 500 times its size"));
  const std::string inner = zipped({{"a.csv", job_header + rows}});
  EXPECT_THAT(refusal_of(zipped(Files(50, {"inner.zip", inner}))), HasSubstr("more than 500 times its size"));
  EXPECT_THAT(refusal_of(zipped(Files(10'001, {"a", ""}))), HasSubstr("more than 10,000 files"));
}

TEST(Limits, OfSimulationsAndSweeps) {
  const auto scenario = [](const char* servers, const char* rate) {
    return fmt::format(
        "[system]\nservers = {}\n[[table]]\nname = 'T'\nbuffering = 'full'\nkey_fields = 2\nrows = 10\n"
        "[workload]\nduration_s = 1000000\n[[workload.reads]]\nper_s = {}\n",
        servers, rate);
  };
  EXPECT_THAT(refusal_of(scenario("100000", "1"), "buffer simulate in"), HasSubstr("256"));
  EXPECT_THAT(refusal_of(scenario("2", "1000000"), "buffer simulate in"), HasSubstr("5,000,000,000"));
  EXPECT_THAT(refusal_of(scenario("2", "0.001"), "buffer simulate in --sweep sync_interval=1..100000:1"),
              HasSubstr("2 to 100 values"));
  EXPECT_THAT(refusal_of("", "calc pipo --sweep msgs=1..1000000:1"), HasSubstr("a sweep has at most 1,000"));
}

}  // namespace basiscope::test
