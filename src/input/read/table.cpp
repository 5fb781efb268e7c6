#include "read/table.hpp"

#include <algorithm>
#include <array>

#include "read/bytes/encoding.hpp"
#include "read/bytes/left_out.hpp"
#include "read/bytes/unpack.hpp"
#include "read/markup/abapgit.hpp"
#include "read/markup/html.hpp"
#include "read/markup/mime.hpp"
#include "read/markup/query_result.hpp"
#include "read/markup/spreadsheetml.hpp"
#include "read/markup/xlsx.hpp"
#include "read/text/extract.hpp"
#include "read/text/profile.hpp"
#include "read/text/text_table.hpp"

namespace basiscope {
namespace {

constexpr std::size_t sniff_size = 4096;
constexpr std::string_view other_ways = "Save the list as unconverted text, text with tabs, XLSX or CSV.";

void refuse_other_formats(std::string_view head) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> formats{
      {{"\xD0\xCF\x11\xE0", "this is a binary or password-protected Office file"},
       {"{\\rtf", "this is rich text"},
       {"%PDF", "this is a PDF document"},
       {"7z\xBC\xAF", "this is a 7-Zip archive, where zip, tar, gzip and zstd are read"}}};
  for (const auto& [magic, cause] : formats) {
    if (head.starts_with(magic))
      throw NotATable({.cause = std::string(cause), .remedy = std::string(other_ways)});
  }
}

bool looks_binary(std::string_view head) {
  const auto controls = std::count_if(head.begin(), head.end(), [](char c) { return c > 0 && c < '\t'; });
  return controls * 100 > std::ssize(head) || count_byte(head, '\0') * 2 > head.size();
}

std::unique_ptr<TableReader> open_by_content(Stream stream, const ReadOptions& options) {
  refuse_other_formats(peek(stream, sniff_size));
  const std::string encoding = normalise_text(stream);
  const std::string head = lower(peek(stream, sniff_size));
  const std::string_view start = trim(head);
  if (start.empty() && head.size() < sniff_size) {
    throw NotATable({.cause = say("the file is empty"), .remedy = say("Export it again.")});
  }
  if (looks_binary(head))
    throw NotATable({.cause = say("this is not text"), .remedy = std::string(other_ways)});
  if (is_mime(start)) return open_html(html_of_mime(std::move(stream)), "MHTML", encoding, options);
  if (start.starts_with('<') && is_query_result(start))
    return open_query_result(std::move(stream), encoding, options);
  if (start.starts_with('<') && is_abapgit(start)) return open_abapgit(std::move(stream), encoding, options);
  if (is_profile(start)) return open_profile(std::move(stream), encoding, options);
  if (start.starts_with('<') && is_spreadsheetml(start))
    return open_spreadsheetml(std::move(stream), encoding, options);
  if (start.starts_with('<') && is_html(start))
    return open_html(std::move(stream), "HTML", encoding, options);
  return open_text_table(std::move(stream), encoding, options);
}

TableSource refused(const Source& source, const std::string& cause, std::string_view remedy = other_ways) {
  return {source.name, source.size, source.named_directly,
          [cause, remedy](const ReadOptions&) -> std::unique_ptr<TableReader> {
            throw NotATable({.cause = cause, .remedy = std::string(remedy)});
          }};
}

/// A damaged one fails only when it is read, since a later extract may stand in for it.
std::vector<TableSource> tables_of_extract_in_folder(const Source& file, const Extract& manifest) try {
  return tables_of_extract(file, manifest);
} catch (const Failure& damage) {
  std::vector<TableSource> tables;
  const auto shared = std::make_shared<const Extract>(manifest);
  for (const Extract::Entry& entry : manifest.entries) {
    if (entry.rows)
      tables.push_back(
          {.name = file.name,
           .open = [damage](const ReadOptions&) -> std::unique_ptr<TableReader> { throw damage; },
           .extract = shared,
           .table = entry.table});
  }
  if (file.named_directly || tables.empty()) throw;
  return tables;
}

}  // namespace

std::vector<TableSource> find_tables(const std::vector<Source>& files) {
  std::vector<TableSource> tables;
  const TakeFile add = [&](const Source& file, const std::vector<Source>& parts) {
    if (const std::string* why = why_left_out(file)) {
      tables.push_back(refused(file, *why, ""));
    } else if (const std::optional<Extract> extract = parts.empty() ? manifest_of(file) : std::nullopt) {
      for (TableSource& table : tables_of_extract_in_folder(file, *extract))
        tables.push_back(std::move(table));
    } else if (parts.empty()) {
      tables.push_back({file.name, file.size, file.named_directly, [file](const ReadOptions& options) {
                          return open_by_content(file.open(), options);
                        }});
    } else if (is_xlsx(parts)) {
      for (TableSource& sheet : xlsx_sheets(file, parts)) tables.push_back(std::move(sheet));
    } else {
      tables.push_back(refused(file, "this is an office document, but no XLSX workbook"));
    }
  };
  for (const Source& file : files) unpack(file, add);
  return tables;
}

std::vector<Source> unpack_files(const std::vector<Source>& files) {
  std::vector<Source> all;
  for (const Source& file : files)
    unpack(file, [&](const Source& inner, const std::vector<Source>& /*parts*/) { all.push_back(inner); });
  return all;
}

std::string read_text(const Source& file, std::string_view what) try {
  Stream stream = file.open();
  normalise_text(stream);
  return read_text(*stream, what);
} catch (const Failure& failure) {
  rethrow_in(file.name, failure);
}

}  // namespace basiscope
