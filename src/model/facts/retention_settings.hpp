#pragma once

#include <algorithm>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "facts/memory_settings.hpp"
#include "sap/table_family.hpp"
#include "util/units.hpp"

namespace basiscope {

inline constexpr std::int64_t for_ever = std::numeric_limits<std::int64_t>::max();

/// Objects of one area that share a rule.
struct RetentionClass {
  std::string name;
  Area area = Area::jobs;
  /// Patterns for job names, message types or interfaces; for spool, its job or owner.
  std::vector<std::string> match;
  /// For spool: patterns for the owners alone. With them, the user vouches that the class has no other
  /// owners.
  std::vector<std::string> owners;
  /// In the database. No plan goes below it.
  std::int64_t minimum_days = 0;
  /// For so long they must be kept somewhere, and an archive will do.
  std::int64_t archive_days = 0;
  std::optional<std::int64_t> keep_days;
  /// Nothing may be removed.
  bool hold = false;
  std::string reason;

  /// The days for which they must stay in the database. Some families are deleted, and never archived.
  std::int64_t least_days() const {
    return hold ? for_ever : std::max(minimum_days, family_of(area).archives ? 0 : archive_days);
  }
  /// The shortest retention that a budget may choose: its minimum if it has one, else its family's.
  std::int64_t least_for_budget() const {
    return std::max(least_days(), minimum_days > 0 ? 0 : family_of(area).least_days);
  }
};

/// What the retentions must fit into.
struct Budget {
  SizeOrShare most;
  /// It is for all the memory that HANA uses, and not for the exported areas.
  bool is_of_used_memory = false;
  /// The last day on which it must hold. Without one, it is for today.
  std::optional<std::int64_t> until;

  /// "80 % of the memory limit until 2028-12-31".
  Message message() const;
};

/// All that the user says about how long things are kept.
struct RetentionSettings {
  std::vector<RetentionClass> classes;
  /// Those that the config defines.
  std::vector<Area> own_families;
  /// By the id of an area, the name of a class, or a `key_of_others`.
  std::map<std::string, std::int64_t> keep;
  std::optional<Budget> budget;
  /// For the forecast, where there is no budget.
  std::optional<Bytes> disk_limit;
  /// For all that the size lists hold.
  std::optional<Bytes> database_limit;
  MemorySettings memory;

  /// The config's own, and then the built-in ones.
  std::vector<const TableFamily*> families() const;
  /// One of those by its id or label, in any letter case.
  Result<Area> find_family(std::string_view id) const;
  /// What --keep calls the area: its id, unless a class has that name.
  std::string key_of(Area area) const;
  /// What --keep calls the rows of the area that are in no class.
  std::string key_of_others(Area area) const { return key_of(area) + ".others"; }
  /// The days that the user has chosen for a class, if any.
  std::optional<std::int64_t> chosen_days(const RetentionClass& rule) const;
  /// Nobody has chosen anything, so classes get their area's example.
  bool shows_examples() const { return keep.empty() && !budget; }
  /// The names of the classes that the area's standard clean-up must not touch. Deleting a job may delete its
  /// spool.
  std::vector<std::string> protected_classes(Area area) const;
  /// Orders classes by how long their rows are sure to stay.
  std::pair<std::int64_t, std::int64_t> strictness(const RetentionClass& rule) const;
};

}  // namespace basiscope
