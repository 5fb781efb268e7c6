#include <algorithm>
#include <map>
#include <set>

#include "facts/observed_retention.hpp"
#include "facts/stock.hpp"
#include "sap/housekeeping_programs.hpp"
#include "system/analyse.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// What a selection field means is not known, so any value but a flag or a small number may name a person.
Value variant_value(Name value, const Context& context) {
  const std::string_view text = context.data.names[value];
  const std::string_view digits = text.substr(std::min(text.size(), text.find_first_not_of('0')));
  const bool is_harmless = text.size() <= 1 || (all_digits(text) && digits.size() <= 4);
  return is_harmless || !context.facts.system.is_anonymous ? Value(text) : Value(say("(hidden)"));
}

/// "P_DAYS = 14", or "S_NAME I BT A .. B" in SAP's own codes.
Message variant_line(const VariantValue& row, const Context& context) {
  const Names& names = context.data.names;
  const bool is_plain = row.option == Name::none || (names[row.sign] == "I" && names[row.option] == "EQ");
  return joined({names[row.field], is_plain ? Value("=") : joined({names[row.sign], names[row.option]}, " "),
                 joined({variant_value(row.low, context), variant_value(row.high, context)}, " .. ")},
                " ");
}

Message retention_seen(Area area, const Facts& facts) {
  if (const ObservedRetention* seen = observed_retention(facts, area))
    return say("usually {typical}, at most {oldest}", seen->typical, seen->oldest);
  const Stock* const stock = stock_of(facts, area);
  const std::vector<Holding> by_age = stock != nullptr ? stock->by_age() : std::vector<Holding>();
  for (std::size_t age = by_age.size(); age-- > 0;) {
    if (by_age[age].removable.rows > 0) return say("at most {days:# day|# days}", age);
  }
  return {};
}

}  // namespace

void add_variants(const Context& context, Report& report, std::optional<Area> only) {
  const Snapshot& data = context.data;
  struct Shown {
    std::vector<std::pair<std::string, Message>> lines;
    std::set<std::string> jobs;
  };
  std::map<std::pair<Name, Name>, Shown> by_name;
  for (const VariantValue& row : data.system.variants) {
    if (only && area_cleaned_by(data.names[row.program]) != only) continue;
    Shown& shown = by_name[{row.program, row.variant}];
    if (row.low == Name::none && row.high == Name::none && row.option == Name::none) continue;
    const Message line = variant_line(row, context);
    shown.lines.emplace_back(line.text(), line);
  }
  if (by_name.empty()) return;
  for (const JobStep& step : data.steps) {
    if (const auto shown = by_name.find({step.program, step.variant}); shown != by_name.end())
      shown->second.jobs.insert(data.text(step.job.name));
  }
  Table table{"variants",
              say("Housekeeping"),
              say("The variants of the clean-up programs, and the retention that the data shows"),
              {{"program", say("Program")},
               {"variant", say("Variant")},
               {"jobs", say("Jobs")},
               {"values", say("Values")},
               {"retention_seen", say("Rows stay for")}},
              say("The values are as SAP stores them, without the empty fields. What a field means is not "
                  "confirmed, so no finding rests on them: SE38 shows its label.")};
  table.is_prose = true;
  std::vector<std::pair<Name, Name>> order;
  order.reserve(by_name.size());
  for (const auto& [key, shown] : by_name) order.push_back(key);
  const auto place = [&](std::pair<Name, Name> key) {
    return std::tuple(by_name.at(key).jobs.empty(), data.names[key.first], data.names[key.second]);
  };
  keep_first(order, context.row_limit, table, [&](auto a, auto b) { return place(a) < place(b); });
  bool counts_workdays = false;
  for (const auto& key : order) {
    Shown& shown = by_name.at(key);
    std::sort(shown.lines.begin(), shown.lines.end(),
              [](const auto& a, const auto& b) { return a.first < b.first; });
    std::vector<Value> lines;
    lines.reserve(shown.lines.size());
    for (const auto& [text, line] : shown.lines) lines.emplace_back(line);
    const std::optional<Area> area = area_cleaned_by(data.names[key.first]);
    counts_workdays = counts_workdays || data.names[key.first] == "RSPO1041";
    table.rows.push_back({context.text(key.first), context.text(key.second), listed(shown.jobs, 3),
                          joined(lines, "; "), area ? retention_seen(*area, context.facts) : Message()});
  }
  if (counts_workdays)
    table.note.add(
        say("By default, RSPO1041 counts working days, and also deletes expired requests of any age."));
  report.add(std::move(table));
}

}  // namespace basiscope
