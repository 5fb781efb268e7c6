#include "read/pump.hpp"

#include <condition_variable>
#include <map>
#include <mutex>
#include <utility>

#include "options/options.hpp"
#include "read/furniture.hpp"
#include "util/parallel.hpp"

namespace basiscope {
namespace {

using MakeWorker = std::function<std::unique_ptr<ChunkWorker>()>;

class Pump {
 public:
  explicit Pump(TableReader& table) : table_(table), lines_(table.heading().lines_before) {
    if (const auto titles = std::ssize(table.heading().titles); titles > 0)
      result_.tally.skip(skipped_title, titles);
  }

  /// A thread whose chunk is not next leaves it for another to commit, and goes on with a spare one.
  void run(const MakeWorker& make_worker, std::size_t most_parts) try {
    while (std::unique_ptr<Part> part = take_part(make_worker, most_parts)) {
      const std::optional<Ticket> ticket = fetch(part->chunk);
      if (!ticket) return stop();
      table_.split(part->chunk);
      part->chunk.pad();
      part->worker->convert(part->chunk);
      part->progress = ticket->progress;
      commit_in_order(ticket->number, std::move(part));
    }
  } catch (...) {
    stop();
    throw;
  }

  void visit(const std::function<bool(const RowView&, std::int64_t)>& visitor) {
    Chunk chunk;
    while (fetch(chunk)) {
      table_.split(chunk);
      for (std::size_t row = 0; row < chunk.size(); ++row, ++chunk.tally.used) {
        if (!visitor(chunk[row], lines_ + chunk.line(row))) return;
      }
      account(chunk);
    }
  }

  PumpResult take_result() {
    const Encoding& encoding = *table_.heading().encoding;
    encoding.refuse_mixture(
        say("If it was joined from several exports, give those one by one. Otherwise name its encoding with "
            "{setting}, such as utf-8, windows-1252 or cp932.",
            options::encoding));
    result_.encoding = encoding.name().empty() ? "UTF-8" : encoding.name();
    result_.undecoded = encoding.has_undecoded();
    return std::move(result_);
  }

 private:
  struct Ticket {
    std::size_t number;
    double progress;
  };

  struct Part {
    std::unique_ptr<ChunkWorker> worker;
    Chunk chunk;
    double progress = 0;
  };

  /// Null once there is no more work.
  std::unique_ptr<Part> take_part(const MakeWorker& make_worker, std::size_t most_parts) {
    std::unique_lock lock(parts_mutex_);
    changed_.wait(lock, [&] { return stopped_ || !spare_.empty() || parts_ < most_parts; });
    if (stopped_) return nullptr;
    if (spare_.empty()) {
      ++parts_;
      return std::make_unique<Part>(Part{make_worker()});
    }
    std::unique_ptr<Part> part = std::move(spare_.back());
    spare_.pop_back();
    return part;
  }

  void commit_in_order(std::size_t number, std::unique_ptr<Part> part) {
    std::unique_lock lock(parts_mutex_);
    converted_[number] = std::move(part);
    // Only the thread that takes the next part out can go on, since `committed_` moves after its commit.
    while (auto next = converted_.extract(committed_)) {
      lock.unlock();
      account(next.mapped()->chunk);
      next.mapped()->worker->commit(next.mapped()->progress);
      lock.lock();
      ++committed_;
      spare_.push_back(std::move(next.mapped()));
      changed_.notify_one();
    }
  }

  void stop() {
    const std::lock_guard lock(parts_mutex_);
    stopped_ = true;
    changed_.notify_all();
  }

  std::optional<Ticket> fetch(Chunk& chunk) {
    chunk.clear();
    const std::lock_guard lock(fetch_mutex_);
    // It stays set if the table throws, so that no other thread touches the broken stream.
    if (std::exchange(ended_, true) || !table_.fetch(chunk)) return std::nullopt;
    ended_ = false;
    return Ticket{fetched_++, table_.progress()};
  }

  void account(const Chunk& chunk) {
    result_.tally.add(chunk.tally, lines_);

    if (chunk.declared_rows) result_.declared_rows = result_.declared_rows.value_or(0) + *chunk.declared_rows;
    result_.lacks_closing_rule = chunk.ends_in_a_row.value_or(result_.lacks_closing_rule);
    result_.ends_in_a_cell = chunk.ends_in_a_cell;
    lines_ += std::ssize(chunk.marks.line_ends);
  }

  TableReader& table_;
  std::mutex fetch_mutex_;
  std::size_t fetched_ = 0;
  bool ended_ = false;

  std::mutex parts_mutex_;
  std::condition_variable changed_;
  std::size_t parts_ = 0;
  std::vector<std::unique_ptr<Part>> spare_;
  std::map<std::size_t, std::unique_ptr<Part>> converted_;
  std::size_t committed_ = 0;
  bool stopped_ = false;
  std::int64_t lines_;
  PumpResult result_;
};

}  // namespace

PumpResult pump(TableReader& table, unsigned threads, const MakeWorker& make_worker) {
  constexpr std::size_t spare_parts = 8;
  Pump shared(table);
  run_on_threads(threads, [&] { shared.run(make_worker, threads + spare_parts); });
  return shared.take_result();
}

PumpResult visit_rows(TableReader& table, const std::function<bool(const RowView&, std::int64_t)>& visit) {
  Pump alone(table);
  alone.visit(visit);
  return alone.take_result();
}

}  // namespace basiscope
