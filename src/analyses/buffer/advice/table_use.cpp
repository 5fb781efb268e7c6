#include "buffer/advice/table_use.hpp"

#include "buffer/sim/key_space.hpp"
#include "buffer/sql/check.hpp"

namespace basiscope {
namespace {

/// Nothing says how many rows a read of several brings while the buffer answers it.
constexpr double usual_rows_read = 10;
constexpr double usual_row_bytes = 100;

/// A table's rows of ST10, added up. A negative count was not exported.
struct Counters : TableCalls {
  void add(const TableCalls& row, std::string_view state_word) {
    for (const auto count : {&TableCalls::invalidations, &TableCalls::reads, &TableCalls::direct_reads,
                             &TableCalls::changes, &TableCalls::calls, &TableCalls::rows})
      this->*count = lists == 0                           ? row.*count
                     : this->*count < 0 || row.*count < 0 ? -1
                                                          : this->*count + row.*count;
    ++lists;
    bytes = std::max(bytes, row.bytes);
    if (row.type && type.value_or(BufferType::none) == BufferType::none) type = row.type;
    has_state = has_state || !state_word.empty();
    lacks_room = lacks_room || state_word.starts_with("displ") || state_word == "error";
  }

  int lists = 0;
  bool has_state = false;
  bool lacks_room = false;
};

class Observer {
 public:
  Observer(const Counters& counters, std::span<const FoundStatement* const> statements,
           const BufferSettings& settings, const BufferSystem& system)
      : counters_(counters),
        statements_(statements),
        settings_(settings),
        system_(system),
        reads_(static_cast<double>(counters.reads)),
        changes_(static_cast<double>(counters.changes)),
        direct_(static_cast<double>(std::max<std::int64_t>(counters.direct_reads, 0))) {}

  TableUse observe(const TableFacts& facts, const TableSize* size) && {
    use_ = {.facts = facts,
            .answers = settings_.answers_for(facts.name),
            .costs = AccessCosts::of(system_.limits)};
    // A list without the key option still shows a state or a size for a buffered table.
    const bool counted_buffered = counters_.has_state || counters_.bytes > 0;
    use_.buffering =
        facts.buffering.value_or(Buffering{counted_buffered ? BufferType::generic : BufferType::none});
    use_.setting_differs =
        use_.buffering ? counters_.type == BufferType::none && !counted_buffered
                       : counted_buffered && counters_.type.value_or(BufferType::none) != BufferType::none;
    use_.lacks_room = counters_.lacks_room && use_.buffering;
    use_.bytes_held = std::max<std::int64_t>(counters_.bytes, 0);
    measure_size(size);
    const std::vector<AccessHabit> seen = read_statements();
    use_.changes = {{changes_, use_.key.fields}};
    if (use_.buffering) {
      describe_buffered_reads(seen);
    } else if (!seen.empty()) {
      add_reads(seen, reads_);
    } else {
      const double other_rows =
          counters_.rows < 0
              ? usual_rows_read
              : (static_cast<double>(counters_.rows) - direct_ - changes_) / std::max(1.0, reads_ - direct_);
      use_.reads = {{direct_, use_.key.fields},
                    {reads_ - direct_, use_.key.client_fields(), std::clamp(other_rows, 1.0, use_.rows)}};
    }
    if (timed_call_us_ && (use_.buffering ? use_.bypass_share >= 0.5 : use_.has_statements))
      use_.costs.db_call_us = *timed_call_us_;
    if (counters_.calls >= 0)
      use_.db_seconds =
          use_.costs.db_seconds(static_cast<double>(counters_.calls),
                                static_cast<double>(counters_.rows < 0 ? counters_.calls : counters_.rows));
    if (counters_.rows >= 0) use_.db_rows = static_cast<double>(counters_.rows);
    return std::move(use_);
  }

