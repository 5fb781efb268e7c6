#include "manual/families_page.hpp"

#include <fmt/format.h>

#include "sap/table_family.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

std::string header_line(const HeaderTable& header) {
  std::vector<std::string> fields;
  for (const Field& field : header.spec.fields) {
    if (field.name != count_field) fields.emplace_back(field.name);
  }
  return fmt::format("{} The fields that are read: {}.", header.spec.how.text(), join(fields, ", "));
}

}  // namespace

std::string families_page() {
  std::string page =
      "# Families of tables\n\n"
      "[The whole database](database.md) explains how these are used. No remedy has been tried on an SAP "
      "system, and the\n"
      "selection screens of their programs are unconfirmed. The build writes this page from "
      "`data/families.toml`.\n";
  for (const TableFamily& family : built_in_families()) {
    page += fmt::format("\n## {}\n\n{}\n\n| Name | `{}` |\n|---|---|\n", family.label.text(),
                        trim(fmt::format("{} {}", family.what.text(), family.why.text())), family.id);
    const auto add = [&](std::string_view label, std::string_view text) {
      if (!text.empty()) page += fmt::format("| {} | {} |\n", label, text);
    };
    add("Risk", fmt::format("`{}`", risk_ids[static_cast<std::size_t>(family.risk)]));
    std::vector<std::string> tables = family.tables;
    tables.insert(tables.end(), family.other_tables.begin(), family.other_tables.end());
    add("Tables", '`' + join(tables, "`, `") + '`');
    add("Remedy", family.remedy.text());
    add("SAP Notes", family.notes);
    add("To avoid it", family.avoid.text());
    add("Agree it with", family.agree_with.text());
    for (const HeaderTable& header : family.headers) {
      add(header.spec.name, header_line(header));
      for (const RowCheck& check : header.checks)
        add(fmt::format("`{}`", check.rule),
            fmt::format("{} or more {}{}", check.rows, check.says.text(),
                        check.per_day ? " on one day of the last week" : ""));
    }
    add("The gain is an upper limit, since", family.upper_limit.text());
    add("Unconfirmed", family.unconfirmed.text());
  }
  return page;
}

}  // namespace basiscope
