#include <cmath>

#include "read/values/evidence.hpp"
#include "sap/import/tables.hpp"
#include "sap/parameters.hpp"
#include "util/number.hpp"

namespace basiscope {
namespace {

constexpr std::int64_t largest_counter = std::int64_t{1} << 52U;

std::int64_t counter(FieldReader& row, const Column& column) {
  return column ? row.integer(column, largest_counter).value_or(0) : -1;
}

/// The first word in the titles that has the shape host_SID_nn.
std::string instance_in(const std::vector<std::string>& titles) {
  for (std::string title : titles) {
    std::replace_if(
        title.begin(), title.end(),
        [](char c) {
          return is_blank(c) || contains("|:,;()\"", {&c, 1});
        },
        ' ');
    for (const std::string_view word : split(title, ' ')) {
      if (host_of(word) != word) return std::string(word);
    }
  }
  return {};
}

/// The first date, with the time after it, that follows a word of that `role` in a title. Unknown if it reads
/// both ways, and no other date of the titles shows its order.
LocalTime time_after(Word role, const Heading& heading, DateOrder order) {
  constexpr std::size_t most_words_between = 5;
  std::string text = join(heading.titles, " ");
  std::replace_if(
      text.begin(), text.end(), [](char c) { return is_blank(c) || c == '|' || c == ','; }, ' ');
  std::vector<std::string_view> words = split(text, ' ');
  std::erase(words, "");
  DateEvidence seen;
  for (const std::string_view word : words) seen.add(word, 0);
  if (static_cast<bool>(seen.day_first) != static_cast<bool>(seen.month_first))
    order = seen.day_first ? DateOrder::day_first : DateOrder::month_first;
  std::string before;
  std::size_t between = 0;
  for (std::size_t i = 0; i + 1 < words.size() && between <= most_words_between; ++i) {
    const DateValue date = read_date(words[i], order);
    const TimeValue time = read_time(words[i + 1]);
    if (between > 0 && date.reading == Reading::ambiguous) return {};
    if (between > 0 && date.reading == Reading::valid && time.reading == Reading::valid)
      return LocalTime(date.day * one_day + time.seconds);
    between += heading.words->is_in(role, before.append(words[i])) ? 1 : 0;
  }
  return {};
}

TableCalls::Frame frame_in(const std::string& head, const Words& words) {
  using enum TableCalls::Frame;
  for (const auto& [role, frame] : {std::pair(Word::previous_day, day),
                                    {Word::previous_week, week},
                                    {Word::previous_month, month},
                                    {Word::since_startup, since_startup},
                                    {Word::open_period, open}}) {
    if (words.is_in(role, head)) return frame;
  }
  return unstated;
}

std::optional<BufferType> key_option(FieldReader& row, const Column& column) {
  if (!column) return std::nullopt;
  const std::string word = lower(row.text(column));
  if (word == "sng" || word == "p" || word.starts_with("single")) return BufferType::single;
  if (word == "g" || word.starts_with("gen")) return BufferType::generic;
  if (word == "x" || word.starts_with("ful")) return BufferType::full;
  // ST05's words for a table that is not buffered.
  if (!word.empty() && !word.starts_with("de") && !word.starts_with("no") &&
      !contains("|-|cust|ddic|", '|' + word + '|'))
    row.reject(column, say("this is not a buffering type"), say("It must be sng, gen, ful or empty."));
  return BufferType::none;
}

/// Percentages have at most two decimals, so either mark is a decimal one.
double share_in(FieldReader& row, const Column& column) {
  std::string cell(row.text(column));
  std::erase_if(cell, [](char c) { return c == '%' || c == ' '; });
  if (cell.empty()) return -1;
  std::replace(cell.begin(), cell.end(), ',', '.');
  const std::optional<double> percent = read_decimal(cell, DecimalMark::point);
  if (percent && *percent >= 0 && *percent <= 100) return *percent / 100;
  row.reject(column, say("this is not a percentage"), say("Correct the row, or save the screen again."));
  return -1;
}

std::optional<BufferGauge::Holds> table_buffer_named(std::string_view cell) {
  std::string name = lower(cell);
  std::erase_if(name, [](char c) { return !is_letter(c); });
  if (contains(name, "generic")) return BufferGauge::Holds::generic;
  if (contains(name, "singlerecord")) return BufferGauge::Holds::single;
  if (contains("|buffer|tables|tablesbuffer|tablebuffer|", '|' + name + '|')) return BufferGauge::Holds::all;
  return std::nullopt;
}

/// Whether a row of ST02 belongs to one of the tables below the buffers, which have other columns. Outside an
/// unconverted list no frame sets them apart. They last until the buffers of another server begin.
bool is_further_table(std::string_view first_cell, bool row_above_is) {
  const std::string name = lower(first_cell);
  if (name.starts_with("sap memory") || name.starts_with("call stat")) return true;
  return row_above_is && !name.starts_with("nametab") && name != "program";
}

}  // namespace

PumpResult import_table_calls(const Import& in) {
  if (!in["TOTAL"] && !(in["DIRECT"] && in["SEQUENTIAL"])) {
    throw Failure(
        {.cause = say("this reads as ST10, but it has neither the total nor both kinds of reads"),
         .remedy = say("Save the list with those columns, or give their headings in the config: {setting}.",
                       mapping_setting("ST10", R"(DIRECT = "..." and SEQUENTIAL = "...")"))});
  }
  const std::string head = join(in.table.heading().titles, " ");
  const Words& words = *in.options.read.words;
  const bool of_all_servers = !in["SERVER"] && words.is_in(Word::all_servers, head);
  const std::string instance = of_all_servers ? "" : instance_in(in.table.heading().titles);
  const TableCalls::Frame frame = frame_in(head, words);
  return import_in_order(in, in.snapshot.buffers.calls, [&](FieldReader& row, std::int64_t /*line*/) {
    row.required(in["TABNAME"]);
    TableCalls calls{.table = row.code(in["TABNAME"]),
                     .server = in["SERVER"] ? row.name(in["SERVER"]) : row.intern(instance),
                     .state = row.intern(lower(row.text(in["STATE"]))),
                     .type = key_option(row, in["KEYOPT"]),
                     .bytes = std::max(counter(row, in["BUFFERSIZE"]), counter(row, in["MAXSIZE"])),
                     .invalidations = counter(row, in["INVALIDATIONS"]),
                     .direct_reads = counter(row, in["DIRECT"]),
                     .changes = counter(row, in["CHANGES"]),
                     .calls = in["CALLS"] ? counter(row, in["CALLS"])
                                          : std::max(counter(row, in["OPENS"]), counter(row, in["FETCHES"])),
                     .rows = counter(row, in["ROWS"]),
                     .input = in.input,
                     .frame = frame,
                     .of_all_servers = of_all_servers};
    const std::int64_t total = counter(row, in["TOTAL"]);
    const std::int64_t sequential = counter(row, in["SEQUENTIAL"]);
    calls.reads =
        calls.direct_reads >= 0 && sequential >= 0 ? calls.direct_reads + sequential : total - calls.changes;
    if (calls.direct_reads < 0 && sequential >= 0) calls.direct_reads = calls.reads - sequential;
    if (calls.reads < std::max({std::int64_t{0}, calls.direct_reads, sequential}))
      row.reject(in["TOTAL"], say("the total is less than its parts"),
                 say("Check the headings in the config."));
    return std::optional(calls);
  });
}

PumpResult import_buffer_gauges(const Import& in) {
  const Heading& heading = in.table.heading();
  const DateOrder order = in.options.read.date_order;
  const LocalTime started = time_after(Word::startup, heading, order);
  const LocalTime taken = time_after(Word::snapshot, heading, order);
  const std::string instance = instance_in(heading.titles);
  std::vector<BufferGauge>& gauges = in.snapshot.buffers.gauges;
  const std::size_t before = gauges.size();
  bool in_further_table = false;
  PumpResult result =
      import_in_order(in, gauges, [&](FieldReader& row, std::int64_t /*line*/) -> std::optional<BufferGauge> {
        in_further_table = is_further_table(row.text(in["BUFFER"]), in_further_table) && !in["SERVER"];
        const std::optional<BufferGauge::Holds> holds = table_buffer_named(row.text(in["BUFFER"]));
        if (!holds || in_further_table) return std::nullopt;
        const auto figure = [&](const char* field) {
          return row.integer(in[field], largest_counter).value_or(-1);
        };
        const BufferGauge gauge{*holds,
                                share_in(row, in["HITRATIO"]),
                                figure("ALLOC_KB"),
                                figure("FREE_KB"),
                                share_in(row, in["FREE_PERCENT"]),
                                figure("DIR_SIZE"),
                                figure("FREE_ENTRIES"),
                                figure("SWAPS"),
                                started && taken > started ? taken - started : 0,
                                in["SERVER"] ? row.name(in["SERVER"]) : row.intern(instance),
                                in.input};
        if (gauge.allocated_kb >= 0 && gauge.free_kb > gauge.allocated_kb)
          row.reject(in["FREE_KB"], say("more is free than is allocated"),
                     say("Check the headings in the config."));
        // A heading has no figures.
        return gauge.hit_ratio < 0 && gauge.allocated_kb < 0 && gauge.swaps < 0 ? std::nullopt
                                                                                : std::optional(gauge);
      });
  if (gauges.size() == before) {
    in.snapshot.warnings.push_back(
        {.cause = say("this ST02 list has no usable row of a table buffer"),
         .remedy = say("It needs Tables Buffer, or Generic Key and Single record.")});
  }
  return result;
}

PumpResult import_statements(const Import& in) {
  std::pair<Column, double> time{in["TIME_US"], 1e-6};
  if (in["TIME_MS"]) time = {in.columns.amounts("TIME_MS"), 1e-3};
  if (in["TIME_S"]) time = {in.columns.amounts("TIME_S"), 1};
  return import_in_order(in, in.snapshot.buffers.statements, [&](FieldReader& row, std::int64_t line) {
    // Microseconds are whole, so their 1.200 is not ambiguous.
    const std::optional<std::int64_t> whole =
        time.second < 1e-3 ? read_integer(row.text(time.first), DecimalMark::unknown) : std::nullopt;
    const double amount = whole ? static_cast<double>(*whole) : row.amount(time.first);
    return std::optional(CachedStatement{row.intern(row.required(in["STATEMENT"])),
                                         counter(row, in["EXECUTIONS"]), counter(row, in["ROWS"]),
                                         amount > 0 ? amount * time.second : -1, line, in.input});
  });
}

PumpResult import_parameters(const Import& in) {
  return import_in_order(in, in.snapshot.buffers.parameters,
                         [&](FieldReader& row, std::int64_t /*line*/) -> std::optional<ProfileParameter> {
                           const std::string name = lower(row.text(in["PARAMETER"]));
                           const std::string_view own = row.text(in["VALUE"]);
                           const std::string_view value = own.empty() ? row.text(in["DEFAULT"]) : own;
                           if (value.empty() || !is_buffer_parameter(name)) return std::nullopt;
                           return ProfileParameter{row.intern(name), row.intern(value), in.input};
                         });
}

}  // namespace basiscope
