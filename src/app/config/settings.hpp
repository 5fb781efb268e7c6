#pragma once

#include "buffer/settings.hpp"
#include "facts/job_settings.hpp"
#include "facts/retention_settings.hpp"
#include "options/option.hpp"
#include "plan/change_request.hpp"
#include "planning/window_rules.hpp"
#include "report/conclude.hpp"
#include "sap/import/options.hpp"

namespace basiscope {

inline constexpr std::int64_t config_version = 1;

/// Above these, `check` warns or is critical.
struct MetricLimit {
  std::string key;
  std::optional<double> warning;
  std::optional<double> critical;
};

struct CheckSettings {
  double max_age_hours = 26;
  std::vector<MetricLimit> limits;
};

/// A [[system]] of the config.
struct KnownSystem {
  /// In capitals.
  std::string name;
  std::string group;
  Zone zone;
  /// Null if it has none of its own.
  const Translation* language = nullptr;
};

/// A [[service]] of the config.
struct ServiceEntry {
  std::optional<std::string> group;
  /// Its first and last day.
  std::optional<std::pair<std::int64_t, std::int64_t>> month;
  std::optional<std::string> provider;
  /// A path from the config's folder.
  std::optional<std::string> logo;
  std::optional<std::string> comment;
  std::optional<double> deadline_percent;
  std::optional<double> repair_hours;
};

/// All that a config file sets for one system, whose name is `import.system`.
struct Settings : SystemSettings {
  ImportOptions import;
  BufferSettings buffering;
  CheckSettings check;
  ChangeRequestSettings change_request;
  std::vector<Acceptance> accepted;
  WindowRules windows;
  /// Of reports, unless a system has its own. Null for English.
  const Translation* language = nullptr;
  std::vector<ServiceEntry> services;
  /// All of the config, in its order.
  std::vector<KnownSystem> systems;
  /// The systems that have entries or limits of their own, in capitals.
  std::set<std::string> named_in_entries;
  /// The zone was given for this very system, and is not the default of [input].
  bool has_own_zone = false;
  /// Where the config may not do what its author meant.
  std::vector<Diagnostic> warnings;

  /// Null if the config has no [[system]] of that name, in any letter case.
  const KnownSystem* find_system(std::string_view name) const;
};

/// By its name, in any letter case.
Result<const Field*> find_field(const TableSpec& spec, std::string_view name);

/// Notes that a field of a table has `heading`, as [columns] and --column say. Of several that a file has,
/// the last counts. "!Name" says that this heading is not the field.
Result<void> map_column(std::string_view table, std::string_view field, const std::string& heading,
                        ImportOptions& import);

/// A key of [input], which is also an option. `apply` sets it from text.
struct InputSetting {
  const Option& option;
  std::string_view key;
  std::string_view example;
  Result<void> (*apply)(std::string_view text, ImportOptions& import);
};

std::span<const InputSetting> input_settings();

}  // namespace basiscope
