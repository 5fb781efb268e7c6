#include "sap/column_faults.hpp"

#include <algorithm>

#include "options/named.hpp"
#include "sap/repeated_labels.hpp"

namespace basiscope {
namespace {

constexpr std::size_t most_columns_named = 80;

/// A field whose lack changes the figures, and that may hide behind a heading which is not known.
struct Lack {
  TableId table;
  /// There is no lack with any of these fields.
  std::string_view unless;
  /// Where this field is headed by its name, all others are too. So the user has left the field out.
  std::string_view named;
  Phrase effect;
  std::string_view mapped;
  std::string_view keys;
};

constexpr auto lacks = std::to_array<Lack>(
    {{TableId::jobs, "ENDDATE COUNT", "STRTDATE",
      say("no column is known as the duration in seconds or the end, so no run has a runtime"), "SM37",
      R"(DURATION = "#number")"},
     {TableId::spool, "RQDELTIME", "RQCRETIME",
      say("no column is known as the time of expiry, so none is found expired"), "TSP01",
      R"(RQDELTIME = "#number")"},
     {TableId::idocs, "DOCNUM COUNT", "",
      say("no column is known as the count, so each row is taken for one IDoc"), "EDIDC",
      R"(COUNT = "#number")"}});

/// Each as `#3 "Start date"`, with the number by which the user can map it.
Message numbered(const std::vector<std::size_t>& columns, const std::vector<std::string>& labels) {
  std::vector<Value> names;
  for (const std::size_t column : columns) {
    const auto before = std::span(labels).first(column);
    const auto number = std::ssize(before) - std::count(before.begin(), before.end(), "") + 1;
    names.emplace_back(say("#{number} \"{heading}\"", Value::id(number), labels[column]));
  }
  return listed(names, most_columns_named);
}

std::vector<std::size_t> unread_columns(const Recognition& found, const std::vector<std::string>& labels) {
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < labels.size(); ++column) {
    if (!labels[column].empty() && !found.reads(column)) columns.push_back(column);
  }
  return columns;
}

Message doubt_about(std::string_view field, const Recognition& found,
                    const std::vector<std::string>& labels) {
  const Message columns = numbered(found.columns.at(field), labels);
  std::vector<std::string_view> fields = labelled_like(*found.spec, field);
  // A date is no time of day, although SE16 may label them alike.
  std::erase_if(fields, [&](std::string_view other) {
    const Field* const known = found.spec->field(other);
    const FieldType type = found.spec->field(field)->type;
    return known == nullptr ? false : (known->type == FieldType::time) != (type == FieldType::time);
  });
  return fields.empty() ? say("the columns {columns} could each be {field}", columns, field)
                        : say("the columns {columns} could each be any of {fields}", columns, listed(fields));
}

Message how_to_map(const TableSpec& spec) {
  return say("Export with field names as headings, or say which column holds each field: {mapping}.",
             mapping_setting(spec.name, R"(FIELD = "#number")"));
}

}  // namespace

NotATable unknown_table(const std::vector<std::string>& labels) {
  std::vector<std::string> named = labels;
  std::erase(named, "");
  return NotATable(
      {.cause =
           say("its columns are not those of a known table: {columns}", listed(named, most_columns_named)),
       .remedy =
           either(say("Export with field names as headings, or use --table and [columns] in the config."),
                  say("Export with field names as headings, or use {setting}.", named::table_option))});
}

std::optional<Diagnostic> obstacle(const Recognition& found, const std::vector<std::string>& labels) {
  std::vector<std::string_view> missing = found.spec->required;
  std::erase_if(missing, [&](std::string_view field) { return found.has(field); });
  std::vector<Value> faults;
  if (!missing.empty()) faults.emplace_back(say("it has no column {fields}", listed(missing)));
  for (const auto& [field, columns] : found.columns) {
    if (columns.size() > 1) faults.emplace_back(doubt_about(field, found, labels));
  }
  if (faults.empty()) return std::nullopt;
  if (const std::vector<std::size_t> unread = unread_columns(found, labels); !unread.empty())
    faults.emplace_back(say("these columns are not read: {columns}", numbered(unread, labels)));
  Message remedy = how_to_map(*found.spec);
  if (!missing.empty())
    remedy.add(say("If it is another table, name that with {setting}.", named::table_option));
  return Diagnostic{
      .cause = say("this reads as {table}, but {faults}", found.spec->name, joined(faults, "; ")),
      .remedy = remedy};
}

void leave_out_doubts(const std::vector<std::string>& labels, Recognition& found) {
  const std::vector<std::size_t> unknown = unread_columns(found, labels);
  std::erase_if(found.columns, [&](const auto& each) {
    const auto& [field, columns] = each;
    const FieldType type = found.spec->field(field)->type;
    if (columns.size() < 2 || type >= FieldType::date || labelled_like(*found.spec, field).empty())
      return false;
    found.notes.push_back(
        {.cause = say("{doubt}, so none of them is read", doubt_about(field, found, labels)),
         .remedy = how_to_map(*found.spec)});
    return true;
  });
  for (const Lack& lack : lacks) {
    const auto has = [&](std::string_view field) { return found.has(field); };
    const std::vector<std::string_view> others = split(lack.unless, ' ');
    if (found.spec->id != lack.table || unknown.empty() || std::any_of(others.begin(), others.end(), has) ||
        found.by_name.contains(lack.named))
      continue;
    found.notes.push_back({.cause = say("{lack}; these columns are not read: {columns}", lack.effect,
                                        numbered(unknown, labels)),
                           .remedy = say("If one of them is that, give its number: {mapping}.",
                                         mapping_setting(lack.mapped, lack.keys))});
  }
}

}  // namespace basiscope
