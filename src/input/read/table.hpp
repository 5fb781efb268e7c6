#pragma once

#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "read/bytes/encoding.hpp"
#include "read/bytes/source.hpp"
#include "read/chunk.hpp"
#include "read/values/date.hpp"
#include "read/words.hpp"
#include "util/diagnostic.hpp"
#include "util/number.hpp"

namespace basiscope {

/// The lines that one of a file's tables takes.
struct FilePart {
  std::int64_t first_line = 1;
  std::int64_t last_line = std::numeric_limits<std::int64_t>::max();
};

/// What the user has settled about the files. Everything else is recognised from the content.
struct ReadOptions {
  /// The code page of text that is not Unicode, from `find_encoding`.
  std::string encoding;
  char separator = '\0';
  /// Counted from 1.
  std::int64_t header_line = 0;
  DateOrder date_order = DateOrder::unknown;
  DecimalMark decimal_mark = DecimalMark::unknown;
  /// How many labels of a row are known to the caller, if they make up a table that it knows; else 0.
  std::function<int(const std::vector<std::string>&)> known_labels;
  std::shared_ptr<const Words> words = Words::built_in();
  /// The heading is to have its `parts`.
  bool seeks_parts = false;
  /// Only these lines are read.
  std::optional<FilePart> part;
  std::size_t chunk_size = std::size_t{256} << 10U;
};

/// Everything above the data rows.
struct Heading {
  Message format;
  /// It may show only as the rows are read.
  std::shared_ptr<const Encoding> encoding;
  /// SAP itself has laid the values out, in one of its own date formats.
  bool sap_list = false;
  /// The file tells numbers from text, as a workbook does.
  bool typed_cells = false;
  /// The lines above the header that are neither blank nor frames.
  std::vector<std::string> titles;
  /// One per column. Those of frames and spacers are empty.
  std::vector<std::string> labels;
  /// Lines of the file that come before the first chunk.
  std::int64_t lines_before = 0;
  std::shared_ptr<const Words> words = Words::built_in();
  /// Of the whole file, if the options seek them.
  std::vector<FilePart> parts;
};

/// One pass through a table.
class TableReader {
 public:
  virtual ~TableReader() = default;
  virtual const Heading& heading() const = 0;
  /// Takes the next part of the file, and returns false at its end. One thread at a time.
  virtual bool fetch(Chunk& chunk) = 0;
  /// Finds the rows of a fetched chunk. Any number of threads at once.
  virtual void split(Chunk& chunk) const = 0;
  virtual double progress() const = 0;
};

/// The content is not damaged, but it is no table.
class NotATable : public Failure {
 public:
  using Failure::Failure;
};

struct Extract;

/// A file, one sheet of a workbook, or one table of an extract.
struct TableSource {
  std::string name;
  std::int64_t size = 0;
  bool named_directly = false;
  /// Throws `NotATable` or `Failure`, without the file's name.
  std::function<std::unique_ptr<TableReader>(const ReadOptions&)> open;
  /// For a table of an extract: its manifest, and its name there.
  std::shared_ptr<const Extract> extract;
  std::string table;
  /// For a part of a file: the date in the title of the first part.
  std::string date_above;
};

/// Looks into compressed files, archives and workbooks.
std::vector<TableSource> find_tables(const std::vector<Source>& files);

/// As `find_tables`, but a workbook stays one file.
std::vector<Source> unpack_files(const std::vector<Source>& files);

/// All of a text file that is no table, in UTF-8. Throws `Failure` if it is too large to be `what`.
std::string read_text(const Source& file, Phrase what, const std::string& code_page = {});

}  // namespace basiscope