 private:
  void measure_size(const TableSize* size) {
    const TableFacts& facts = use_.facts;
    knows_rows_ = size != nullptr && size->rows >= 0;
    // A column store packs rows far more tightly than the buffer does.
    if (size != nullptr)
      use_.size = {std::max(size->size.count, knows_rows_
                                                  ? std::min(size->rows, std::int64_t{1} << 40U) *
                                                        std::min<std::int64_t>(facts.row_bytes, 1 << 20)
                                                  : 0)};
    if (use_.bytes_held > 0 && (use_.buffering.type == BufferType::full || use_.size))
      use_.size = std::max(use_.size.value_or(Bytes()), Bytes{use_.bytes_held});
    const double row_bytes = facts.row_bytes > 0 ? static_cast<double>(facts.row_bytes) : usual_row_bytes;
    use_.rows = std::max(
        1.0, knows_rows_ ? static_cast<double>(size->rows)
                         : static_cast<double>(use_.size.value_or(Bytes{use_.bytes_held}).count) / row_bytes);
    use_.key = {facts.keys.empty() ? std::clamp(use_.buffering.generic_fields + 1, 3, most_key_fields)
                                   : static_cast<int>(facts.keys.size()),
                facts.client_dependent.value_or(true)};
    use_.key_values = even_key_values(use_.key.fields, use_.key.client_dependent, std::min(use_.rows, 1e9));
  }

  /// Also where a generic key's length is not known, or does not fit.
  int present_fields() const {
    return std::clamp(use_.buffering.unit_fields(use_.key), use_.key.client_fields(), use_.key.fields);
  }

  /// The reads in ST04, without those that the present buffering can answer.
  std::vector<AccessHabit> read_statements() {
    const Release release = settings_.release.value_or(Release());
    std::vector<AccessHabit> habits;
    double timed = 0;
    double seconds = 0;
    for (const FoundStatement* statement : statements_) {
      const CachedStatement& cached = *statement->cached;
      const auto executions = static_cast<double>(cached.executions);
      if (statement->access.kind != SqlAccess::Kind::read || executions <= 0) continue;
      const double rows_each = cached.rows < 0 ? 1 : static_cast<double>(cached.rows) / executions;

      if (use_.buffering) {
        const SqlVerdict verdict = judge(statement->access, use_.facts, release);
        if (verdict.kind != SqlVerdict::Kind::bypasses) continue;
        if (use_.worst_statement.empty())
          use_.worst_statement = say("{place}: {reason}", statement->place(), verdict.reason);
      }
      const std::optional<int> fields = fields_given(statement->access, release);
      if (fields) habits.push_back({executions, *fields, rows_each});
      // Only the time of a statement that would leave the database counts.
      if (cached.seconds > 0 && statement->access.tables.size() == 1 && (use_.buffering || fields >= 0)) {
        timed += executions;
        seconds +=
            std::max(cached.seconds / 2, cached.seconds - use_.costs.db_seconds(0, rows_each * executions));
      }
    }
    if (timed > 0) timed_call_us_ = seconds / timed * 1e6;
    // A list that has few of the table's reads says little about the rest.
    const double to_explain = use_.buffering ? 0 : reads_ / 10;
    if (TableUse::count_of(habits) <= to_explain) return {};
    use_.has_statements = true;
    return habits;
  }

  std::optional<int> fields_given(const SqlAccess& access, Release release) const {
    TableFacts trial = use_.facts;
    std::optional<int> fields;
    for (const Buffering kind : bufferings_for(use_.key)) {
      trial.buffering = kind;
      const SqlVerdict::Kind verdict = judge(access, trial, release).kind;
      if (verdict == SqlVerdict::Kind::bypasses) return fields.value_or(AccessHabit::bypassing);
      if (verdict == SqlVerdict::Kind::unknown) break;
      fields = kind.unit_fields(use_.key);
    }
    return fields;
  }

  /// `count` reads, in the proportions of `habits`.
  void add_reads(const std::vector<AccessHabit>& habits, double count) {
    std::map<int, AccessHabit> by_fields;
    for (const AccessHabit& habit : habits) {
      AccessHabit& sum = by_fields.try_emplace(habit.fields, AccessHabit{0, habit.fields, 0}).first->second;
      sum = {sum.count + habit.count, habit.fields, sum.rows_each + habit.count * habit.rows_each};
    }
    for (const auto& [fields, sum] : by_fields)
      use_.reads.push_back(
          {count * sum.count / TableUse::count_of(habits), fields, sum.rows_each / sum.count});
  }

