#include "buffer/sim/trace.hpp"

#include <array>
#include <numeric>

#include "read/pump.hpp"
#include "util/number.hpp"
#include "util/say.hpp"

namespace basiscope {
namespace {

constexpr std::array<std::string_view, 7> trace_columns{"time_s", "server",   "op",        "table",
                                                        "key",    "commit_s", "rollback_s"};
enum TraceColumn : std::size_t {
  time_column,
  server_column,
  op_column,
  table_column,
  key_column,
  commit_column,
  rollback_column
};

constexpr std::array<std::string_view, 6> op_words{"read",  "read_missing", "read_bypass",
                                                   "write", "write_where",  "write_native"};

/// Sorts before every character of a field, so that a prefix comes just before its keys.
constexpr char field_end = '\1';

int fields_in(std::string_view key) {
  return static_cast<int>(std::count(key.begin(), key.end(), field_end));
}

/// The keys and prefixes that a trace names for one table.
class NamedKeys {
 public:
  std::uint32_t add(std::string_view key, bool exists) {
    const std::size_t index = index_of(names_.intern(key));
    exists_.resize(names_.size());
    exists_[index] = exists_[index] || exists;
    return static_cast<std::uint32_t>(index);
  }

  /// Puts them in order. After that, `place` finds the range of each.
  KeySpace arrange(int key_fields, double rows) {
    exists_.resize(names_.size());
    std::vector<std::uint32_t> order(names_.size());
    std::iota(order.begin(), order.end(), 0);
    const auto text = [&](std::uint32_t index) { return names_[Name{index}]; };
    std::sort(order.begin(), order.end(),
              [&](std::uint32_t a, std::uint32_t b) { return text(a) < text(b); });
    const auto is_row = [&](std::uint32_t index) {
      return exists_[index] && fields_in(text(index)) == key_fields;
    };
    const auto seen = static_cast<double>(std::count_if(order.begin(), order.end(), is_row));
    KeySpace keys;
    auto shown = std::make_shared<std::vector<std::string>>();
    places_.assign(order.size(), {0, static_cast<std::uint32_t>(order.size())});
    std::vector<std::uint32_t> open;
    for (std::string_view before; const std::uint32_t index : order) {
      const std::string_view key = text(index);
      for (; !open.empty() && !key.starts_with(text(open.back())); open.pop_back())
        places_[open.back()].second = keys.size();
      open.push_back(index);
      places_[index].first = keys.size();
      const auto same = std::mismatch(key.begin(), key.end(), before.begin(), before.end()).first;
      keys.add(fields_in({key.begin(), same}), is_row(index) ? std::max(1.0, rows / seen) : 0);
      std::string& name = shown->emplace_back(key.substr(0, key.size() - 1));
      std::replace(name.begin(), name.end(), field_end, '/');
      before = key;
    }
    keys.name = [shown](std::uint32_t key) { return (*shown)[key]; };
    return keys;
  }

  void place(Event& event) const { std::tie(event.first, event.end) = places_[event.first]; }

 private:
  Names names_;
  std::vector<bool> exists_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> places_;
};

class TraceReader {
 public:
  TraceReader(const Heading& heading, const Simulation& simulation)
      : keys(simulation.tables.size()), simulation_(simulation) {
    for (std::size_t column = 0; column < heading.labels.size(); ++column) {
      const auto known = std::find(trace_columns.begin(), trace_columns.end(), lower(heading.labels[column]));
      if (known != trace_columns.end())
        columns_[static_cast<std::size_t>(known - trace_columns.begin())] = column;
      // A mistyped commit_s must not silently commit at once.
      if (known == trace_columns.end() &&
          (contains(lower(heading.labels[column]), "comm") ||
           contains(lower(heading.labels[column]), "rollb")) &&
          lower(heading.labels[column]) != "comment")
        throw Failure({.line = std::max<std::int64_t>(1, heading.lines_before),
                       .value = heading.labels[column],
                       .cause = say("this is not a column of a trace"),
                       .remedy = say("Call it commit_s or rollback_s.")});
    }
    for (const TraceColumn needed : {time_column, server_column, op_column, table_column, key_column}) {
      if (columns_[needed] || (needed == table_column && simulation.tables.size() == 1)) continue;
      throw Failure({.line = std::max<std::int64_t>(1, heading.lines_before),
                     .cause = say("the trace has no column {column}", trace_columns[needed]),
                     .remedy = say("Its first line must be time_s,server,op,table,key.")});
    }
  }

  Event event_in(const RowView& row, std::int64_t line) {
    row_ = &row;
    line_ = line;
    Event event{.time = time_in(time_column)};
    if (event.time < latest_)
      refuse(time_column, say("this is earlier than the row before it"), say("Sort the trace by time."));
    latest_ = event.time;
    const std::int64_t server = read_integer(cell(server_column), DecimalMark::point).value_or(0);
    if (server < 1 || server > simulation_.system.servers)
      refuse(server_column, say("there is no such server"),
             say("The scenario has the servers 1 to {last}.", simulation_.system.servers));
    event.server = static_cast<std::uint8_t>(server - 1);
    const auto op = std::find(op_words.begin(), op_words.end(), lower(cell(op_column)));
    if (op == op_words.end())
      refuse(op_column, say("this is not an operation"),
             suggest(cell(op_column), {op_words.begin(), op_words.end()}));
    event.op = static_cast<Event::Op>(op - op_words.begin());
    event.table = table_index();
    read_key(event);
    read_end(event);
    return event;
  }

