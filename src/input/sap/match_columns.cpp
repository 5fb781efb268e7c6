#include "sap/match_columns.hpp"

#include <algorithm>

#include "sap/repeated_labels.hpp"
#include "util/plain_word.hpp"

namespace basiscope {
namespace {

Recognition match_by_headings(const TableSpec& spec, const std::vector<Label>& labels) {
  using enum Label::Match;
  Recognition found{&spec};
  std::map<std::string_view, Label::Match> quality;
  for (std::size_t column = 0; column < labels.size(); ++column) {
    auto [how, fields] = labels[column].in(spec);
    const std::string_view field = first_meaning(spec, fields);
    if (field.empty()) continue;
    // A whole "Start date" must not win over an "Execution" that its column has cut.
    if (how == cut_short && !labelled_like(spec, field).empty()) how = heading;
    Label::Match& best = quality[field];
    if (how > best) found.columns[field].clear();
    if (how >= best) found.columns[field].push_back(column);
    best = std::max(best, how);
    if (how == name) found.by_name.insert(field);
  }
  tell_apart_by_order(labels, found);
  return found;
}

/// The column that "Label", "Label#2" or "#5" means.
std::optional<std::size_t> mapped_column(std::string_view wanted, const std::vector<Label>& labels) {
  std::int64_t occurrence = 1;
  if (const std::size_t at = wanted.rfind('#');
      at != std::string_view::npos && all_digits(wanted.substr(at + 1))) {
    occurrence = read_integer(wanted.substr(at + 1), DecimalMark::point).value_or(0);
    wanted = wanted.substr(0, at);
  }
  const std::string plain = plain_word(wanted);
  for (std::size_t column = 0; column < labels.size(); ++column) {
    const bool counts = !labels[column].text.empty() && (wanted.empty() || labels[column].plain == plain);
    if (counts && --occurrence == 0) return column;
  }
  return std::nullopt;
}

/// Takes `column` from `field`, or without one from any.
void release(std::size_t column, std::string_view field, Recognition& found) {
  for (auto& [name, columns] : found.columns) {
    if (field.empty() || name == field) std::erase(columns, column);
  }
  std::erase_if(found.columns, [](const auto& each) { return each.second.empty(); });
}

void assign(std::size_t column, std::string_view field, Recognition& found) {
  release(column, "", found);
  if (field.empty()) return;
  found.columns[field] = {column};
  found.by_name.insert(field);
}

void note_if_out_of_order(std::size_t column, std::string_view field, const Recognition& by_headings,
                          const std::vector<Label>& labels, Recognition& found) {
  for (const std::string_view other : labelled_like(*found.spec, field)) {
    const auto read = by_headings.columns.find(other);
    if (other == field || read == by_headings.columns.end() || read->second != std::vector{column} ||
        !by_headings.has(field))
      continue;
    found.notes.push_back(
        {.column = labels[column].text,
         .cause = say("you have mapped it to {field}, but the headings and their order make it {other}",
                      field, other),
         .remedy = say("If you have not moved the columns, take that mapping out.")});
  }
}

void apply_mapping(const ColumnMapping::mapped_type& mapping, const std::vector<Label>& labels,
                   Recognition& found) {
  const Recognition by_headings = found;
  for (const auto& [name, headings] : mapping) {
    const std::string_view field = found.spec->field(name)->name;
    for (const std::string_view heading : split(headings, '\n')) {
      const bool is_refused = heading.starts_with('!');
      const std::optional<std::size_t> column = mapped_column(heading.substr(is_refused ? 1 : 0), labels);
      if (column && is_refused) release(*column, field, found);
      if (!column || is_refused) continue;
      note_if_out_of_order(*column, field, by_headings, labels, found);
      assign(*column, field, found);
      break;
    }
  }
}

/// The column of each heading of `layout`. None unless the file has each just as often.
std::vector<std::size_t> columns_of(const ColumnLayout& layout, const std::vector<Label>& labels) {
  std::map<std::string, std::vector<std::size_t>> left;
  for (const std::string& heading : layout.headings) left[plain_word(heading)];
  for (std::size_t column = labels.size(); column-- > 0;) {
    if (!labels[column].text.empty() && left.contains(labels[column].plain))
      left[labels[column].plain].push_back(column);
  }
  std::vector<std::size_t> columns;
  for (const std::string& heading : layout.headings) {
    std::vector<std::size_t>& its = left[plain_word(heading)];
    if (its.empty()) return {};
    columns.push_back(its.back());
    its.pop_back();
  }
  const bool has_more =
      std::any_of(left.begin(), left.end(), [](auto& each) { return !each.second.empty(); });
  return has_more ? std::vector<std::size_t>() : columns;
}

}  // namespace

const ColumnLayout* layout_for(const std::vector<Label>& labels, const ImportOptions& options) {
  const ColumnLayout* best = nullptr;
  for (const ColumnLayout& layout : options.layouts) {
    if ((best == nullptr || layout.headings.size() >= best->headings.size()) &&
        !columns_of(layout, labels).empty())
      best = &layout;
  }
  return best;
}

Recognition match_labels(const TableSpec& spec, const std::vector<Label>& labels,
                         const ImportOptions& options) {
  Recognition found = match_by_headings(spec, labels);
  if (const ColumnLayout* layout = layout_for(labels, options); layout != nullptr && layout->spec == &spec) {
    for (auto field = layout->fields.begin(); const std::size_t column : columns_of(*layout, labels))
      assign(column, *field++, found);
  } else if (const auto own = options.columns.find(spec.id); own != options.columns.end()) {
    apply_mapping(own->second, labels, found);
  }
  return found;
}

}  // namespace basiscope
