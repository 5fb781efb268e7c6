#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "util/diagnostic.hpp"
#include "util/say.hpp"

/// The SAP tables and lists that can be read, and their columns.
namespace basiscope {

enum class TableId : std::uint16_t {
  jobs,
  job_list,
  steps,
  time_queue,
  event_queue,
  spool_links,
  log_table,
  log_list,
  application_logs,
  processes,
  calendars,
  chain_logs,
  chain_steps,
  spool,
  spool_list,
  temse,
  number_ranges,
  number_objects,
  mode_times,
  mode_processes,
  server_groups,
  variants,
  archive_runs,
  archive_files,
  idocs,
  idoc_statuses,
  idoc_segments,
  status_rules,
  messages,
  staged_messages,
  logged_messages,
  message_audit,
  abap_messages,
  traffic,
  table_sizes,
  lob_segments,
  host_memory,
  table_calls,
  buffer_gauges,
  statements,
  parameters,
  technical_settings,
  table_fields,
  table_classes,
  abapgit_tables,
  /// The header tables of families.toml that no code names follow from here, and then those of configs.
  first_of_families,

};

enum class FieldType {
  text,
  /// Text that may be all digits. A spreadsheet strips its leading zeros; `Field::length` puts them back.
  code,
  integer,
  date,
  /// The time of day for the date field before it.
  time,
  /// Date and time in UTC.
  timestamp,
};

struct Field {
  std::string_view name;
  FieldType type = FieldType::text;
  Message meaning;
  std::size_t length = 0;
  /// In a family's table: further names, separated by "|". Other headings are in data/languages.
  std::string_view labels = {};
};

/// The field that makes a row stand for many.
inline constexpr std::string_view count_field = "COUNT";
inline const Field row_count_field{count_field, FieldType::integer,
                                   say("In a file of counts: the rows that this one stands for")};

/// Those of TFACS, from January on.
inline constexpr std::array<std::string_view, 12> month_fields{"MON01", "MON02", "MON03", "MON04",
                                                               "MON05", "MON06", "MON07", "MON08",
                                                               "MON09", "MON10", "MON11", "MON12"};

struct TableSpec {
  TableId id;
  std::string_view name;
  Message title;
  /// How to export it, in one sentence.
  Message how;
  /// A file is this table if it has all fields of one of these lists, each separated by blanks. "NAME!" must
  /// be headed by that very name.
  std::vector<std::string_view> signatures;
  /// Fields without which it cannot be used.
  std::vector<std::string_view> required;
  std::vector<Field> fields;
  /// Further signatures, for a file whose name or title holds the table's name.
  std::vector<std::string_view> named_signatures = {};
  /// A row may hold business data, so none is ever quoted.
  bool has_payload = false;
  /// Fields that SE16 can label alike, in the table's order and separated by blanks: one list for each choice
  /// of them that their labels can show. "A=B" has the label of B. A field of the first list is what a label
  /// means that comes only once. A field that the table's spec lacks is not read.
  std::vector<std::string_view> repeats = {};
  /// The screen has other lists too, whose rows are skipped.
  bool shares_screen = false;

  /// Null if there is no such field.
  const Field* field(std::string_view field_name) const;
};

/// The part of the catalog that has IDocs, messages and table sizes.
std::vector<TableSpec> volume_tables();

/// The part that has number ranges, operation modes, variants and archiving.
std::vector<TableSpec> system_tables();

/// The part that is about table buffering.
std::vector<TableSpec> buffer_tables();

/// Those that have an importer of their own.
std::span<const TableSpec> written_tables();
/// Those and the built-in families' header tables.
std::span<const TableSpec> catalog();
const TableSpec& spec_of(TableId id);
/// By name, in any letter case.
Result<const TableSpec*> find_spec(std::string_view name);

/// The table whose rows a list shows: TBTCO for SM37, and TSP01 for SP01. Any other is itself.
constexpr TableId table_behind(TableId id) {
  return id == TableId::job_list ? TableId::jobs : id == TableId::spool_list ? TableId::spool : id;
}

}  // namespace basiscope
