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

void take_times_for_dates(ColumnValues& values, Recognition& found) {
  std::string_view date;
  for (const Field& field : found.spec->fields) {
    if (field.type == FieldType::time && !date.empty() && !found.has(date) && found.has(field.name) &&
        values.are(FieldType::date, found.columns[field.name].front()))
      found.columns[date] = std::move(found.columns.extract(field.name).mapped());
    date = field.type == FieldType::date ? field.name : "";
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
  take_times_for_dates(values, found);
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
