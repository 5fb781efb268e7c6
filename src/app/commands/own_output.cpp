#include "commands/own_output.hpp"

#include <array>

#include "history/store.hpp"
#include "read/bytes/archive.hpp"
#include "read/bytes/left_out.hpp"
#include "read/limits.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

std::string first_bytes_of(const Source& file) {
  constexpr std::size_t enough = 4096;
  std::string head;
  append_from(*file.open(), head, enough);
  return head;
}

/// The first line, if it is nothing but keys in small letters with commas between them. Otherwise empty.
std::string_view line_of_keys(std::string_view head) {
  if (head.starts_with(utf8_mark)) head.remove_prefix(utf8_mark.size());
  const std::size_t end = head.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_,");
  return end != std::string_view::npos && head[end] == '\n' ? head.substr(0, end) : "";
}

/// CSV has no place for a mark. So the usual tables, and all that a reader would take for an export, are
/// known by keys that only they have.
bool is_report_csv(std::string_view head) {
  constexpr std::array own_keys{"severity,rule,subject,summary,",
                                "job,runs,failures,runtime_total_s,",
                                "job,start,status,runtime_s,reason,",
                                ",advice,buffering,advised,",
                                ",free_share,free_entries_share,",
                                ",change_bytes,monthly_bytes,",
                                ",rows,family,risk",
                                ",verdict,reason,buffering,",
                                ",rows,segments,bytes,",
                                ",exported_rows,explained_bytes"};
  const std::string_view header = line_of_keys(head);
  return std::any_of(own_keys.begin(), own_keys.end(),
                     [&](const char* keys) { return contains(header, keys); });
}

/// Its title ends as in ", as of 2026-03-12 07:30 (Europe/Berlin)".
bool is_report_text(std::string_view head) {
  const std::string_view title = take_line(head);
  return matches_pattern("*, as of ++++-++-++ ++:++ (*/*)", title) ||
         matches_pattern("*, as of ++++-++-++ ++:++ (no time zone given)", title);
}

bool is_report_document(const Source& file) {
  for (const Source& part : archive_members(file, limits::most_members)) {
    if (part.name != "docProps/core.xml") continue;
    const std::string properties = first_bytes_of(part);
    return contains(properties, "keywords>basiscope-report") ||
           contains(properties, "<dc:creator>basiscope</dc:creator></cp:coreProperties>");
  }
  return false;
}

}  // namespace

bool is_own_report(const Source& file) try {
  constexpr std::size_t html_head = 256;
  const std::string head = first_bytes_of(file);
  if (head.starts_with("PK\x03\x04")) return is_report_document(file);
  return (head.starts_with('<') &&
          contains(head.substr(0, html_head), R"(<meta name="generator" content="basiscope">)")) ||
         head.starts_with(R"({"schema":1,)") || head.starts_with("# HELP basiscope_") ||
         head.starts_with("X-Mailer: basiscope") ||
         head.starts_with("BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//basiscope//") || is_report_csv(head) ||
         is_report_text(head);
} catch (const Failure&) {
  // Whoever reads it as an export says what is wrong.
  return false;
}

bool has_report_header(const Source& file) {
  const std::string head = first_bytes_of(file);
  return head.starts_with(utf8_mark) && !line_of_keys(head).empty();
}

bool is_stray_history(const Source& file) {
  return !file.named_directly && contains(file.name, "/") && is_history(file);
}

Source unless_stray_history(const Source& file) {
  return is_stray_history(file)
             ? left_out(file.name,
                        say("it is a history that came with a folder, and is read only if you name it"))
             : file;
}

}  // namespace basiscope
