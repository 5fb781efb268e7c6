#include <fmt/format.h>

#include <vector>

#include "manual/pages.hpp"
#include "sap/table_family.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

std::string_view risk_heading(Risk risk) {
  switch (risk) {
    case Risk::technical: return "Technical data";
    case Risk::in_flight: return "Unfinished business data";
    case Risk::audit: return "Audit data";
    case Risk::business: return "Business documents";
    case Risk::never: return "Never to be removed";
    case Risk::unknown: break;
  }
  return "Others";
}

std::string family_line(const TableFamily& family) {
  std::vector<std::string> tables = family.tables;
  tables.insert(tables.end(), family.other_tables.begin(), family.other_tables.end());
  std::string line = fmt::format("\n**{}** (`{}`): `{}`. {}", family.label.text(), family.id,
                                 join(tables, "`, `"), family.remedy.text());
  if (!family.notes.empty()) line += fmt::format(" SAP Notes: {}.", family.notes);
  if (!family.unconfirmed.empty()) line += fmt::format(" Unconfirmed: {}.", family.unconfirmed.text());
  return line + '\n';
}

}  // namespace

std::string families_page() {
  std::string page = R"(# Families of tables

basiscope sorts the tables of a [size list](database.md) into these families. Use the name in brackets with `--family`
and `--keep`. For each large family, the report adds why it grows, who must agree, and what to export.

No remedy has been tried on an SAP system. The build writes this page from `data/families.toml`.
)";
  for (std::size_t index = 0; index < risk_ids.size(); ++index) {
    const auto risk = static_cast<Risk>(index);
    std::string lines;
    for (const TableFamily& family : built_in_families()) {
      if (family.risk == risk) lines += family_line(family);
    }
    if (!lines.empty()) page += fmt::format("\n## {}\n{}", risk_heading(risk), lines);
  }
  return page;
}

}  // namespace basiscope
