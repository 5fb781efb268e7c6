#include "commands/formats.hpp"

#include "render/csv.hpp"
#include "render/docx/docx.hpp"
#include "render/eml.hpp"
#include "render/html.hpp"
#include "render/ics.hpp"
#include "render/json.hpp"
#include "render/pdf/pdf.hpp"
#include "render/xlsx/xlsx.hpp"
#include "report/for_document.hpp"
#include "util/os_clock.hpp"
#include "util/text.hpp"
#include "util/translation.hpp"

namespace basiscope {
namespace {

void write_report_csv(const Report& report, const Sink& sink, std::vector<Diagnostic>& warnings) {
  const Table* const table = report.main_tables.empty() ? nullptr : report.table(report.main_tables.front());
  if (table != nullptr && table->left_out > 0) {
    warnings.push_back({.cause = say("the CSV leaves out the last {rows:# row|# rows} of table {table}",
                                     table->left_out, table->id)});
  }
  const Table* const excused = report.table(excused_table);
  if (table != nullptr && excused == nullptr) return write_csv(listing_of(*table), sink);
  Table rows = table == nullptr ? findings_table(report) : *table;
  if (excused != nullptr) rows.rows.insert(rows.rows.end(), excused->rows.begin(), excused->rows.end());
  write_csv(listing_of(rows), sink);
}

}  // namespace

Format format_of_file(const std::string& file, const Command& command) {
  std::vector<std::string> extensions;
  for (const FormatInfo& info : format_infos) {
    if (command.makes == Command::Makes::listing && !info.for_listings) continue;
    if (info.format == Format::ics && !command.name.starts_with("schedule")) continue;
    if (lower(file).ends_with(info.extension)) return info.format;
    extensions.emplace_back(info.extension);
  }
  throw UsageError({.file = file,
                    .cause = say("its extension is not that of a format that {command} writes", command.name),
                    .remedy = say("End it in one of {extensions}.", listed(extensions))});
}

void render(const Outcome& outcome, Format format, const Screen& screen, const Sink& sink,
            std::vector<Diagnostic>& warnings) {
  if (const auto* text = std::get_if<std::string>(&outcome.result)) return sink(*text);
  if (const auto* listing = std::get_if<Listing>(&outcome.result)) {
    if (format == Format::json) return write_json(*listing, sink);
    if (format == Format::xlsx) return write_xlsx(*listing, sink, warnings);
    return format == Format::csv ? write_csv(*listing, sink) : write_text(*listing, sink);
  }
  const auto& report = std::get<Report>(outcome.result);
  // Programs read the values of a CSV file.
  const LanguageScope scope(format == Format::csv ? nullptr : report.language);
  switch (format) {
    case Format::text: return write_text(report, screen, sink);
    case Format::json: return write_json(report, Audience::program, sink);
    case Format::csv: return write_report_csv(report, sink, warnings);
    case Format::html: return write_html(for_document(report), sink);
    case Format::pdf: return write_pdf(for_document(report), sink, warnings);
    case Format::xlsx: return write_xlsx(for_document(report), sink, warnings);
    case Format::ics: return write_ics(report, sink);
    case Format::eml: return write_eml(for_document(report), os::clock_time(*Zone::named("UTC")), sink);
    case Format::docx: return write_docx(for_document(report), sink);
  }
}

}  // namespace basiscope
