#include <fmt/core.h>
#include <rapidcheck.h>

#include "read/pump.hpp"
#include "support/table_forms.hpp"

namespace basiscope::test {
namespace {

const Texts grid_header{"Key", "First", "Second"};

/// Cells of letters with `pieces` between them, under the header.
Grid any_grid(const Texts& pieces) {
  Grid grid{grid_header};
  for (int rows = *rc::gen::inRange(1, 150); rows > 0; --rows) {
    Texts& row = grid.emplace_back(Texts{fmt::format("K{}", rows), "", ""});
    for (std::size_t column = 1; column < row.size(); ++column) {
      for (int parts = *rc::gen::inRange(0, 3); parts > 0; --parts)
        row[column] += 'a' + *rc::gen::elementOf(pieces) + 'z';
    }
  }
  return grid;
}

Grid read_back(const std::string& text) {
  ReadOptions options;
  options.chunk_size = *rc::gen::inRange<std::size_t>(1, 400);
  options.known_labels = [](const Texts& labels) {
    return std::count(labels.begin(), labels.end(), "Second") > 0 ? 3 : 0;
  };
  const auto table = find_tables({memory_source("table", text)}).at(0).open(options);
  const Texts& labels = table->heading().labels;
  Grid grid{grid_header};
  visit_rows(*table, [&](const RowView& row, std::int64_t /*line*/) {
    grid.emplace_back();
    for (std::size_t column = 0; column < labels.size(); ++column) {
      if (!labels[column].empty()) grid.back().emplace_back(row[column]);
    }
    return true;
  });
  return grid;
}

std::string any_line_end() {
  return *rc::gen::element<std::string>("\n", "\r\n");
}

bool either() {
  return *rc::gen::arbitrary<bool>();
}

/// Puts the end of a block of 64 KB somewhere in the table.
std::size_t any_padding() {
  return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(63'000, 65'536));
}

}  // namespace

TEST(RoundTrip, CsvReadsBackWhereverTheChunksAreCut) {
  EXPECT_TRUE(rc::check([] {
    const Grid grid = any_grid({",", ";", "\"", "\n", " ", "ü", "語", "|", "\",\""});
    const char separator = *rc::gen::element(',', ';', '\t');
    RC_ASSERT(read_back(as_csv(grid, separator, any_line_end(), either())) == grid);
  }));
}

TEST(RoundTrip, APipeListReadsBackWhereverTheChunksAreCut) {
  EXPECT_TRUE(rc::check([] {
    const Grid grid = any_grid({"|", ",", "\"", " ", "ü", "語", "-"});
    RC_ASSERT(read_back(as_pipe_list(grid, any_line_end())) == grid);
  }));
}

TEST(RoundTrip, TextWithTabsReadsBackWhereverTheChunksAreCut) {
  EXPECT_TRUE(rc::check([] {
    const Grid grid = any_grid({"|", ",", "\"", " ", "ü", "語"});
    RC_ASSERT(read_back(as_tab_list(grid, any_line_end())) == grid);
  }));
}

TEST(RoundTrip, MarkupReadsBackWhereverItsBlocksEnd) {
  EXPECT_TRUE(rc::check([] {
    const Grid grid = any_grid({"<", "&", "&amp;", "=", "\"", " ", "ü", "語", "𠮷", "</td>"});
    RC_ASSERT(read_back(as_html(grid, any_padding())) == grid);
    RC_ASSERT(read_back(as_mhtml(grid, either(), any_padding())) == grid);
    RC_ASSERT(read_back(as_spreadsheetml(grid, any_padding())) == grid);
    RC_ASSERT(read_back(zipped(workbook_parts(grid, either(), any_padding()))) == grid);
    RC_ASSERT(read_back(as_utf16(as_html(grid, any_padding() / 2), either())) == grid);
  }));
}

TEST(RoundTrip, NoEncodingOrContainerChangesATable) {
  EXPECT_TRUE(rc::check([] {
    const Grid grid = any_grid({";", "\"", "ü", "ß", "É"});
    const std::string text =
        either() ? as_pipe_list(grid, any_line_end()) : as_csv(grid, ';', any_line_end(), false);
    const std::string encoded =
        *rc::gen::element(text, "\xEF\xBB\xBF" + text, as_utf16(text, either()), as_windows_1252(text));
    RC_ASSERT(read_back(*rc::gen::element(encoded, compressed(encoded, "gzip"), compressed(encoded, "zstd"),
                                          zipped({{"t", encoded}}))) == grid);
  }));
}

}  // namespace basiscope::test
