#include <rapidcheck.h>

#include <algorithm>
#include <random>
#include <regex>

#include "support/volume_tables.hpp"
#include "util/text.hpp"

/// Plans generated systems, and carries their steps out on the raw rows as an administrator would.
namespace basiscope::test {
namespace {

struct RawRow {
  std::string name;
  /// Its status lets it go.
  bool is_done = true;
  LocalTime time;
  LocalTime expires;
  int id = 0;
  bool is_deleted = false;
};

struct RawClass {
  std::string pattern;
  std::int64_t least_days = 0;
};

struct PlannedTable {
  std::string area;
  std::string name;
  std::string heading;
  Texts names;
  std::function<std::string(const RawRow&)> line;
  std::vector<RawRow> rows;
  std::vector<RawClass> classes;
  std::int64_t exported = 0;
};

std::string day_and_time(LocalTime time) {
  return stamp(time).substr(0, 14).insert(8, ",");
}

std::vector<PlannedTable> raw_tables() {
  return {{"idocs",
           "EDIDC",
           "MANDT,DOCNUM,STATUS,MESTYP,CREDAT,CRETIM",
           {"ORDERS", "ORDRSP", "INVOIC"},
           [](const RawRow& row) {
             return fmt::format("100,{},{},{},{}", row.id, row.is_done ? 53 : 51, row.name,
                                day_and_time(row.time));
           }},
          {"jobs",
           "TBTCO",
           "JOBNAME,JOBCOUNT,STATUS,STRTDATE,STRTTIME,ENDDATE,ENDTIME",
           {"Z_ORD", "Z_INV", "RV_INV"},
           [](const RawRow& row) {
             return fmt::format("{0},{1},{2},{3},{3}", row.name, row.id, row.is_done ? 'F' : 'A',
                                day_and_time(row.time));
           }},
          {"spool",
           "TSP01",
           "RQIDENT,RQCLIENT,RQOWNER,RQCRETIME,RQDELTIME",
           {"ORDUSER", "INVUSER", "DDIC"},
           [](const RawRow& row) {
             return fmt::format("{},100,{},{},{}", row.id, row.name, stamp(row.time), stamp(row.expires));
           }},
          {"messages",
           "BC_MSG",
           "MSG_ID,DIRECTION,STATUS,SENT_RECV_TIME,PERSIST_UNTIL,ACTION_NAME",
           {"SI_ORD", "SI_INV"},
           [](const RawRow& row) {
             return fmt::format("m{},INBOUND,{},{},{},{}", row.id, row.is_done ? "DLVD" : "NDLV",
                                format_iso(row.time), format_iso(row.expires), row.name);
           }},
          {"change_pointers",
           "BDCP2",
           "MANDT,CPIDENT,MESTYPE,PROCESS,CRETIME",
           {"MATMAS", "ORDMAS", "INVMAS"},
           [](const RawRow& row) {
             return fmt::format("100,{},{},{},{}", row.id, row.name, row.is_done ? "X" : "", stamp(row.time));
           }}};
}

int below(int end) {
  return *rc::gen::resize(100, rc::gen::inRange(0, end));
}

/// Fills the table and gives it classes. Returns them as a config.
std::string generate(PlannedTable& table, LocalTime now) {
  for (int id = 1; id <= 40; ++id) {
    const LocalTime time = now - below(12 * 24) * one_hour - 1;
    table.rows.push_back(
        {*rc::gen::elementOf(table.names), below(4) > 0, time, time + (3 + below(4)) * one_day, id});
  }
  std::string config;
  for (int i = below(3); i > 0; --i) {
    const auto [rule, days] = *rc::gen::element<std::pair<std::string, std::int64_t>>(
        std::pair("hold = true", 1000), std::pair("minimum_days = 2", 2), std::pair("minimum_days = 8", 8),
        std::pair("keep_days = 3", 0), std::pair("keep_days = 9", 0));
    const std::string pattern = *rc::gen::element<std::string>("*ORD*", "*inv*", "*", table.names.front());
    table.classes.push_back({pattern, days});
    config += fmt::format("[[retention]]\nname = '{0}{1}'\narea = '{0}'\nmatch = ' {2} '\n{3}\n", table.area,
                          i, pattern, rule);
  }
  return config;
}

/// All rows, or those that a selection by name, status or hit limit gives.
std::string export_of(PlannedTable& table) {
  const int selection = below(6);
  std::string text = table.heading + '\n';
  for (const RawRow& row : table.rows) {
    const bool is_left_out = (selection == 0 && row.name != table.rows.front().name) ||
                             (selection == 1 && row.is_done != table.rows.front().is_done) ||
                             (selection == 2 && row.id > 20);
    if (is_left_out) continue;
    text += table.line(row) + '\n';
    ++table.exported;
  }
  return text;
}

/// As a selection screen reads "A*, B, and exclude C".
bool is_selected(const std::string& value, const std::string& name) {
  const std::size_t cut = std::min(value.find(", and exclude "), value.size());
  const auto any = [&](const std::string& list) {
    const std::vector<std::string_view> patterns = split(list, ',');
    return std::any_of(patterns.begin(), patterns.end(),
                       [&](std::string_view each) { return matches_pattern(trim(each), name); });
  };
  return any(value.substr(0, cut)) && (cut == value.size() || !any(value.substr(cut + 14)));
}

bool has_status(const PlannedTable& table, const RawRow& row, const std::string& statuses) {
  if (table.area == "idocs") return contains(statuses, row.is_done ? "53" : "51");
  return row.is_done ? contains(statuses, "finished")
                     : contains(statuses, "cancelled") || contains(statuses, "aborted");
}

/// Whether the row meets one value of a selection screen.
bool meets_field(const PlannedTable& table, const RawRow& row, const std::string& field,
                 const std::string& value, LocalTime now) {
  const std::string day = format_day(row.time.day());
  if (field == "Message type" || field == "Job name" || field == "Owner") return is_selected(value, row.name);
  if (field == "Current status" || field == "Status") return has_status(table, row, value);
  if (field == "Pointers") return row.is_done;
  if (field == "Older than (days)") return now - row.time > std::stoll(value) * one_day;
  if (field == "Expired") return row.expires <= now;
  if (field.starts_with("xiadapter")) return row.is_done && row.expires <= now;
  if (field == "Created at") return format_clock(row.time.time_of_day()) <= value.substr(value.size() - 8);
  if (field != "Created on" && field != "Date") return true;
  if (value.starts_with("from ") && day < value.substr(5, 10)) return false;
  return contains(value, "up to") ? day <= value.substr(value.size() - 10) : day == value;
}

/// Whether a first step that counts the table says to stop.
bool count_differs(const PlannedTable& table, const std::string& action) {
  static const std::regex count_step(
      R"(^\(1\) Count the rows of [^(.]*(?:\((.*?)\))?\. .*? should be (\d+),)");
  std::smatch step;
  if (!std::regex_search(action, step, count_step)) return false;
  const std::string conditions = step[1];
  return std::stoll(step[2]) != std::count_if(table.rows.begin(), table.rows.end(), [&](const RawRow& row) {
           const std::vector<std::string_view> parts = split(conditions, ';');
           return conditions.empty() || std::all_of(parts.begin(), parts.end(), [&](std::string_view part) {
                    if (contains(part, "status")) return has_status(table, row, std::string(part));
                    if (contains(part, "Z and Y")) return row.name.starts_with('Z');
                    if (contains(part, "the day")) return part.ends_with(format_day(row.time.day()));
                    return part.ends_with("client 100") || part.ends_with(' ' + row.name);
                  });
         });
}

PlannedTable& table_of(const std::string& program, std::vector<PlannedTable>& tables) {
  const Texts programs{"RSEXARCA", "RSBTCDEL2", "RSPO1041", "Delete job of the Adapter Engine"};
  return tables[static_cast<std::size_t>(std::find(programs.begin(), programs.end(), program) -
                                         programs.begin())];
}

/// Runs every variant of one action, and returns how many rows that deletes.
std::int64_t carry_out(const Report& report, const Value& step, PlannedTable& table, LocalTime now) {
  std::map<std::string, std::vector<const Row*>> variants;
  for (const Row& entry : report.table("action_fields")->rows) {
    if (entry[0].exact() == step.exact()) variants[entry[2].exact()].push_back(&entry);
  }
  std::int64_t deleted = 0;
  for (const auto& [run, entries] : variants) {
    for (RawRow& row : table.rows) {
      const auto is_met = [&](const Row* entry) {
        return meets_field(table, row, (*entry)[3].exact(), (*entry)[4].exact(), now);
      };
      if (row.is_deleted || !std::all_of(entries.begin(), entries.end(), is_met)) continue;
      row.is_deleted = true;
      ++deleted;
    }
  }
  return deleted;
}

struct PlannedSystem {
  LocalTime now = march(31, below(24));
  std::vector<PlannedTable> tables = raw_tables();
  Report report;

