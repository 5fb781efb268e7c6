#pragma once

#include <array>

#include "commands/command.hpp"
#include "render/text/summary.hpp"

namespace basiscope {

enum class Format { text, json, csv, html, pdf, xlsx, docx, ics, eml };

struct FormatInfo {
  Format format;
  /// For --format. Empty if it goes to files only.
  std::string_view name;
  std::string_view extension;
  bool for_listings;
  std::string_view media_type;
};

inline constexpr std::array<FormatInfo, 10> format_infos{
    {{Format::text, "text", ".txt", true, "text/plain; charset=utf-8"},
     {Format::json, "json", ".json", true, "application/json"},
     {Format::csv, "csv", ".csv", true, "text/csv; charset=utf-8"},
     {Format::html, "", ".html", false, "text/html; charset=utf-8"},
     {Format::pdf, "", ".pdf", false, "application/pdf"},
     {Format::xlsx, "", ".xlsx", true, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"},
     {Format::docx, "", ".docx", false,
      "application/vnd.openxmlformats-officedocument.wordprocessingml.document"},
     {Format::ics, "", ".ics", false, "text/calendar; charset=utf-8"},
     {Format::eml, "", ".eml", false, "message/rfc822"},
     {Format::html, "", ".htm", false, "text/html; charset=utf-8"}}};

constexpr const FormatInfo& info_of(Format format) {
  return format_infos[static_cast<std::size_t>(format)];
}

/// By its extension. Throws `UsageError` if the command does not write it.
Format format_of_file(const std::string& file, const Command& command);

/// Adds to `warnings` what the format cannot hold.
void render(const Outcome& outcome, Format format, const Screen& screen, const Sink& sink,
            std::vector<Diagnostic>& warnings);

}  // namespace basiscope
