#include "support/generated_system.hpp"

#include <fmt/core.h>
#include <rapidcheck.h>

#include <set>

#include "support/job_tables.hpp"
#include "util/eight_bytes.hpp"
#include "util/text.hpp"

namespace basiscope::test {
namespace {

std::string date_of(LocalTime time) {
  return stamp(time).substr(0, 8);
}

std::string clock_of(LocalTime time) {
  return stamp(time).substr(8, 6);
}

struct GeneratedJob {
  std::string name;
  std::string program;
  std::string user;
  std::string client;
};

std::vector<GeneratedJob> generated_jobs() {
  std::vector<GeneratedJob> jobs{{"SAP_REORG_JOBS", "RSBTCDEL2", "DDIC", "000"},
                                 {"SAP_REORG_ABAPDUMPS", "RSSNAPDL", "DDIC", "000"},
                                 {"SAP_REORG_BATCHINPUT", "RSBDCREO", "BASIS", "100"},
                                 {"Z_SPOOL_REORG", "RSPO1041", "BASIS", "100"}};
  for (int i = 0; i < 20; ++i)
    jobs.push_back({fmt::format("Z_{}_{}", i % 2 == 0 ? "FI" : "SD", i), "ZREPORT",
                    i % 3 == 0 ? "BASIS" : "BATCH", "100"});
  return jobs;
}

}  // namespace

std::string RawTable::csv() const {
  std::string text = join(columns, ",") + '\n';
  for (const Row& row : rows) {
    for (const std::string& column : columns) text += (row.contains(column) ? row.at(column) : "") + ',';
    text.back() = '\n';
  }
  return text;
}

RawTable RawTable::counted() const {
  RawTable counts{name, columns};
  std::erase_if(counts.columns,
                [](const std::string& column) { return column == "DOCNUM" || column == "CRETIM"; });
  std::map<Row, int> groups;
  for (Row row : rows) {
    std::erase_if(row, [&](const auto& cell) {
      return std::count(counts.columns.begin(), counts.columns.end(), cell.first) == 0;
    });
    ++groups[row];
  }
  counts.columns.emplace_back("COUNT");
  for (const auto& [row, count] : groups) counts.rows.emplace_back(row)["COUNT"] = std::to_string(count);
  return counts;
}

GeneratedSystem::GeneratedSystem() : seed_(static_cast<unsigned>(some_number(0, 1'000'000))) {}

std::vector<RawTable> GeneratedSystem::tables_on(int day) const {
  // What happens on a day does not depend on the day on which it is exported.
  const auto chance = [&](const auto&... what) {
    return static_cast<int>(hash_text((std::to_string(seed_) + ... + fmt::format(" {}", what))) % 100);
  };
  RawTable jobs{"TBTCO",
                {"JOBNAME", "JOBCOUNT", "STATUS", "SDLSTRTDT", "SDLSTRTTM", "STRTDATE", "STRTTIME", "ENDDATE",
                 "ENDTIME", "SDLUNAME", "AUTHCKMAN", "PERIODIC", "PRDDAYS", "JOBLOG"}};
  RawTable steps{"TBTCP", {"JOBNAME", "JOBCOUNT", "STEPCOUNT", "PROGNAME"}};
  RawTable spool{"TSP01", {"RQIDENT", "RQCLIENT", "RQOWNER", "RQCRETIME", "RQDELTIME"}};
  RawTable temse{"TST01", {"DCLIENT", "DNAME", "DPART", "DSIZE", "DCRETIME"}};
  int number = 0;
  for (const GeneratedJob& job : generated_jobs()) {
    ++number;
    for (int its_day = day - 10; its_day <= day + 1; ++its_day) {
      const LocalTime start = march(its_day, 1, number * 15);
      const bool has_run = its_day <= day;
      if (has_run && job.program == "ZREPORT" && chance(job.name, its_day, "missed") < 1) continue;
      const std::string count = fmt::format("{:08}", its_day * 100 + number);
      RawTable::Row& run = jobs.rows.emplace_back(RawTable::Row{{"JOBNAME", job.name},
                                                                {"JOBCOUNT", count},
                                                                {"STATUS", "S"},
                                                                {"SDLSTRTDT", date_of(start)},
                                                                {"SDLSTRTTM", clock_of(start)},
                                                                {"SDLUNAME", job.user},
                                                                {"AUTHCKMAN", job.client},
                                                                {"PERIODIC", "X"},
                                                                {"PRDDAYS", "1"}});
      steps.rows.push_back(
          {{"JOBNAME", job.name}, {"JOBCOUNT", count}, {"STEPCOUNT", "1"}, {"PROGNAME", job.program}});
      if (!has_run) continue;
      run["STATUS"] = job.program == "ZREPORT" && chance(job.name, its_day, "cancelled") < 4 ? "A" : "F";
      run.insert({{"STRTDATE", date_of(start)},
                  {"STRTTIME", clock_of(start)},
                  {"ENDDATE", date_of(start + 300)},
                  {"ENDTIME", clock_of(start + 300)},
                  {"JOBLOG", "JOBLGX" + count}});
      const RawTable::Row object{
          {"DCLIENT", job.client}, {"DPART", "1"}, {"DSIZE", "1000"}, {"DCRETIME", stamp(start)}};
      temse.rows.emplace_back(object)["DNAME"] = "JOBLGX" + count;
      if (number % 4 != 1) continue;
      temse.rows.emplace_back(object)["DNAME"] = "SPOOL00" + count;
      if (chance(job.name, its_day, "orphan") >= 2)
        spool.rows.push_back({{"RQIDENT", count},
                              {"RQCLIENT", job.client},
                              {"RQOWNER", job.user},
                              {"RQCRETIME", stamp(start)},
                              {"RQDELTIME", stamp(start + 2 * one_day)}});
    }
  }
  RawTable idocs{"EDIDC", {"MANDT", "DOCNUM", "STATUS", "MESTYP", "CREDAT", "CRETIM"}};
  for (int its_day = -20; its_day <= day; ++its_day) {
    for (int nth = 0; nth < 7; ++nth) {
      const LocalTime created = march(its_day, nth, 30);
      const int fate = chance(its_day, nth, "status");
      idocs.rows.push_back(
          {{"MANDT", nth == 0 ? "200" : "100"},
           {"DOCNUM", fmt::format("{:016}", (its_day + 100) * 10 + nth)},
           {"STATUS", fate < 8    ? "51"
                      : fate < 40 ? "03"
                                  : "53"},
           {"MESTYP", std::array{"ORDERS", "INVOIC", "MATMAS"}.at(static_cast<std::size_t>(nth % 3))},
           {"CREDAT", date_of(created)},
           {"CRETIM", clock_of(created)}});
    }
  }
  return {jobs, steps, spool, temse, idocs};
}

Files files_of(const std::vector<RawTable>& tables) {
  Files files;
  for (const RawTable& table : tables) files.emplace_back(table.name + ".csv", table.csv());
  return files;
}

std::pair<std::string, std::string> size_list(const std::vector<RawTable>& whole, bool with_rows) {
  RawTable sizes{"SIZES", {"TABLE_NAME", "SIZE_GB"}};
  if (with_rows) sizes.columns.emplace_back("RECORD_COUNT");
  for (const RawTable& table : whole)
    sizes.rows.push_back(
        {{"TABLE_NAME", table.name}, {"SIZE_GB", "1"}, {"RECORD_COUNT", std::to_string(table.rows.size())}});
  return {"sizes.csv", sizes.csv()};
}

RawTable some_selection(const RawTable& whole, std::string& how) {
  const Texts conditions{"JOBNAME",   "STATUS",  "SDLUNAME", "AUTHCKMAN", "STRTDATE", "RQOWNER", "RQCLIENT",
                         "RQCRETIME", "DCLIENT", "DCRETIME", "MANDT",     "MESTYP",   "CREDAT"};
  Texts choices;
  std::copy_if(whole.columns.begin(), whole.columns.end(), std::back_inserter(choices),
               [&](const std::string& column) {
                 return std::count(conditions.begin(), conditions.end(), column) > 0;
               });
  RawTable part = whole;
  if (whole.rows.size() > 200 && some_number(0, 5) == 0) {
    how = whole.name + " with 200 hits";
    part.rows.resize(200);
    return part;
  }
  const std::string column = *rc::gen::elementOf(choices);
  const auto cell = [&](const RawTable::Row& row) { return row.contains(column) ? row.at(column) : ""; };
  std::set<std::string> values;
  for (const RawTable::Row& row : whole.rows) values.insert(cell(row));
  values.erase("");
  std::string value = *rc::gen::elementOf(values);
  const bool is_date = contains(column, "DAT") || contains(column, "CRETIME");
  // A period begins well after the oldest row, since a clean-up that ran a little later looks the same.
  if (is_date)
    value = *std::next(values.begin(),
                       some_number(static_cast<int>(values.size()) / 2, static_cast<int>(values.size()) - 1));
  if (column == "JOBNAME") value.resize(*rc::gen::element<std::size_t>(1, 4, value.size()));
  std::erase_if(part.rows, [&](const RawTable::Row& row) {
    return is_date ? cell(row) < value : !cell(row).starts_with(value);
  });
  how = fmt::format("{} with {} {}", whole.name, column, value);
  if (!is_date && column != "JOBNAME" && column != "STATUS" && some_number(0, 2) == 0) {
    how += ", and without that column";
    std::erase(part.columns, column);
  }
  return part;
}

int some_number(int least, int most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

Texts figures_of(const Report& report) {
  Texts lines = findings(report);
  lines.emplace_back(id_of(report.rating));
  for (const Metric& each : report.metrics)
    lines.push_back(each.key + ' ' + each.value.display() + ' ' + each.value.exact());
  std::sort(lines.begin(), lines.end());
  return lines;
}

}  // namespace basiscope::test