  std::vector<NamedKeys> keys;

 private:
  std::string_view cell(TraceColumn column) const {
    return columns_[column] ? (*row_)[*columns_[column]] : "";
  }

  [[noreturn]] void refuse(TraceColumn column, Message cause, Message remedy) const {
    throw Failure({"", line_, std::string(trace_columns[column]), std::string(cell(column)), std::move(cause),
                   std::move(remedy)});
  }

  Micros time_in(TraceColumn column) const {
    const std::string_view text = cell(column);
    const double seconds =
        read_decimal(text, contains(text, ",") ? DecimalMark::comma : DecimalMark::point).value_or(-1);
    if (seconds < 0 || seconds > sim_limits::seconds || (contains(text, ",") && contains(text, ".")))
      refuse(column, say("this is not a time"), say("Give the seconds since the trace began, such as 12.5."));
    return micros_of(seconds);
  }

  std::uint8_t table_index() const {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < simulation_.tables.size(); ++i) {
      if (!columns_[table_column] || equals_ignoring_case(simulation_.tables[i].name, cell(table_column)))
        return static_cast<std::uint8_t>(i);
      names.push_back(simulation_.tables[i].name);
    }
    refuse(table_column, say("the scenario has no such table"), suggest(cell(table_column), names));
  }

  void read_key(Event& event) {
    const int all = simulation_.tables[event.table].key.fields;
    std::string key(cell(key_column));
    if (contains(key, {&field_end, 1}))
      refuse(key_column, say("the key holds a control character"), say("Remove it."));
    const bool needs_all = event.op == Event::Op::write || event.op == Event::Op::read_missing;
    if (!key.empty()) key += '/';
    // A prefix may be written as "100/EUR/".
    if (!needs_all && key.ends_with("//") &&
        (event.op == Event::Op::write_where || std::count(key.begin(), key.end(), '/') != all))
      key.pop_back();
    std::replace(key.begin(), key.end(), '/', field_end);
    const int given = fields_in(key);
    if (given > all || (needs_all && given < all)) {
      refuse(key_column, say("the key has {given:# field|# fields}, and the table {all}", given, all),
             given > all ? say("Separate the fields by /, with the client first, or correct key_fields.")
                         : say("Give the whole key. A write to all rows under a prefix is write_where."));
    }
    event.fields = static_cast<std::uint8_t>(given);
    event.first = keys[event.table].add(key, event.op != Event::Op::read_missing);
  }

  void read_end(Event& event) const {
    event.rolled_back = !cell(rollback_column).empty();
    const TraceColumn column = event.rolled_back ? rollback_column : commit_column;
    event.settled = cell(column).empty() || !event.is_write() ? event.time : time_in(column);
    if (event.rolled_back && !cell(commit_column).empty())
      refuse(column, say("a write is either committed or rolled back"), say("Leave one of the two empty."));
    if (event.settled < event.time)
      refuse(column, say("this is before the write"),
             say("Give the seconds since the trace began, not since the write."));
  }

  const Simulation& simulation_;
  std::array<std::optional<std::size_t>, trace_columns.size()> columns_;
  const RowView* row_ = nullptr;
  std::int64_t line_ = 0;
  Micros latest_ = 0;
};

}  // namespace

void read_trace(const TableSource& source, std::span<const double> rows, Simulation& simulation) try {
  ReadOptions options;
  options.known_labels = [](const std::vector<std::string>& labels) {
    return static_cast<int>(std::count_if(labels.begin(), labels.end(), [](const std::string& label) {
      return std::count(trace_columns.begin(), trace_columns.end(), lower(label)) > 0;
    }));
  };
  const std::unique_ptr<TableReader> table = source.open(options);
  TraceReader reader(table->heading(), simulation);
  auto events = std::make_shared<std::vector<Event>>();
  const PumpResult result = visit_rows(*table, [&](const RowView& row, std::int64_t line) {
    if (events->size() == sim_limits::trace_rows)
      throw Failure({.line = line,
                     .cause = say("a trace may have 20 million rows"),
                     .remedy = say("Cut it, or describe the workload by rates.")});
    events->push_back(reader.event_in(row, line));
    return true;
  });
  if (!result.tally.examples.empty()) throw Failure(result.tally.examples.front());
  if (events->empty())
    throw Failure(
        {.cause = say("the trace has no rows"), .remedy = say("Add a row such as 1,1,read,ZRATES,100/EUR.")});
  for (std::size_t i = 0; i < simulation.tables.size(); ++i) {
    SimTable& each = simulation.tables[i];
    each.keys = std::make_shared<KeySpace>(reader.keys[i].arrange(each.key.fields, rows[i]));
  }
  for (Event& event : *events) reader.keys[event.table].place(event);
  simulation.trace = std::move(events);
} catch (const Failure& failure) {
  rethrow_in(source.name, failure);
}

}  // namespace basiscope
