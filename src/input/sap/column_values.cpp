#include "sap/column_values.hpp"

#include <algorithm>

#include "read/header.hpp"
#include "read/pump.hpp"
#include "read/values/calendars.hpp"

namespace basiscope {
namespace {

bool is_of_type(const std::string& cell, FieldType type) {
  switch (type) {
    case FieldType::integer: return read_integer(cell, DecimalMark::unknown).has_value();
    case FieldType::time: return read_time_field(cell).reading == Reading::valid;
    case FieldType::date:
    case FieldType::timestamp: {
      // A short number would pass for a spreadsheet's serial date.
      const Reading reading = read_date_field(cell, DateOrder::unknown).reading;
      return (cell.size() >= 6 && (reading == Reading::valid || reading == Reading::ambiguous) &&
              !(cell.size() == 6 && all_digits(cell))) ||
             is_islamic_date(cell);
    }
    default: return !is_quantity(cell);
  }
}

/// The date of a time that has none is in the time's own column, or in an unknown one just before it.
void find_dates_of_times(ColumnValues& values, Recognition& found) {
  std::string_view date;
  for (const Field& field : found.spec->fields) {
    if (field.type == FieldType::time && !date.empty() && !found.has(date) && found.has(field.name)) {
      const std::size_t column = found.columns[field.name].front();
      if (values.are(FieldType::date, column)) {
        found.columns[date] = std::move(found.columns.extract(field.name).mapped());
      } else if (column > 0 && !found.reads(column - 1) && !found.by_name.contains(field.name) &&
                 values.are(FieldType::date, column - 1)) {
        found.columns[date] = {column - 1};
      }
    }
    date = field.type == FieldType::date ? field.name : "";
  }
}

/// An end without its time of day would make each run one of which only the day is known.
void leave_out_end_without_time(ColumnValues& values, Recognition& found) {
  if (!found.has("STRTTIME") || !found.has("ENDDATE") || found.has("ENDTIME") || found.has(count_field))
    return;
  const std::vector<std::string>& ends = values.of(found.columns["ENDDATE"].front());
  const auto has_time = [](const auto& cell) { return read_date_field(cell, DateOrder::day_first).time > 0; };
  if (std::any_of(ends.begin(), ends.end(), has_time)) return;
  found.columns.erase("ENDDATE");
  found.notes.push_back({.cause = say("it has ENDDATE but no ENDTIME, so no run has a runtime"),
                         .remedy = say("Export ENDTIME too, or give its heading: {mapping}.",
                                       mapping_setting(found.spec->name, R"(ENDTIME = "heading")"))});
}

/// Whether some runs have finished, and none of them has this date.
bool is_unset_in_finished_runs(const char* date, ColumnValues& values, Recognition& found) {
  if (!found.has(date) || !found.has("STATUS")) return false;
  const std::vector<std::string>& statuses = values.of(found.columns["STATUS"].front());
  const std::vector<std::string>& dates = values.of(found.columns[date].front());
  bool has_finished = false;
  for (std::size_t row = 0; row < dates.size(); ++row) {
    if (find_job_status(statuses[row]) != JobStatus::finished) continue;
    if (is_of_type(dates[row], FieldType::date)) return false;
    has_finished = true;
  }
  return has_finished;
}

/// No job starts before it is due, and each that has finished has a start and an end. Else the labels that
/// were told apart by their order are those of other fields.
void doubt_impossible_times(ColumnValues& values, Recognition& found) {
  const std::array fields{"SDLSTRTDT", "SDLSTRTTM", "STRTDATE", "STRTTIME"};
  const auto is_by_label = [&](const char* field) {
    return found.has(field) && !found.by_name.contains(field);
  };
  if (!std::all_of(fields.begin(), fields.end(), is_by_label)) return;
  const auto cells = [&](std::size_t nth) -> const auto& {
    return values.of(found.columns[fields[nth]].front());
  };
  std::int64_t early_over_late = 0;
  for (std::size_t row = 0; row < cells(0).size(); ++row) {
    const Seconds delay = read_time_field(cells(3)[row]).seconds - read_time_field(cells(1)[row]).seconds;
    if (cells(0)[row] == cells(2)[row] && delay != 0) early_over_late += delay < 0 ? 1 : -1;
  }
  const bool is_impossible = early_over_late > 0 || is_unset_in_finished_runs("STRTDATE", values, found) ||
                             is_unset_in_finished_runs("ENDDATE", values, found);
  for (std::size_t nth = 0; nth < 2 && is_impossible; ++nth) {
    std::vector<std::size_t>& columns = found.columns[fields[nth + 2]];
    columns.insert(columns.begin(), found.columns.extract(fields[nth]).mapped().front());
  }
}

/// A column of dates that gives each table once on each of several days dates the samples, whatever its
/// heading.
void find_days_of_samples(ColumnValues& values, std::size_t columns, Recognition& found) {
  if (found.spec->id != TableId::table_sizes || !found.has("TABLE_NAME") || found.has("SAMPLE_TIME")) return;
  const auto distinct = [&](std::size_t column) {
    return std::set<std::string>(values.of(column).begin(), values.of(column).end()).size();
  };
  for (std::size_t column = 0; column < columns; ++column) {
    if (found.reads(column) || !values.are(FieldType::date, column) || distinct(column) < 2) continue;
    const std::size_t rows = values.of(column).size();
    const std::size_t tables = distinct(found.columns["TABLE_NAME"].front());
    // A table may be missing on some days.
    if (rows > tables && rows * 4 >= tables * distinct(column) * 3) found.columns["SAMPLE_TIME"] = {column};
  }
}

/// The layout of SM37 after the job's name and its icons. Older releases end after the delay.
constexpr auto overview_fields =
    std::to_array<std::pair<std::string_view, FieldType>>({{"SDLUNAME", FieldType::text},
                                                           {"STATUS", FieldType::text},
                                                           {"STRTDATE", FieldType::date},
                                                           {"STRTTIME", FieldType::time},
                                                           {"DURATION", FieldType::integer},
                                                           {"DELAY", FieldType::integer},
                                                           {"AUTHCKMAN", FieldType::integer},
                                                           {"DELAY_REASON", FieldType::text}});

/// Whether more than the types of the columns shows that they are jobs, and that the delay is no client.
bool shows_jobs(ColumnValues& values, const Recognition::Columns& places) {
  const auto cells = [&](const char* field) -> const auto& {
    return values.of(places.at(field).front());
  };
  const auto is_client = [](const std::string& cell) { return cell.size() <= 3; };
  const std::set<std::string> statuses(cells("STATUS").begin(), cells("STATUS").end());
  if (places.contains("AUTHCKMAN"))
    return statuses.size() <= job_statuses.size() &&
           std::all_of(cells("AUTHCKMAN").begin(), cells("AUTHCKMAN").end(), is_client);
  return std::all_of(statuses.begin(), statuses.end(),
                     [](const auto& word) { return find_status_word(word).has_value(); }) &&
         std::any_of(cells("DELAY").begin(), cells("DELAY").end(),
                     [](const auto& cell) { return cell == "0"; });
}

/// The fields of the labelled `columns`, if the first `icons` after the name are those of spool and
/// documentation.
std::optional<Recognition::Columns> overview_places(ColumnValues& values,
                                                    std::span<const std::size_t> columns, std::size_t icons) {
  const auto is_icon = [](const std::string& cell) { return cell.size() <= 1 || cell.starts_with('@'); };
  const std::span<const std::size_t> rest = columns.subspan(1 + icons);
  if (rest.size() + 2 < overview_fields.size() || rest.size() > overview_fields.size() ||
      !values.are(FieldType::text, columns.front()))
    return std::nullopt;
  for (const std::size_t column : columns.subspan(1, icons)) {
    if (!std::all_of(values.of(column).begin(), values.of(column).end(), is_icon)) return std::nullopt;
  }
  Recognition::Columns places{{"JOBNAME", {columns.front()}}};
  for (std::size_t i = 0; i < rest.size(); ++i) {
    const auto [field, type] = overview_fields[i];
    // A user may have a number for a name, and a job that started on time has no reason for a delay.
    if (field != "SDLUNAME" && field != "DELAY_REASON" && !values.are(type, rest[i])) return std::nullopt;
    places[field] = {rest[i]};
  }
  return shows_jobs(values, places) ? std::optional(places) : std::nullopt;
}

}  // namespace

const std::vector<std::string>& ColumnValues::of(std::size_t column) {
  constexpr std::size_t telling_rows = 1000;
  if (!columns_.empty()) return columns_[column];
  const std::unique_ptr<TableReader> table = source_.open(with_known_labels(options_));
  columns_.resize(table->heading().labels.size());
  visit_rows(*table, [&](const RowView& row, std::int64_t /*line*/) {
    for (std::size_t i = 0; i < columns_.size(); ++i) columns_[i].emplace_back(row[i] == "?" ? "" : row[i]);
    return columns_.front().size() < telling_rows;
  });
  return columns_[column];
}

std::ptrdiff_t ColumnValues::filled(std::size_t column) {
  return std::ssize(of(column)) - std::count(of(column).begin(), of(column).end(), "");
}

bool ColumnValues::are(FieldType type, std::size_t column) {
  const auto fits = [&](const std::string& cell) { return !cell.empty() && is_of_type(cell, type); };
  return std::count_if(of(column).begin(), of(column).end(), fits) * 2 > filled(column);
}

void settle_by_values(ColumnValues& values, const std::vector<std::string>& labels, Recognition& found) {
  find_dates_of_times(values, found);
  leave_out_end_without_time(values, found);
  doubt_impossible_times(values, found);
  find_days_of_samples(values, labels.size(), found);
  for (auto& [field, columns] : found.columns) {
    const FieldType type = found.spec->field(field)->type;
    const auto cannot_be = [&](std::size_t column) { return !values.are(type, column); };
    // WE02 heads its traffic light like the status beside it.
    if (columns.size() > 1 && type == FieldType::integer &&
        !std::all_of(columns.begin(), columns.end(), cannot_be))
      std::erase_if(columns, cannot_be);
  }
  // Sources differ on the order of these two. Each run has the server that ran it, and few have a target.
  if (found.has("EXECSERVER") && found.has("REAXSERVER")) {
    std::size_t& target = found.columns["EXECSERVER"].front();
    std::size_t& actual = found.columns["REAXSERVER"].front();
    if (labels[target] == labels[actual] && !found.by_name.contains("REAXSERVER") &&
        values.filled(target) > values.filled(actual))
      std::swap(target, actual);
  }
}

std::optional<Recognition> as_job_overview(ColumnValues& values, const std::vector<std::string>& labels,
                                           const std::optional<Recognition>& found,
                                           const ImportOptions& options) {
  constexpr std::size_t most_icons = 2;
  const auto is_known = [&](const auto& each) {
    return each.first == "DELAY_REASON" || found->has(each.first);
  };
  if (found &&
      (table_behind(found->spec->id) != TableId::jobs || found->has("ENDDATE") ||
       (found->has("JOBNAME") && std::all_of(overview_fields.begin(), overview_fields.end(), is_known))))
    return std::nullopt;
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < labels.size(); ++column) {
    if (!labels[column].empty()) columns.push_back(column);
  }
  std::optional<Recognition::Columns> places;
  for (std::size_t icons = 0; !places && icons <= most_icons && icons < columns.size(); ++icons)
    places = overview_places(values, columns, icons);
  if (!places) return std::nullopt;

  Recognition list = match_columns(spec_of(TableId::job_list), labels, options);
  std::vector<Value> added;
  for (const auto& [field, column] : *places) {
    if (list.has(field) ? list.columns[field] != column : list.reads(column.front())) return std::nullopt;
    if (list.columns.emplace(field, column).second)
      added.emplace_back(say("\"{heading}\" as {field}", labels[column.front()], field));
  }
  if (added.empty()) return std::nullopt;
  list.notes.push_back(
      {.cause = say("some headings are not known, so they are read by their place in SM37's standard layout: "
                    "{columns}",
                    listed(added)),
       .remedy = say("If you have moved its columns, say which is which: {mapping}.",
                     mapping_setting("SM37", R"(FIELD = "heading")"))});
  return list;
}

}  // namespace basiscope