  PlannedSystem() {
    Files files;
    std::string config;
    Texts words{"plan", "--now", format_iso(now)};
    if (below(2) == 0) words.insert(words.end(), {"--tz", "UTC"});
    const bool has_budget = below(4) == 0;
    if (has_budget) words.insert(words.end(), {"--budget", fmt::format("{}KB", 100 + below(800))});
    for (PlannedTable& table : tables) {
      config += generate(table, now);
      files.push_back({table.name + ".csv", export_of(table)});
      if (below(4) == 0) files.push_back({table.name + " (1).csv", Files::value_type(files.back()).second});
      if (!has_budget || below(2) == 0)
        words.insert(words.end(), {"--keep", fmt::format("{}={}", table.area, 1 + below(9))});
    }
    std::shuffle(files.begin(), files.end(), std::mt19937(static_cast<unsigned>(below(1000))));
    files.push_back({"config.toml", config});
    report = report_of(words, files);
  }
};

}  // namespace

TEST(PlanLaws, TheStepsDeleteJustWhatThePlanCountsAndNoProtectedRow) {
  EXPECT_TRUE(rc::check([] {
    PlannedSystem system;
    const Report& report = system.report;
    std::int64_t counted = 0;
    for (const Row& action :
         report.table("actions") != nullptr ? report.table("actions")->rows : std::vector<Row>()) {
      PlannedTable& table = table_of(action[4].exact(), system.tables);
      const std::int64_t rows = std::stoll(action[9].exact());
      counted += rows;
      RC_LOG() << action[3].exact() << '\n';
      if (!count_differs(table, action[3].exact()))
        RC_ASSERT(carry_out(report, action[0], table, system.now) == rows);
      // A program that selects by name must spare the protected rows even if nobody has counted.
      if (table.area != "messages") carry_out(report, action[0], table, system.now);
    }
    RC_ASSERT(counted == std::stoll(metric(report, "plan.removable_rows")));
    for (const PlannedTable& table : system.tables) {
      for (const RawClass& rule : table.classes) {
        for (const RawRow& row : table.rows)
          RC_ASSERT_FALSE(row.is_deleted && matches_pattern(rule.pattern, row.name) &&
                          system.now - row.time < rule.least_days * one_day);
      }
    }
  }));
}

TEST(PlanLaws, TheRowsThatGoAndThoseThatStayAreAllRows) {
  EXPECT_TRUE(rc::check([] {
    const PlannedSystem system;
    std::map<std::string, std::int64_t> by_area;
    for (const std::string& line :
         rows(system.report, "plan",
              {"area", "removable_rows", "remaining_rows", "blocked_rows", "protected_rows"})) {
      const std::vector<std::string_view> cells = split(line, '|');
      const auto cell = [&](std::size_t i) { return std::stoll(std::string(cells[i])); };
      by_area[std::string(cells[0])] += cell(1) + cell(2);
      RC_ASSERT(cell(4) >= 0);
      RC_ASSERT(cell(3) + cell(4) <= cell(2));
    }
    std::int64_t all = 0;
    for (const PlannedTable& table : system.tables) {
      RC_ASSERT(by_area[table.area] == table.exported);
      all += table.exported;
    }
    RC_ASSERT(std::stoll(metric(system.report, "plan.removable_rows")) +
                  std::stoll(metric(system.report, "plan.remaining_rows")) ==
              all);
  }));
}

}  // namespace basiscope::test
