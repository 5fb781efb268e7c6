#include "read/text/extract.hpp"

#include <fmt/core.h>
#include <map>

#include "read/text/text_table.hpp"
#include "util/say.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

constexpr std::string_view extract_mark = "#basiscope-extract";
constexpr std::int64_t extract_version = 2;

[[noreturn]] void refuse_extract(const Source& file, std::int64_t line, Message cause) {
  throw Failure(
      {.file = file.name,
       .line = line,
       .cause = std::move(cause),
       .remedy = say("Run the extractor again, and copy its file without opening it in a spreadsheet.")});
}

/// Unknown unless it is YYYYMMDD, or YYYYMMDDhhmmss.
LocalTime time_in(std::string_view digits) {
  const DateValue date = read_date(digits.substr(0, 8), DateOrder::unknown);
  const TimeValue clock =
      read_time_field(digits.size() == 8 ? "000000" : digits.substr(std::min<std::size_t>(8, digits.size())));
  return all_digits(digits) && date.reading == Reading::valid && clock.reading == Reading::valid
             ? LocalTime(date.day * one_day + clock.seconds)
             : LocalTime();
}

/// False if the line is none of a manifest. A line of a later program that this one does not know is passed
/// over.
bool read_manifest_line(std::string_view line, Extract& extract) {
  std::vector<std::string> cells;
  for (const std::string_view cell : split(line, ',')) cells.emplace_back(trim(cell));
  cells.resize(std::max<std::size_t>(cells.size(), 5));
  if (cells[0] == "#system") {
    std::tie(extract.system, extract.client, extract.release, extract.zone_name) =
        std::tie(cells[1], cells[2], cells[3], cells[4]);
  } else if (cells[0] == "#time") {
    extract.time = cells[2].size() == 6 ? time_in(cells[1] + cells[2]) : LocalTime();
  } else if (cells[0] == "#selection") {
    extract.has_all_clients = cells[1] == "X";
    extract.hides_users = cells[2] == "X";
    extract.jobs_since = time_in(cells[3]);
    return extract.jobs_since || cells[3].find_first_not_of('0') == std::string::npos;
  } else if (cells[0] == "#logs") {
    extract.logs_since = time_in(cells[1]);
  } else if (cells[0] == "#part") {
    if (extract.entries.empty() || extract.entries.back().table != cells[1]) return false;
    extract.entries.back().parts[cells[2]].push_back(cells[3]);
    return cells[2] != "range" || time_in(cells[3]);
  } else if (cells[0] == "#noon") {
    if (!time_in(cells[1]) || !time_in(cells[2])) return false;
    extract.noons.emplace_back(time_in(cells[1]) + one_day / 2, UtcTime(time_in(cells[2]).seconds()));
  } else if (cells[0] == "#table") {
    std::erase(cells, "");
    if (cells.size() < 3) return false;
    std::string note = join({cells.begin() + 3, cells.end()}, ", ");
    std::erase(note, '"');
    extract.entries.push_back(
        {cells[1], all_digits(cells[2]) ? read_integer(cells[2], DecimalMark::point) : std::nullopt, cells[2],
         note});
  }
  return line.starts_with('#');
}

/// "#data,TBTCO" gives "#data" and "TBTCO".
std::pair<std::string_view, std::string_view> marker_of(std::string_view line) {
  const std::vector<std::string_view> cells = split(line, ',');
  return {trim(cells.front()), cells.size() > 1 ? trim(cells[1]) : ""};
}

}  // namespace

const Extract::Entry* Extract::entry(std::string_view table) const {
  const auto found =
      std::find_if(entries.begin(), entries.end(), [&](const Entry& each) { return each.table == table; });
  return found == entries.end() ? nullptr : &*found;
}

bool Extract::fits(const Zone& zone) const {
  for (std::size_t i = 0; i < noons.size(); ++i) {
    const auto [noon, utc] = noons[i];
    const Seconds steady =
        (i + 1 < noons.size() ? noons[i + 1].first - one_day : time - time.time_of_day() + one_day / 2) -
        noon;
    for (const Seconds later : {Seconds{0}, steady / one_day / 2 * one_day, steady}) {
      if (zone.to_utc(noon + later) != utc + later) return false;
    }
  }
  return true;
}

