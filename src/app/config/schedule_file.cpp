#include "config/schedule_file.hpp"

#include "report/daily_window.hpp"
#include "schedule/capacity.hpp"
#include "util/text.hpp"
#include "util/units.hpp"

namespace basiscope {
namespace {

constexpr std::int64_t most_processes = 10'000;

Seconds time_of_day(const TomlFile& file, const toml::node& node, std::string_view text) {
  const std::optional<Seconds> time = trim(text) == "24:00" ? 0 : parse_hour_minute(text);
  if (!time)
    file.refuse(node, {.value = std::string(text),
                       .cause = say("this is not a time of day"),
                       .remedy = say("Write it as \"06:00\".")});
  return *time;
}

std::map<Seconds, std::int64_t> timetable_of(const TomlFile& file, const toml::node& node) {
  if (!node.is_table()) return {{0, file.whole_number(node, "processes", 1, most_processes)}};
  std::map<Seconds, std::int64_t> timetable;
  for (const auto& [key, count] : file.table(node, "processes")) {
    const Seconds from = time_of_day(file, count, key.str());
    if (from % Capacity::step != 0) {
      file.refuse(count, {.value = std::string(key.str()),
                          .cause = say("the number of processes can change only at a quarter of an hour"),
                          .remedy = say("Round the time.")});
    }
    timetable[from] = file.whole_number(count, "processes", 0, most_processes);
  }
  if (timetable.empty())
    file.refuse(node, {.cause = say("processes is empty"),
                       .remedy = say("Give a number, or times as in {{ \"06:00\" = 6, \"20:00\" = 12 }}.")});
  return timetable;
}

void read_job(const ConfigEntry& entry, Settings& settings) {
  const TomlFile& file = entry.file;
  const toml::table& table = entry.table;
  JobDuty& duty = settings.jobs.duties.emplace_back();
  duty.patterns = file.texts(file.required(table, "match"), "match");
  duty.critical = entry.flag("critical").value_or(false);
  duty.owner = entry.text("owner").value_or("");
  if (const auto deadline = entry.text("deadline"))
    duty.deadline = time_of_day(file, *table.get("deadline"), *deadline);
  if (const auto runtime = entry.text("runtime"))
    duty.runtime = file.accept(*table.get("runtime"), parse_duration(*runtime));
  duty.month_end_factor = entry.number("month_end_factor");
  if (const auto window = entry.text("may_start")) {
    const toml::node& node = *table.get("may_start");
    const std::vector<std::string_view> ends = split(*window, '-');
    if (ends.size() != 2)
      file.refuse(node, {.value = *window,
                         .cause = say("{key} needs two times", named::may_start.typed),
                         .remedy = say("Write it as \"00:00-06:00\".")});
    duty.may_start = {time_of_day(file, node, ends[0]), time_of_day(file, node, ends[1])};
  }
}

void read_server(const ConfigEntry& entry, Settings& settings) {
  const TomlFile& file = entry.file;
  const std::string name = file.text(file.required(entry.table, "name"), "name");
  ServerSetting server{timetable_of(file, file.required(entry.table, "processes"))};
  if (const toml::node* reserve = entry.table.get("reserved_for_a")) {
    std::int64_t most = 0;
    for (const auto& [from, processes] : server.processes) most = std::max(most, processes);
    server.reserved_for_a = file.whole_number(*reserve, "reserved_for_a", 0, most);
  }
  if (!settings.jobs.servers.emplace(name, std::move(server)).second) {
    file.refuse(entry.table,
                {.value = name,
                 .cause = say("this instance is given twice"),
                 .remedy = either(say("Keep one [[server]] for it, and none in [work_processes]."),
                                  say("Keep one entry for it in the config."))});
  }
}

void read_calendar(const ConfigEntry& entry, Settings& settings) {
  CalendarSetting& calendar = settings.jobs.calendars.emplace_back();
  calendar.id = upper(trim(entry.text("id").value_or("")));
  // As a job's CALENDARID gets its leading zero back.
  if (calendar.id.size() == 1 && all_digits(calendar.id)) calendar.id.insert(0, "0");
  const toml::node& days = entry.file.required(entry.table, "holidays");
  if (!days.is_array())
    return static_cast<void>(calendar.holidays.insert(day_of(entry.file, days, "holidays")));
  for (const toml::node& day : *days.as_array())
    calendar.holidays.insert(day_of(entry.file, day, "holidays"));
}

void read_work_processes(const ConfigEntry& entry, Settings& settings) {
  for (const auto& [instance, count] : entry.table) {
    settings.jobs.servers[std::string(instance.str())].processes[0] =
        static_cast<std::int64_t>(entry.file.number(count, instance.str(), 1, most_processes));
  }
}

}  // namespace

ConfigSection job_config() {
  using enum ConfigKey::Type;
  return {.heading = {"[[job]]", say("Owners and deadlines")},
          .shape = ConfigSection::Shape::list,
          .noun = say("job"),
          .about = say("Who owns which jobs, which are critical, and when they must have ended."),
          .identity = {"match", "system"},
          .keys = {{{"match", say("Job names")}, list, R"("Z_FI_AR_EXTRACT_*")", say("* is any text")},
                   {{"owner", say("Owner")}, text, R"("Receivables")"},
                   {{"critical", say("Critical")}, flag, "true"},
                   {{"deadline", say("Deadline")},
                    text,
                    R"("06:00")",
                    say("It applies on each day on which the jobs run")},
                   {{"runtime", say("Runtime")},
                    text,
                    R"("3h")",
                    say("It is assumed until the job has a finished run")},
                   {{"month_end_factor", say("Factor at month end")},
                    number,
                    "3",
                    say("At month end, the job may take this many times its usual runtime"),
                    1,
                    1000},
                   {named::may_start, text, R"("22:00-05:00")", say("Without it, the job is never moved")},
                   system_key()},
          .read = read_job};
}

ConfigSection calendar_config() {
  using enum ConfigKey::Type;
  return {.heading = {"[[calendar]]", say("Holidays")},
          .shape = ConfigSection::Shape::list,
          .noun = say("calendar"),
          .about = say("The days on which workday jobs rest. They take the place of TFACS."),
          .identity = {"id", "system"},
          .keys = {{{"id", say("Factory calendar")},
                    text,
                    R"("01")",
                    say("Without it, for all jobs that rest at weekends")},
                   {{"holidays", say("Holidays")}, list, "[2030-12-24, 2030-12-25]"},
                   system_key()},
          .read = read_calendar};
}

ConfigSection work_processes_config() {
  return {.heading = {"[work_processes]"},
          .about = say("Background work processes by instance. They take the place of a process list's."),
          .example = "[work_processes]\nsapapp1_PRD_00 = 8",
          .read = read_work_processes};
}

ConfigSection server_config() {
  using enum ConfigKey::Type;
  return {.heading = named::server_section,
          .shape = ConfigSection::Shape::list,
          .noun = say("instance"),
          .about = say("The background work processes, as RZ04 and SM63 show them."),
          .identity = {"name", "system"},
          .keys = {{{"name", say("Instance")}, text, R"("sapapp2_PRD_00")"},
                   {{"processes", say("Processes")},
                    timetable,
                    R"({ "06:00" = 6, "20:00" = 12 })",
                    say("A number, or by time")},
                   {{"reserved_for_a", say("Reserved for class A")}, number, "1"},
                   system_key()},
          .read = read_server};
}

}  // namespace basiscope
