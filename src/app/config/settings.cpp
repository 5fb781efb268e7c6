#include "config/settings.hpp"

#include "config/parse.hpp"
#include "options/options.hpp"
#include "read/bytes/encoding.hpp"
#include "util/say.hpp"

namespace basiscope {
namespace {

template <class T>
Result<void> assign(T& target, Result<T> value) {
  return std::move(value).map([&](T parsed) { target = std::move(parsed); });
}

}  // namespace

std::vector<ThresholdMember> thresholds_of(Settings& settings) {
  constexpr double years = 36'500;
  constexpr double many = 100'000;
  BufferSettings& buffer = settings.buffering;
  // clang-format off
  return {














      {"buffer_change_limit_percent", &buffer.change_limit_percent, 0, 100, "No table is buffered whose changes pass this share of its accesses"},
      {"buffer_change_percent", &buffer.small_change_percent, 0, 100, "A table under 1 MB may have this many changes per 100 reads"},
      {"buffer_change_percent_1mb", &buffer.change_percent_from_1mb, 0, 100, "One from 1 MB may have this many"},
      {"buffer_change_percent_5mb", &buffer.change_percent_from_5mb, 0, 100, "One from 5 MB may have this many"},
      {"buffer_size_mb", &buffer.size_mb, 0, many, "The largest table to buffer"},
      {"buffer_stable_size_mb", &buffer.stable_size_mb, 0, many, "The largest one that is very stable and much read"},
      {"buffer_share_percent", &buffer.share_percent, 0, 100, "Take care with a table above this share of the buffer"},
      {"buffer_least_reads", &buffer.least_reads, 0, 1e12, "A table with fewer reads a day is seldom read"},
      {"buffer_strong_reads", &buffer.strong_reads, 0, 1e12, "One with so many is much read, which is a reason to change even a table of SAP's"},
      {"buffer_bypass_percent", &buffer.bypass_percent, 1, 100, "A buffer is bypassed if this share of the reads passes it by"},
      {"buffer_free_percent", &buffer.free_percent, 0, 100, "This share of a buffer's space and directory entries must stay free"},
      {"buffer_swaps_per_day", &buffer.swaps_per_day, 0, 1e12, "A buffer with more swaps a day swaps heavily"},
      {"buffer_hit_percent", &buffer.hit_percent, 0, 100, "A table buffer should reach this hit ratio"},
      {"cpu_free_percent", &buffer.cpu_free_percent, 0, 100, "This share of the CPU must stay free"},
      {"db_call_us", &buffer.costs.db_call_us, 0, 1e7, "Microseconds of a database call, for modelled times"},
      {"db_row_us", &buffer.costs.db_row_us, 0, 1e7, "Those of each row that it reads or changes"},
      {"buffer_read_us", &buffer.costs.buffer_read_us, 0, 1e7, "Those of a read from the buffer"}};
  // clang-format on
}

Result<void> map_column(std::string_view table, std::string_view field, const std::string& heading,
                        ImportOptions& import) {
  const Result<const TableSpec*> spec = find_spec(table, import.columns);
  if (!spec) return fail(spec.error());
  if ((*spec)->field(upper(field)) == nullptr) {
    std::vector<std::string> known;
    for (const Field& each : (*spec)->fields) known.emplace_back(each.name);
    return fail({.value = std::string(field),
                 .cause = say("this is not a field that is read from {table}", (*spec)->name),
                 .remedy = Message(say("The field comes first, and then your heading."))
                               .add(suggest(upper(field), known))});
  }
  std::string& headings = import.columns[(*spec)->id][upper(field)];
  headings = headings.empty() ? heading : heading + '\n' + headings;
  return {};
}

std::span<const InputSetting> input_settings() {
  using Text = std::string_view;
  static constexpr std::array<InputSetting, 5> settings{{
      {options::zone, "tz", "Europe/Berlin",
       [](Text text, ImportOptions& to) { return assign(to.zone, Zone::named(text)); }},
      {options::encoding, "encoding", "windows-1250",
       [](Text text, ImportOptions& to) { return assign(to.read.encoding, find_encoding(text)); }},
      {options::separator, "separator", ";",
       [](Text text, ImportOptions& to) { return assign(to.read.separator, parse_separator(text)); }},
      {options::date_order, "date_order", "dmy",
       [](Text text, ImportOptions& to) { return assign(to.read.date_order, parse_date_order(text)); }},
      {options::decimal_mark, "decimal_mark", "comma",
       [](Text text, ImportOptions& to) { return assign(to.read.decimal_mark, parse_decimal_mark(text)); }},
  }};
  return settings;
}

}  // namespace basiscope
