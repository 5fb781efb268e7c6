#pragma once

#include <atomic>
#include <functional>
#include <tuple>

#include "read/pump.hpp"
#include "sap/import/field_reader.hpp"
#include "sap/snapshot.hpp"
#include "util/os.hpp"

namespace basiscope {

/// What the threads notice while they read one file.
struct ImportNotes {
  /// Rejected rows whose status shows that they are no failures.
  std::atomic<std::int64_t> harmless_rejects = 0;
  /// A value of the table's key is cut short.
  std::atomic<bool> has_cut_key = false;
  std::atomic<bool> has_short_job_count = false;
  /// A job status is not known or only guessed, so a failure may have gone unseen.
  bool has_unsure_statuses = false;
  /// In a size list whose rows have dates.
  LocalTime last_sample;
};

/// One recognised file on its way into a snapshot.
struct Import {
  TableId id;
  TableReader& table;
  const Binding& columns;
  const ImportOptions& options;
  Snapshot& snapshot;
  /// The index that the file will have in the snapshot's inputs.
  std::uint16_t input;
  std::function<void(double)> progress;
  ImportNotes& notes;

  Column operator[](std::string_view field) const { return columns[field]; }
};

/// Counts a row that has a fault: as skipped if it turns out to be a title or a total, else as rejected.
void account_for_fault(Diagnostic fault, const RowView& row, std::int64_t line, const Import& import,
                       Chunk& chunk);

/// Calls `visit` with a `FieldReader` for each row, and counts the row as used unless it then has a fault.
template <class Visit>
void for_each_row(const Import& import, Chunk& chunk, Names& names, Visit&& visit) {
  std::optional<Diagnostic> fault;
  for (std::size_t row = 0; row < chunk.size(); ++row) {
    FieldReader fields(chunk[row], names, import.options, fault);
    visit(fields);
    if (fields.has_short_count()) import.notes.has_short_job_count = true;
    if (fault) {
      account_for_fault(std::move(*fault), chunk[row], chunk.line(row), import, chunk);
      fault.reset();
    } else {
      ++chunk.tally.used;
    }
  }
}

/// Calls `decode` with a `FieldReader` for each row, and then `keep` if the row has no fault.
template <class Decode, class Keep>
void decode_rows(const Import& import, Chunk& chunk, Names& names, Decode&& decode, Keep&& keep) {
  for_each_row(import, chunk, names, [&](FieldReader& row) {
    const auto record = decode(row);
    if (!row.failed()) keep(record);
  });
}

/// Moves the names of a record from one pool to another, by the result of `Names::adopt`.
template <class Record>
void rename(Record& record, const std::vector<Name>& adopted) {
  std::apply([&](auto&... name) { ((name = adopted[index_of(name)]), ...); }, record.names());
}

/// Appends `part` to `all`, which had `before` records when the file began. It reserves for the whole file at
/// once, since growing by doubling would need twice the memory. The first rows say too little for that,
/// because the file has been read ahead of them.
template <class Record>
void append_chunk(std::vector<Record>& all, const std::vector<Record>& part, std::size_t before,
                  double progress) {
  constexpr double margin = 1.25;
  constexpr std::size_t telling_rows = 50'000;
  constexpr double least_progress = 1.0 / 8192;
  if (const std::size_t needed = all.size() + part.size();
      needed > all.capacity() && needed - before >= telling_rows) {
    const double expected = static_cast<double>(needed - before) / std::max(progress, least_progress);
    all.reserve(static_cast<std::size_t>(margin * (static_cast<double>(before) + expected)) + 1);
    os::expect_dense_use(all.data(), all.capacity() * sizeof(Record));
  }
  all.insert(all.end(), part.begin(), part.end());
}

/// Appends to `all` what `Decode` makes of each chunk, with the names moved to the snapshot.
template <class Record, class Decode>
class RecordWorker final : public ChunkWorker {
 public:
  RecordWorker(const Import& import, std::vector<Record>& all, std::size_t before, Decode decode)
      : import_(import), all_(all), before_(before), decode_(std::move(decode)) {}

  [[gnu::flatten]] void convert(Chunk& chunk) override {
    names_.clear();
    part_.clear();
    decode_(chunk, names_, part_);
  }
  void commit(double progress) override {
    const std::vector<Name> adopted = import_.snapshot.names.adopt(names_);
    for (Record& record : part_) rename(record, adopted);
    append_chunk(all_, part_, before_, progress);
    import_.progress(progress);
  }

 private:
  const Import& import_;
  std::vector<Record>& all_;
  std::size_t before_;
  Decode decode_;
  Names names_;
  std::vector<Record> part_;
};

/// Appends the records that `decode` makes of the rows. It returns nothing for a row that needs no record.
template <class Record>
PumpResult import_records(
    const Import& import, std::vector<Record>& records,
    const std::type_identity_t<std::function<std::optional<Record>(FieldReader&)>>& decode) {
  using Decode = std::function<void(Chunk&, Names&, std::vector<Record>&)>;
  const Decode decode_chunk = [&](Chunk& chunk, Names& names, std::vector<Record>& part) {
    decode_rows(import, chunk, names, decode, [&](const std::optional<Record>& record) {
      if (record) part.push_back(*record);
    });
  };
  const std::size_t before = records.size();
  return pump(import.table, import.options.threads, [&] {
    return std::make_unique<RecordWorker<Record, Decode>>(import, records, before, decode_chunk);
  });
}

/// As `import_records`, for a short list: on one thread, and `decode` is also given the row's line.
template <class Record, class Decode>
PumpResult import_in_order(const Import& import, std::vector<Record>& records, Decode decode) {
  Chunk faults;
  PumpResult result = visit_rows(import.table, [&](const RowView& row, std::int64_t line) {
    std::optional<Diagnostic> fault;
    FieldReader fields(row, import.snapshot.names, import.options, fault);
    const std::optional<Record> record = decode(fields, line);
    if (record && !fault) records.push_back(*record);
    if (fault) {
      account_for_fault(std::move(*fault), row, line, import, faults);
      --faults.tally.used;
    }
    return true;
  });
  result.tally.add(faults.tally, 0);
  return result;
}

}  // namespace basiscope