Zone Extract::zone() const {
  if (noons.empty()) return {};
  std::vector<std::string> names{"UTC",
                                 "Europe/Berlin",
                                 "Europe/London",
                                 "Europe/Athens",
                                 "America/New_York",
                                 "America/Chicago",
                                 "America/Denver",
                                 "America/Los_Angeles",
                                 "America/Halifax",
                                 "America/Anchorage",
                                 "America/St_Johns",
                                 "America/Santiago",
                                 "Asia/Kolkata",
                                 "Asia/Kathmandu",
                                 "Asia/Tehran",
                                 "Asia/Yangon",
                                 "Asia/Jerusalem",
                                 "Africa/Cairo",
                                 "Africa/Casablanca",
                                 "Australia/Sydney",
                                 "Australia/Adelaide",
                                 "Australia/Darwin",
                                 "Pacific/Auckland"};
  names.push_back(
      fmt::format("Etc/GMT{:+}", (noons.back().second.seconds() - noons.back().first.seconds()) / one_hour));
  for (const std::string& name : names) {
    if (const Result<Zone> zone = Zone::named(name); zone && fits(*zone)) return *zone;
  }
  return {};
}

std::optional<Extract> manifest_of(const Source& file) {
  constexpr std::size_t longest_manifest = 1 << 20;
  Stream stream = open_text(file.open).bytes;
  if (!contains(peek(stream, 64), extract_mark)) return std::nullopt;
  const std::string head = peek(stream, longest_manifest);
  std::string_view rest = trim(head);
  const auto [mark, version] = marker_of(take_line(rest));
  if (mark != extract_mark || !all_digits(version))
    refuse_extract(file, 1, say("this extract has been changed by another program"));
  Extract extract{file.name, read_integer(version, DecimalMark::point).value_or(0)};
  if (extract.version < 1 || extract.version > extract_version)
    throw Failure(
        {.file = file.name,
         .cause = say("this extract has version {version}, and this program knows only those up to {known}",
                      version, Value::id(extract_version)),
         .remedy = say("Use a newer basiscope, or the extractor that this one prints.")});
  for (std::int64_t number = 2; !rest.empty() && !rest.starts_with("#data") && !rest.starts_with("#end");
       ++number) {
    if (const std::string_view line = trim(take_line(rest));
        !line.empty() && !read_manifest_line(line, extract))
      refuse_extract(file, number,
                     rest.empty() ? say("this extract is cut off within its manifest")
                                  : say("this line of the extract's manifest cannot be read"));
  }
  if (extract.system.empty() || !extract.time)
    refuse_extract(file, 0, say("the manifest of this extract lacks the system or the time"));
  return extract;
}

std::vector<TableSource> tables_of_extract(const Source& file, const Extract& manifest) {
  const TextFile whole = open_text(file.open);
  std::map<std::string, std::pair<std::string, std::int64_t>, std::less<>> sections;
  std::pair<std::string, std::int64_t>* section = nullptr;
  bool has_ended = false;
  std::string block;
  for (bool is_last = false; !is_last;) {
    is_last = append_from(*whole.bytes, block, block_size) == 0;
    std::string_view lines =
        std::string_view(block).substr(0, is_last ? block.size() : block.rfind('\n') + 1);
    const std::size_t taken = lines.size();
    while (!lines.empty()) {
      const std::string_view line = take_line(lines);
      if (trim(line).empty()) continue;
      if (has_ended)
        refuse_extract(file, 0, say("something follows the end of this extract, such as a second one"));
      if (line.starts_with('#')) {
        const auto [marker, name] = marker_of(line);
        has_ended = marker == "#end";
        if (marker == "#data") section = &sections[std::string(name)];
      } else if (section != nullptr) {
        section->first.append(line).push_back('\n');
        ++section->second;
      }
    }
    block.erase(0, taken);
  }
  if (!has_ended) refuse_extract(file, 0, say("this extract is cut off: its last line is missing"));
  const auto shared = std::make_shared<const Extract>(manifest);
  std::vector<TableSource> tables;
  for (const Extract::Entry& entry : manifest.entries) {
    if (!entry.rows) {
      // The extractor had begun to write it.
      sections.erase(entry.table);
      continue;
    }
    auto& [text, lines] = sections[entry.table];
    if (lines - 1 != *entry.rows)
      refuse_extract(file, 0,
                     say("its manifest gives {listed:# row|# rows} of {table}, and it has {found}",
                         *entry.rows, entry.table, std::max<std::int64_t>(0, lines - 1)));
    const Source part = memory_source(file.name + '/' + entry.table, std::move(text));
    tables.push_back(
        {.name = part.name,
         .size = part.size,
         .open =
             [part, marked = whole.encoding->name()](ReadOptions options) {
               TextFile rows{part.open(), std::make_shared<Encoding>(marked, options.encoding, part.open)};
               options = {.separator = ',',
                          .header_line = 1,
                          .decimal_mark = DecimalMark::point,
                          .known_labels = options.known_labels,
                          .chunk_size = options.chunk_size};
               return open_text_table(std::move(rows), options);
             },
         .extract = shared,
         .table = entry.table});
    sections.erase(entry.table);
  }
  if (!sections.empty())
    refuse_extract(file, 0, say("its manifest does not list the table {table}", sections.begin()->first));
  return tables;
}

}  // namespace basiscope
