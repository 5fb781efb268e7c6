#include "render/ics.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <charconv>

#include "util/text.hpp"
#include "util/utf8.hpp"
#include "util/zone.hpp"

namespace basiscope {
namespace {

LocalTime time_in(const Value& value) {
  const std::string iso = value.exact();
  const auto at = [&](std::size_t first, std::size_t digits = 2) {
    int number = 0;
    std::from_chars(&iso.at(first), &iso.at(first) + digits, number);
    return number;
  };
  return LocalTime(day_number({at(0, 4), at(5), at(8)}) * one_day + at(11) * one_hour + at(14) * one_minute +
                   at(17));
}

std::string as_text(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text))
    escaped.append(c == '\\' || c == ';' || c == ',' ? "\\" : "").push_back(c);
  return escaped;
}

/// A line has at most 75 bytes, and goes on after a blank in the next.
void add_line(std::string& file, std::string_view line) {
  constexpr std::size_t longest = 74;
  for (std::size_t length = 0; !line.empty();) {
    const std::string_view before = line;
    take_character(line);
    const std::size_t size = before.size() - line.size();
    if (length + size > longest) file += "\r\n ";
    length = length + size > longest ? size : length + size;
    file += before.substr(0, size);
  }
  file += "\r\n";
}

}  // namespace

void write_ics(const Report& report, const Sink& sink) {
  const Table* const table = report.main_tables.empty() ? nullptr : report.table(report.main_tables.front());
  const auto cell = [&](const Row& row, std::string_view key) {
    const auto column = std::find_if(table->columns.begin(), table->columns.end(),
                                     [&](const TableColumn& each) { return each.key == key; });
    return column == table->columns.end() ? Value()
                                          : row[static_cast<std::size_t>(column - table->columns.begin())];
  };
  if (table == nullptr || (table->id != "calendar" && table->id != "windows"))
    throw Failure(
        {.cause = say("only expected runs and maintenance windows can be saved as a calendar"),
         .remedy = either(say("Use `basiscope schedule calendar` or `schedule window`, or another format."),
                          say("Choose another format."))});
  const Zone zone = Zone::named(report.zone).value_or(Zone());
  // Without a zone, a time is the same on every clock.
  const auto stamp = [&](LocalTime time, bool is_utc) {
    std::string text = format_iso(LocalTime(zone.to_utc(time).seconds()));
    std::erase_if(text, [](char c) { return c == '-' || c == ':'; });
    return text + (is_utc ? "Z" : "");
  };
  sink("BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//basiscope//EN\r\n");
  // RFC 5545 asks for at least one component, and this one shows in no calendar.
  if (table->rows.empty())
    sink(
        "BEGIN:VTIMEZONE\r\nTZID:UTC\r\nBEGIN:STANDARD\r\nDTSTART:19700101T000000\r\nTZOFFSETFROM:+0000\r\n"
        "TZOFFSETTO:+0000\r\nEND:STANDARD\r\nEND:VTIMEZONE\r\n");
  // The title of a report on several systems names them.
  const Message owner = report.system.empty() ? report.title : verbatim(report.system);
  std::map<std::string, int> twins;
  for (const Row& row : table->rows) {
    const LocalTime start = time_in(cell(row, "expected_start"));
    const Value end = cell(row, "expected_end");
    const auto runtime =
        std::max(one_minute, static_cast<Seconds>(cell(row, "runtime_s").number().value_or(0)));
    const Value title =
        end.empty() ? cell(row, "job") : say("Maintenance window {number}", cell(row, "window"));
    // An event that is imported again in another language replaces the earlier one.
    const std::string id = joined({owner, stamp(start, false), title}, "-").english();
    std::string facts;
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (row[i].empty()) continue;
      if (!facts.empty()) facts += facts.ends_with('.') ? " " : ". ";
      facts += labelled(table->columns[i].label, row[i]).text(Audience::document);
    }
    std::string event;
    for (const std::string& line :
         {std::string("BEGIN:VEVENT"), fmt::format("UID:{}-{}@basiscope", as_text(id), ++twins[id]),
          "DTSTAMP:" + stamp(report.as_of, true), "DTSTART:" + stamp(start, zone.known()),
          "DTEND:" + stamp(end.empty() ? start + runtime : time_in(end), zone.known()),
          "SUMMARY:" + as_text(title.exact()), "LOCATION:" + as_text(report.system),
          "DESCRIPTION:" + as_text(facts), std::string("TRANSP:TRANSPARENT"), std::string("END:VEVENT")})
      add_line(event, line);
    sink(event);
  }
  sink("END:VCALENDAR\r\n");
}

}  // namespace basiscope
