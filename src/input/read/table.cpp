#include "read/table.hpp"

#include <algorithm>
#include <array>

#include "options/options.hpp"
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
constexpr Phrase other_ways = say("Save the list as unconverted text, text with tabs, XLSX or CSV.");

void refuse_other_formats(std::string_view head) {
  constexpr std::array<std::pair<std::string_view, Phrase>, 4> formats{
      {{"\xD0\xCF\x11\xE0", say("this is a binary or password-protected Office file")},
       {"{\\rtf", say("this is rich text")},
       {"%PDF", say("this is a PDF document")},
       {"7z\xBC\xAF", say("this is a 7-Zip archive, where zip, tar, gzip and zstd are read")}}};
  for (const auto& [magic, cause] : formats) {
    if (head.starts_with(magic)) throw NotATable({.cause = cause, .remedy = other_ways});
  }
}

void refuse_binary(std::string_view head) {
  const auto controls = std::count_if(head.begin(), head.end(), [](char c) { return c > 0 && c < '\t'; });
  const bool has_many_zeros = count_byte(head, '\0') * 4 > head.size();
  // Binary files have runs of zeros, and text has none. It may be an export, so it must not be skipped.
  if (has_many_zeros && !contains(head, {"\0\0\0", 3})) {
    throw Failure(
        {.cause = say("this seems to be UTF-16 without a byte order mark"),
         .remedy = say(
             "Name the encoding utf-16le or utf-16be with {setting}. If the file is no export, take it away.",
             options::encoding)});
  }
  if (has_many_zeros || controls * 100 > std::ssize(head))
    throw NotATable({.cause = say("this is not text"), .remedy = other_ways});
}

std::unique_ptr<TableReader> open_by_content(const Source& file, const ReadOptions& options) {
  TextFile text = open_text(file.open, options.encoding);
  const std::string raw_head = peek(text.bytes, sniff_size);
  refuse_other_formats(raw_head);
  const std::string head = lower(raw_head);
  const std::string_view start = trim(head);
  if (start.empty() && head.size() < sniff_size) {
    throw NotATable({.cause = say("the file is empty"), .remedy = say("Export it again.")});
  }
  refuse_binary(head);
  if (is_mime(start)) {
    // The encoding is that of the pages within the message.
    const auto reopen = [file] { return html_of_mime(open_text(file.open).bytes); };
    text = {html_of_mime(std::move(text.bytes)),
            std::make_shared<Encoding>(text.encoding->name(), options.encoding, reopen)};
    return open_html(std::move(text), say("MHTML"), options);
  }
  if (start.starts_with('<') && is_query_result(start)) return open_query_result(std::move(text), options);
  if (start.starts_with('<') && is_abapgit(start)) return open_abapgit(std::move(text), options);
  if (is_profile(start)) return open_profile(std::move(text), options);
  if (start.starts_with('<') && is_spreadsheetml(start)) return open_spreadsheetml(std::move(text), options);
  if (start.starts_with('<') && is_html(start)) return open_html(std::move(text), say("HTML"), options);
  return open_text_table(std::move(text), options);
}

TableSource refused(const Source& source, Phrase cause, Phrase remedy = other_ways) {
  return {source.name, source.size, source.named_directly,
          [cause, remedy](const ReadOptions&) -> std::unique_ptr<TableReader> {
            throw NotATable({.cause = cause, .remedy = remedy});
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
    if (const Phrase* why = why_left_out(file)) {
      tables.push_back(refused(file, *why, {}));
    } else if (const std::optional<Extract> extract = parts.empty() ? manifest_of(file) : std::nullopt) {
      for (TableSource& table : tables_of_extract_in_folder(file, *extract))
        tables.push_back(std::move(table));
    } else if (parts.empty()) {
      tables.push_back({file.name, file.size, file.named_directly,
                        [file](const ReadOptions& options) { return open_by_content(file, options); }});
    } else if (is_xlsx(parts)) {
      for (TableSource& sheet : xlsx_sheets(file, parts)) tables.push_back(std::move(sheet));
    } else {
      tables.push_back(refused(file, say("this is an office document, but no XLSX workbook")));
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

std::string read_text(const Source& file, Phrase what, const std::string& code_page) try {
  return read_text(open_text(file.open, code_page), what);
} catch (const Failure& failure) {
  rethrow_in(file.name, failure);
}

}  // namespace basiscope
