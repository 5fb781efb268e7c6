#include "sap/repeated_labels.hpp"

#include <algorithm>

#include "util/text.hpp"

namespace basiscope {
namespace {

/// One field of a list of `repeats`.
struct Place {
  std::string_view field;
  std::string_view labelled_as;
};

std::vector<Place> places_in(std::string_view repeat) {
  std::vector<Place> places;
  for (const std::string_view word : split(repeat, ' '))
    places.push_back({word.substr(0, word.find('=')), word.substr(word.find('=') + 1)});
  return places;
}

bool is_among(std::string_view field, const std::vector<std::string_view>& fields) {
  return std::find(fields.begin(), fields.end(), field) != fields.end();
}

/// What `found` becomes if its columns stand in these places. Nothing if they do not fit, or need no order.
std::optional<Recognition> in_order(const std::vector<Place>& places, const std::vector<Label>& labels,
                                    Recognition found) {
  std::set<std::size_t> columns;
  bool is_needed = false;
  for (const Place& place : places) {
    if (const auto taken = found.columns.extract(place.labelled_as)) {
      is_needed = is_needed || taken.mapped().size() > 1;
      columns.insert(taken.mapped().begin(), taken.mapped().end());
    }
  }
  if (!is_needed || columns.size() != places.size()) return std::nullopt;
  std::map<std::string_view, std::string_view> label_of;
  for (auto column = columns.begin(); const Place& place : places) {
    const Label& label = labels[*column];
    const std::string_view twin = label_of.emplace(place.labelled_as, label.plain).first->second;
    // A narrow column cuts its label.
    const bool is_alike = twin.starts_with(label.plain) || label.plain.starts_with(twin);
    if (found.has(place.field) || !is_alike || !is_among(place.labelled_as, label.in(*found.spec).fields))
      return std::nullopt;
    if (const Field* field = found.spec->field(place.field)) found.columns[field->name] = {*column};
    ++column;
  }
  return found;
}

}  // namespace

std::vector<std::string_view> labelled_like(const TableSpec& spec, std::string_view field) {
  std::vector<std::string_view> longest;
  for (const std::string_view repeat : spec.repeats) {
    const std::vector<Place> places = places_in(repeat);
    const auto names_it = [&](const Place& place) {
      return place.field == field || place.labelled_as == field;
    };
    if (places.size() <= longest.size() || std::none_of(places.begin(), places.end(), names_it)) continue;
    longest.clear();
    for (const Place& place : places) longest.push_back(place.field);
  }
  return longest;
}

std::string_view first_meaning(const TableSpec& spec, const std::vector<std::string_view>& fields) {
  if (fields.size() < 2) return fields.empty() ? "" : fields.front();
  const std::vector<std::string_view> alike = labelled_like(spec, fields.front());
  if (!std::all_of(fields.begin(), fields.end(), [&](auto field) { return is_among(field, alike); }))
    return {};
  for (const std::string_view repeat : spec.repeats) {
    for (const Place& place : places_in(repeat)) {
      if (is_among(place.field, fields)) return place.field;
    }
  }
  return {};
}

void tell_apart_by_order(const std::vector<Label>& labels, Recognition& found) {
  for (const auto& [field, columns] : Recognition::Columns(found.columns)) {
    if (columns.size() < 2) continue;
    std::set<Recognition::Columns> readings;
    for (const std::string_view repeat : found.spec->repeats) {
      const std::optional<Recognition> reading =
          contains(repeat, field) ? in_order(places_in(repeat), labels, found) : std::nullopt;
      if (reading) readings.insert(reading->columns);
    }
    if (readings.size() == 1) found.columns = *readings.begin();
  }
}

}  // namespace basiscope