  /// The most database reads that first loads and invalidations can explain.
  double explained_db_reads() const {
    constexpr double smallest_row = 16;
    constexpr double clients = 10;
    const double rows = knows_rows_           ? use_.rows
                        : use_.bytes_held > 0 ? static_cast<double>(use_.bytes_held) / smallest_row
                                              : reads_;
    const double invalidations =
        std::max(static_cast<double>(counters_.invalidations), changes_ * system_.servers);
    if (use_.buffering.type == BufferType::single) return rows * (system_.servers + invalidations);
    return (use_.buffering.type == BufferType::full ? clients : rows) * system_.servers +
           invalidations * (std::max(system_.local_wait, system_.sync_wait) + 1);
  }

  void describe_buffered_reads(const std::vector<AccessHabit>& seen) {
    const bool single = use_.buffering.type == BufferType::single;
    double bypassing = 0;
    double for_want_of_key = 0;
    if (counters_.calls >= 0 && reads_ > 0) {
      const double db_reads = std::clamp(static_cast<double>(counters_.calls) - changes_, 0.0, reads_);
      const double explained = explained_db_reads();
      // A read of several rows that reaches the database is hardly a single record's load.
      if (single && counters_.direct_reads >= 0)
        for_want_of_key = std::clamp(db_reads - std::min(direct_, explained), 0.0, reads_ - direct_);
      bypassing = use_.lacks_room ? 0 : std::max(for_want_of_key, db_reads - explained);
      use_.hit_ratio = 1 - db_reads / reads_;
      use_.bypass_share = bypassing / reads_;
    }
    const double some_rows = std::min(usual_rows_read, use_.rows);
    const double direct = std::min(direct_, reads_ - bypassing);
    use_.reads = {{direct, use_.key.fields},
                  {reads_ - bypassing - direct, present_fields(), single ? 1 : some_rows}};
    if (!seen.empty()) return add_reads(seen, bypassing);
    for_want_of_key = std::min(for_want_of_key, bypassing);
    use_.reads.push_back({for_want_of_key, use_.key.client_fields(), some_rows});
    use_.reads.push_back({bypassing - for_want_of_key, AccessHabit::bypassing});
  }

  const Counters& counters_;
  std::span<const FoundStatement* const> statements_;
  const BufferSettings& settings_;
  const BufferSystem& system_;
  double reads_;
  double changes_;
  double direct_;
  bool knows_rows_ = false;
  std::optional<double> timed_call_us_;
  TableUse use_;
};

}  // namespace

double TableUse::served_share(Buffering kind) const {
  double served = 0;
  for (const AccessHabit& habit : reads)
    served += kind && habit.fields >= std::min(kind.unit_fields(key), key.fields) ? habit.count : 0;
  return served > 0 ? served / read_count() : 0;
}

std::vector<TableUse> observe_tables(const Snapshot& data, const BufferSettings& settings,
                                     const BufferSystem& system) {
  std::map<Name, Counters> counters;
  for (const TableCalls& row : data.buffers.calls) counters[row.table].add(row, data.names[row.state]);
  std::map<Name, const TableSize*> sizes;
  for (const TableSize& size : data.table_sizes) sizes[size.table] = &size;
  const std::vector<FoundStatement> statements = cached_statements(data);
  std::map<std::string_view, std::vector<const FoundStatement*>> by_table;
  for (const FoundStatement& statement : statements) {
    for (const std::string& table : statement.access.tables) by_table[table].push_back(&statement);
  }
  const Dictionary tables = dictionary_of(data, settings);
  std::vector<TableUse> uses;
  uses.reserve(counters.size());
  for (const auto& [name, sum] : counters)
    uses.push_back(Observer(sum, by_table[data.names[name]], settings, system)
                       .observe(tables.at(data.text(name)), sizes[name]));
  return uses;
}

}  // namespace basiscope
