#include "commands/run/convert.hpp"

#include "commands/run/settings_of.hpp"
#include "options/options.hpp"
#include "sap/convert/conversion.hpp"
#include "sap/identify.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// Adds it to `skipped` if it is none.
bool is_a_table(const TableSource& source, const ReadOptions& options, std::vector<Diagnostic>& skipped) try {
  source.open(options);
  return true;
} catch (const NotATable& other) {
  skipped.push_back(as_skipped({.file = source.name, .cause = other.diagnostic().cause}));
  return false;
} catch (const Failure& failure) {
  rethrow_in(source.name, failure);
}

TableSource only_table(const Request& request, const ImportOptions& import,
                       std::vector<Diagnostic>& skipped) {
  std::vector<TableSource> tables = find_exports(request.files, import);
  std::vector<std::string> names;
  names.reserve(tables.size());
  for (const TableSource& table : tables) names.push_back(table.name);
  if (const std::string sheet = request.arguments.text(options::sheet); !sheet.empty()) {
    std::erase_if(tables, [&](const TableSource& table) {
      return !matches_pattern("*[" + sheet + ']', table.name) &&
             !matches_pattern("*/" + sheet, '/' + table.name);
    });
  }
  if (tables.size() > 1)
    std::erase_if(tables, [&](const TableSource& table) { return !is_a_table(table, import.read, skipped); });
  if (tables.size() == 1) return tables.front();
  throw Failure(
      {.cause = tables.empty() ? say("convert takes one table, and finds none in {files}", listed(names, 8))
                               : say("convert takes one table, and finds {tables} in {files}", tables.size(),
                                     listed(names, 8)),
       .remedy =
           say("Name one file, or choose a sheet or a file of the archive with {setting}.", options::sheet)});
}

Unit unit_of(ColumnPlan::Type type) {
  constexpr std::array<Unit, 5> units{Unit::text, Unit::number, Unit::date, Unit::clock, Unit::time};
  return units[static_cast<std::size_t>(type)];
}

struct ConvertState {
  explicit ConvertState(const Request& request)
      : settings(settings_of(request)),
        conversion(only_table(request, settings.import, skipped), settings.import) {}
  Settings settings;
  std::vector<Diagnostic> skipped;
  Conversion conversion;

  std::vector<Diagnostic> warnings() const {
    std::vector<Diagnostic> all = skipped;
    all.insert(all.end(), conversion.warnings().begin(), conversion.warnings().end());
    return all;
  }
};

}  // namespace

Outcome run_convert(const Request& request) {
  const auto state = std::make_shared<ConvertState>(request);
  Listing listing;
  for (const ColumnPlan& column : state->conversion.columns())
    listing.columns.push_back({column.label, verbatim(column.label), unit_of(column.type)});
  listing.for_each_row = [state](const Listing::Visit& visit) {
    Row row(state->conversion.columns().size());
    state->conversion.for_each_row([&](std::vector<CleanCell>& cells) {
      for (std::size_t i = 0; i < row.size(); ++i)
        std::visit([&](auto& cell) { row[i].data = std::move(cell); }, cells[i]);
      visit(row);
    });
  };
  return {std::move(listing), state->conversion.rejected_rows(), [state] { return state->warnings(); }};
}

}  // namespace basiscope
