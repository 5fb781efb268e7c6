#include "config/schedule_file.hpp"

#include "report/daily_window.hpp"
#include "schedule/capacity.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

constexpr std::int64_t most_processes = 10'000;

Seconds time_of_day(const TomlFile& file, const toml::node& node, std::string_view text) {
  const std::optional<Seconds> time = trim(text) == "24:00" ? 0 : parse_hour_minute(text);
  if (!time)
    file.refuse(node, {.value = std::string(text),
                       .cause = say("this is not a time of day"),
                       .remedy = R"(Write it as "06:00".)"});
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
                       .remedy = R"(Give a number, or times as in { "06:00" = 6, "20:00" = 12 }.)"});
  return timetable;
}

}  // namespace

void read_jobs(const TomlFile& file, const toml::node& /*node*/, Settings& settings) {
  for (const toml::table* table : file.sections(file.root(), "job")) {
    file.check_keys(*table, {"match", "owner", "critical", "deadline", "may_start"});
    JobDuty& duty = settings.jobs.duties.emplace_back();
    duty.patterns = file.texts(file.required(*table, "match"), "match");
    duty.critical = file.flag_or(*table, "critical", false);
    if (const toml::node* owner = table->get("owner")) duty.owner = file.text(*owner, "owner");
    if (const toml::node* deadline = table->get("deadline"))
      duty.deadline = time_of_day(file, *deadline, file.text(*deadline, "deadline"));
    if (const toml::node* window = table->get("may_start")) {
      const std::string text = file.text(*window, "may_start");
      const std::vector<std::string_view> ends = split(text, '-');
      if (ends.size() != 2)
        file.refuse(*window, {.value = text,
                              .cause = say("may_start needs two times"),
                              .remedy = R"(Write it as "00:00-06:00".)"});
      duty.may_start = {time_of_day(file, *window, ends[0]), time_of_day(file, *window, ends[1])};
    }
  }
}

void read_servers(const TomlFile& file, const toml::node& /*node*/, Settings& settings) {
  for (const toml::table* table : file.sections(file.root(), "server")) {
    file.check_keys(*table, {"name", "processes", "reserved_for_a"});
    const std::string name = file.text(file.required(*table, "name"), "name");
    ServerSetting server{timetable_of(file, file.required(*table, "processes"))};
    if (const toml::node* reserve = table->get("reserved_for_a")) {
      std::int64_t most = 0;
      for (const auto& [from, processes] : server.processes) most = std::max(most, processes);
      server.reserved_for_a = file.whole_number(*reserve, "reserved_for_a", 0, most);
    }
    if (!settings.jobs.servers.emplace(name, std::move(server)).second) {
      file.refuse(*table, {.value = name,
                           .cause = say("this instance is given twice"),
                           .remedy = say("Keep one [[server]] for it, and none in [work_processes].")});
    }
  }
}

void read_work_processes(const TomlFile& file, const toml::node& node, Settings& settings) {
  for (const auto& [instance, count] : file.table(node, "work_processes")) {
    settings.jobs.servers[std::string(instance.str())].processes[0] =
        static_cast<std::int64_t>(file.number(count, instance.str(), 1, most_processes));
  }
}

}  // namespace basiscope
