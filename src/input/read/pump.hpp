#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "read/table.hpp"

namespace basiscope {

/// Takes one chunk at a time through its two steps, which may run on different threads.
class ChunkWorker {
 public:
  virtual ~ChunkWorker() = default;
  /// Runs beside the other workers, and counts each row in the chunk's tally.
  virtual void convert(Chunk& chunk) = 0;
  /// Runs alone and in the order of the file. `progress` is the share of the file up to this chunk.
  virtual void commit(double progress) = 0;
};

struct PumpResult {
  Tally tally;
  std::string encoding;
  /// A byte could not be decoded, and the replacement character stands for it.
  bool undecoded = false;
  std::optional<std::int64_t> declared_rows;
  bool lacks_closing_rule = false;
  bool ends_in_a_cell = false;
};

/// Streams a table through a few workers per thread. The commits are the same at any number of threads.
PumpResult pump(TableReader& table, unsigned threads,
                const std::function<std::unique_ptr<ChunkWorker>()>& make_worker);

/// Shows the rows and their lines to `visit`, in order and on this thread, until it returns false.
PumpResult visit_rows(TableReader& table, const std::function<bool(const RowView&, std::int64_t)>& visit);

}  // namespace basiscope
