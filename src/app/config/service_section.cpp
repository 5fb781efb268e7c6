#include "config/service_section.hpp"

#include "config/parse.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

void read_service(const ConfigEntry& entry, Settings& settings) {
  ServiceEntry service{.group = entry.text("group"),
                       .provider = entry.text("provider"),
                       .logo = entry.text("logo"),
                       .comment = entry.text("comment"),
                       .deadline_percent = entry.number("deadline_percent"),
                       .repair_hours = entry.number("repair_hours")};
  if (const auto month = entry.text("month"))
    service.month = entry.file.accept(*entry.table.get("month"), parse_month(*month));
  settings.services.push_back(std::move(service));
}

}  // namespace

ConfigSection service_config() {
  using enum ConfigKey::Type;
  return {
      .heading = {"[[service]]", say("Service reports")},
      .shape = ConfigSection::Shape::list,
      .noun = say("entry"),
      .about =
          say("The head and the targets of a report for a customer. For each key, the first entry counts "
              "that has it."),
      .identity = {"group", "month"},
      .keys = {{{"group", say("Group")}, text, R"("North")", say("Without it, for all groups")},
               {{"month", say("Month")}, text, R"("2030-11")", say("Without it, for all months")},
               {{"provider", say("Provider")}, text, R"("Example IT Services")"},
               {{"logo", say("Logo")}, text, R"("logo.png")", say("A PNG or JPEG file beside the config")},
               {{"comment", say("Comment")}, text, R"("The upgrade is planned for January.")"},
               {{"deadline_percent", say("Deadlines to keep (%)")},
                number,
                "95",
                say("With fewer, a system is red"),
                0,
                100},
               {{"repair_hours", say("Hours to repair")},
                number,
                "24",
                say("If a critical incident lasts longer, a system is red"),
                0,
                100'000}},
      .read = read_service};
}

ServiceEntry service_for(const std::vector<ServiceEntry>& entries, std::string_view group,
                         std::int64_t first_day, std::int64_t last_day) {
  ServiceEntry chosen;
  for (auto each = entries.rbegin(); each != entries.rend(); ++each) {
    if (each->group && !equals_ignoring_case(trim(*each->group), group)) continue;
    if (each->month && (first_day < each->month->first || last_day > each->month->second)) continue;
    overlay(chosen.provider, each->provider);
    overlay(chosen.logo, each->logo);
    overlay(chosen.comment, each->comment);
    overlay(chosen.deadline_percent, each->deadline_percent);
    overlay(chosen.repair_hours, each->repair_hours);
  }
  return chosen;
}

}  // namespace basiscope
