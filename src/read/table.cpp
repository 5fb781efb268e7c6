#include "read/table.hpp"

#include <algorithm>
#include <array>

#include "read/bytes/archive.hpp"
#include "read/bytes/encoding.hpp"
#include "read/bytes/gzip.hpp"
#include "read/markup/abapgit.hpp"
#include "read/markup/html.hpp"
#include "read/markup/mime.hpp"
#include "read/markup/query_result.hpp"
#include "read/markup/spreadsheetml.hpp"
#include "read/markup/xlsx.hpp"
#include "read/text/profile.hpp"
#include "read/text/text_table.hpp"

namespace basiscope {
namespace {

constexpr int deepest_nesting = 8;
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
    throw NotATable({.cause = "the file is empty", .remedy = "Export it again."});
  }
  if (looks_binary(head)) throw NotATable({.cause = "this is not text", .remedy = std::string(other_ways)});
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

TableSource refused(const Source& source, const std::string& cause) {
  return {source.name, source.size, source.named_directly,
          [cause](const ReadOptions&) -> std::unique_ptr<TableReader> {
            throw NotATable({.cause = cause, .remedy = std::string(other_ways)});
          }};
}

Source unpacked(const Source& packed, Stream (*open)(Stream)) {
  return {.name = packed.name,
          .size = packed.size,
          .open = [packed, open] { return open(packed.open()); },
          .named_directly = packed.named_directly};
}

/// Takes a file that holds no others. A workbook or other office document comes with its parts.
using TakeFile = std::function<void(const Source& file, const std::vector<Source>& parts)>;

void unpack(const Source& source, int depth, const TakeFile& take);

void unpack_archive(const Source& archive, int depth, const TakeFile& take) {
  std::vector<Source> members = archive_members(archive);
  const auto holds = [&](std::string_view name) {
    return std::any_of(members.begin(), members.end(),
                       [&](const Source& member) { return member.name == name; });
  };
  if (is_xlsx(members) || holds("[Content_Types].xml") || holds("mimetype")) {
    take(archive, members);
  } else {
    std::stable_sort(members.begin(), members.end(),
                     [](const Source& a, const Source& b) { return a.name < b.name; });
    std::erase_if(members, [](const Source& member) { return is_clutter(member.name); });
    for (Source& member : members) {
      member.name = archive.name + '/' + member.name;
      member.named_directly = archive.named_directly && members.size() == 1;
      unpack(member, depth + 1, take);
    }
  }
}

void unpack(const Source& source, int depth, const TakeFile& take) try {
  constexpr std::size_t tar_magic_at = 257;
  if (depth > deepest_nesting) {
    throw Failure({.cause = "archives are nested too deeply", .remedy = "Unpack the outer ones first."});
  }
  std::string head;
  append_from(*source.open(), head, 512);
  if (head.starts_with("\x1F\x8B")) {
    unpack(unpacked(source, gunzip), depth + 1, take);
  } else if (head.starts_with("\x28\xB5\x2F\xFD")) {
    unpack(unpacked(source, unzstd), depth + 1, take);
  } else if (head.starts_with("PK\x03\x04") ||
             (head.size() > tar_magic_at && head.compare(tar_magic_at, 5, "ustar") == 0)) {
    unpack_archive(source, depth, take);
  } else {
    take(source, {});
  }
} catch (const Failure& failure) {
  rethrow_in(source.name, failure);
}

}  // namespace

std::vector<TableSource> find_tables(const std::vector<Source>& files) {
  std::vector<TableSource> tables;
  const TakeFile add = [&](const Source& file, const std::vector<Source>& parts) {
    if (parts.empty()) {
      tables.push_back({file.name, file.size, file.named_directly, [file](const ReadOptions& options) {
                          return open_by_content(file.open(), options);
                        }});
    } else if (is_xlsx(parts)) {
      for (TableSource& sheet : xlsx_sheets(file, parts)) tables.push_back(std::move(sheet));
    } else {
      tables.push_back(refused(file, "this is an office document, but no XLSX workbook"));
    }
  };
  for (const Source& file : files) unpack(file, 0, add);
  return tables;
}

std::vector<Source> unpack_files(const std::vector<Source>& files) {
  std::vector<Source> all;
  for (const Source& file : files)
    unpack(file, 0, [&](const Source& inner, const std::vector<Source>& /*parts*/) { all.push_back(inner); });
  return all;
}

std::string read_text(const Source& file, std::string_view what) try {
  Stream stream = file.open();
  normalise_text(stream);
  return read_text(*stream, what);
} catch (const Failure& failure) {
  rethrow_in(file.name, failure);
}

void rethrow_in(const std::string& file, const Failure& failure) {
  Diagnostic diagnostic = failure.diagnostic();
  if (diagnostic.file.empty()) diagnostic.file = file;
  throw Failure(std::move(diagnostic));
}

}  // namespace basiscope
