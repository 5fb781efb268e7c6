#include "sap/table_family.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <mutex>

#include "sap/family_file.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace embedded {
std::string_view families();
}  // namespace embedded

namespace {

/// Numbers families and their header tables as they are added.
template <class List>
struct Register {
  List families;
  std::map<TableId, const HeaderTable*> headers;
  std::map<TableId, Area> areas;
  std::size_t first_area = 0;
  std::size_t next_table = static_cast<std::size_t>(TableId::first_of_families);

  const TableFamily& add(TableFamily entry) {
    const std::map<std::string_view, TableId> known_to_code{{"BALHDR", TableId::application_logs},
                                                            {"BC_MSG", TableId::messages},
                                                            {"SXMSPMAST", TableId::abap_messages}};
    entry.area = static_cast<Area>(first_area + families.size());
    TableFamily& family = families.emplace_back(std::move(entry));
    for (auto place = family.exports.begin(); HeaderTable & header : family.headers) {
      const auto known = known_to_code.find(header.spec.name);
      header.spec.id = known != known_to_code.end() ? known->second : static_cast<TableId>(next_table++);
      header.area = family.area;
      headers[header.spec.id] = &header;
      place = std::next(family.exports.insert(place, header.spec.id));
    }
    for (const TableId table : family.exports) areas[table] = family.area;
    return family;
  }
};

const auto& built_in() {
  static const auto all = [] {
    const TomlFile file(memory_source("families.toml", std::string(embedded::families())));
    const std::vector<const toml::table*> entries = file.sections(file.root(), "family");
    Register<std::vector<TableFamily>> known;
    known.families.reserve(entries.size());
    for (const toml::table* entry : entries) known.add(read_family(file, *entry, true));
    return known;
  }();
  return all;
}

struct OwnFamilies {
  std::mutex mutex;
  Register<std::deque<TableFamily>> known{.first_area = built_in().families.size(),
                                          .next_table = built_in().next_table};
  std::map<std::string, const TableFamily*> by_definition;
};

OwnFamilies& own_families() {
  static OwnFamilies all;
  return all;
}

}  // namespace

std::vector<std::string_view> HeaderTable::deciding_fields() const {
  std::vector<std::string_view> fields;
  for (const std::vector<Condition>* conditions : {&only, &states, &kept, &kept_until_expiry}) {
    for (const Condition& each : *conditions) {
      if (std::count(fields.begin(), fields.end(), each.field) == 0) fields.push_back(each.field);
    }
  }
  return fields;
}

bool HeaderTable::has_state(RowState state) const {
  return otherwise == state || std::any_of(states.begin(), states.end(),
                                           [&](const Condition& each) { return each.state == state; });
}

bool TableFamily::has_one_retention() const {
  return area == Area::messages ||
         (clean_up && std::none_of(clean_up->fields.begin(), clean_up->fields.end(),
                                   [](const auto& field) { return contains(field.second, "{selection}"); }));
}

std::span<const TableFamily> built_in_families() {
  return built_in().families;
}

const TableFamily& family_of(Area area) {
  const auto index = static_cast<std::size_t>(area);
  if (index < built_in().families.size()) return built_in().families[index];
  OwnFamilies& own = own_families();
  const std::lock_guard lock(own.mutex);
  return own.known.families.at(index - own.known.first_area);
}

const HeaderTable* header_of(TableId table) {
  // It is asked for each of millions of rows.
  static const auto by_table = [] {
    std::vector<const HeaderTable*> headers(built_in().next_table);
    for (const auto& [id, header] : built_in().headers) headers[static_cast<std::size_t>(id)] = header;
    return headers;
  }();
  if (static_cast<std::size_t>(table) < by_table.size()) return by_table[static_cast<std::size_t>(table)];
  OwnFamilies& own = own_families();
  const std::lock_guard lock(own.mutex);
  return own.known.headers.at(table);
}

std::optional<Area> area_of(TableId table) {
  if (const HeaderTable* header = header_of(table)) return header->area;
  const auto found = built_in().areas.find(table);
  return found == built_in().areas.end() ? std::nullopt : std::optional(found->second);
}

TableId main_table_of(TableId table) {
  if (header_of(table) != nullptr) return table;
  const std::optional<Area> area = area_of(table);
  return !area || table == TableId::traffic ? table : family_of(*area).exports.front();
}

bool depends_on_client(TableId table) {
  const HeaderTable* const header = header_of(table);
  return header != nullptr ? header->has_client : main_table_of(table) == TableId::idocs;
}

const TableFamily& intern_family(TableFamily family, const std::string& definition) {
  constexpr std::size_t most = 1000;
  OwnFamilies& own = own_families();
  const std::lock_guard lock(own.mutex);
  if (const auto known = own.by_definition.find(definition); known != own.by_definition.end())
    return *known->second;
  if (own.known.families.size() >= most || own.known.headers.size() + family.headers.size() > most)
    throw Failure({.cause = say("the configs have defined more than 1,000 families or tables"),
                   .remedy = say("Define fewer, or start basiscope again.")});
  return *(own.by_definition[definition] = &own.known.add(std::move(family)));
}

}  // namespace basiscope
