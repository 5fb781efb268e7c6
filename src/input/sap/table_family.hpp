#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sap/catalog.hpp"
#include "util/time.hpp"

namespace basiscope {

/// Names a family of tables. Those without an enumerator follow in the order of families.toml, and then come
/// those of configs.
enum class Area : std::uint16_t { jobs, spool, idocs, messages };

/// Who may decide to remove a family's rows.
enum class Risk { technical, in_flight, audit, business, never, unknown };
inline constexpr std::array risk_ids{"technical", "in_flight", "audit", "business", "never", "unknown"};

/// In the order in which a later export can find a row. Only a final one can be removed.
enum class RowState : std::uint8_t { unknown, waiting, held, error, final };
inline constexpr std::array row_state_ids{"unknown", "waiting", "held", "error", "final"};

/// A field has one of these values, which are in capitals.
struct Condition {
  std::string_view field;
  std::vector<std::string> values;
  /// Among a header's `states`: the state that follows from it.
  RowState state = RowState::unknown;
};

/// A field that says where rows come from. All but a plain one hold names that --anonymize hides.
struct Cause {
  enum class Kind { plain, partner, host, person };
  std::string_view field;
  Message label;
  Kind kind = Kind::plain;
};
inline constexpr std::size_t most_causes = 4;

/// A finding that is due when at least `rows` rows meet all that is given here. Of a rule's checks, the first
/// that is due counts.
struct RowCheck {
  std::string_view rule;
  std::vector<RowState> states;
  /// Patterns for the first cause.
  std::vector<std::string> causes;
  Seconds older_than = 0;
  /// 0 for any age.
  Seconds within = 0;
  bool never_expiring = false;
  /// The rows of the worst day count.
  bool per_day = false;
  std::int64_t rows = 1;
  /// What follows the number of rows.
  Message says;
  Message action;
};

/// A table that has one row for each object of its family, with its fields by role. An empty role has no
/// field.
struct HeaderTable {
  TableSpec spec;
  Area area{};
  /// Patterns for the tables that hold its objects. Empty for all of the family that no other exported header
  /// has.
  std::vector<std::string> tables;
  /// A second table with the same fields.
  std::string_view twin;

  std::vector<std::string_view> key;
  bool has_guid = false;
  /// The client, or another part of the key that an export may lack.
  std::string_view subkey;
  bool has_client = false;
  /// The first of these that an export has gives the age.
  std::vector<std::string_view> dates;
  std::string_view time;
  bool is_utc = false;
  /// The database holds the date as a number YYYYMMDDhhmmss.
  bool is_packed = false;
  std::string_view expiry;
  /// The day on which a row ended, which gives its age if that is later.
  std::string_view ended;
  std::string_view bytes;
  /// Retention classes match the first.
  std::vector<Cause> causes;
  /// Stands for the first cause, where the table has none.
  std::string_view no_cause;
  std::vector<std::string_view> error_counts;

  /// Other rows only continue an object.
  std::vector<Condition> only;
  /// The first that holds gives the state. The field of the first of all is the status.
  std::vector<Condition> states;
  RowState otherwise = RowState::unknown;
  /// With any of these, a final row stays: for good, or until its expiry.
  std::vector<Condition> kept;
  std::vector<Condition> kept_until_expiry;
  /// Why no row is planned for removal, if none is.
  Message stays;
  std::vector<RowCheck> checks;

  /// CSV, and how many of its rows go with a retention of 30 days on 2026-03-31.
  std::string_view sample;
  std::int64_t sample_removable = 0;

  /// The fields that decide whether a row can go, each once.
  std::vector<std::string_view> deciding_fields() const;
  bool has_state(RowState state) const;
};

/// How a family's rows are removed by age. A value may hold {selection}, {last_day} and {days}.
struct CleanUp {
  std::string_view program;
  /// This and `finish` are empty for the usual words.
  std::string_view start;
  std::vector<std::pair<std::string_view, std::string_view>> fields;
  /// Empty if no test run is known.
  std::string_view test;
  std::string_view finish;
  /// What the administrator must check first, since it is unconfirmed. Empty for nothing.
  Message check;
  /// Its texts are those of families.toml, and so have translations.
  bool is_built_in = false;
};

/// Tables that grow for one reason, and have one remedy.
struct TableFamily {
  Area area{};
  std::string_view id;
  Message label;
  Risk risk = Risk::unknown;
  /// Patterns. The others belong to it too, but its clean-up does not make them smaller.
  std::vector<std::string> tables;
  std::vector<std::string> other_tables;
  std::vector<HeaderTable> headers;
  /// All that can be read of it, the main one first.
  std::vector<TableId> exports;
  std::string_view largest_table;
  /// The retention that is shown when the user has chosen none.
  std::int64_t example_days = 0;
  /// The shortest retention that makes sense. A budget goes no lower unless the user names a lower one.
  std::int64_t least_days = 0;

  Message what;
  Message why;
  Message remedy;
  /// The numbers of SAP Notes.
  std::string_view notes;
  Message avoid;
  /// Who must agree to a retention. It may go on to say why.
  Message agree_with;
  /// Who must be asked beside Basis, without the reason. Empty for nobody.
  Message ask;
  /// Who helps Basis to resolve a finding. Empty for nobody.
  Message resolve_with;
  Message unconfirmed;
  /// Any of these in a job step shows that it is cleaned.
  std::vector<std::string> programs;

  std::optional<CleanUp> clean_up;
  /// Its rows go into an archive.
  bool archives = false;
  /// Why not all old and final rows may be able to go, if so.
  Message upper_limit;

  /// It has an analysis, a stock and recipes in code.
  bool has_own_code() const { return area <= Area::messages; }
  /// Its clean-up cannot tell classes apart.
  bool has_one_retention() const;
};

std::span<const TableFamily> built_in_families();
const TableFamily& family_of(Area area);
/// Null for a table that has an importer of its own.
const HeaderTable* header_of(TableId table);
/// Nothing for a table of settings, sizes or buffering.
std::optional<Area> area_of(TableId table);
/// The export whose rows a table describes, such as EDIDC for EDIDS. One that stands alone is its own.
TableId main_table_of(TableId table);
/// Whether each client has rows of its own, which say whose they are.
bool depends_on_client(TableId table);

/// Gives a config's family and its tables their ids. Like interned text, it is kept for the life of the
/// process, once for each `definition`.
const TableFamily& intern_family(TableFamily family, const std::string& definition);

}  // namespace basiscope
