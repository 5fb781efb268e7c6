#include "config/settings.hpp"

#include "config/parse.hpp"
#include "options/options.hpp"
#include "read/bytes/encoding.hpp"
#include "util/say.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

template <class T>
Result<void> assign(T& target, Result<T> value) {
  return std::move(value).map([&](T parsed) { target = std::move(parsed); });
}

}  // namespace

const KnownSystem* Settings::find_system(std::string_view name) const {
  const auto found = std::find_if(systems.begin(), systems.end(), [&](const KnownSystem& each) {
    return equals_ignoring_case(each.name, name);
  });
  return found == systems.end() ? nullptr : &*found;
}

Result<const Field*> find_field(const TableSpec& spec, std::string_view name) {
  if (const Field* field = spec.field(upper(name))) return field;
  std::vector<std::string> known;
  known.reserve(spec.fields.size());
  for (const Field& each : spec.fields) known.emplace_back(each.name);
  return fail({.value = std::string(name),
               .cause = say("this is not a field that is read from {table}", spec.name),
               .remedy = suggest(upper(name), known)});
}

Result<void> map_column(std::string_view table, std::string_view field, const std::string& heading,
                        ImportOptions& import) {
  const Result<const TableSpec*> spec = find_spec(table, import.columns);
  if (!spec) return fail(spec.error());
  if (Result<const Field*> known = find_field(**spec, field); !known) {
    Message& remedy = known.error().remedy;
    remedy = Message(say("The field comes first, and then your heading.")).add(remedy);
    return fail(known.error());
  }
  std::string& headings = import.columns[(*spec)->id][upper(field)];
  headings = headings.empty() ? heading : heading + '\n' + headings;
  return {};
}

std::span<const InputSetting> input_settings() {
  using Text = std::string_view;
  static constexpr std::array<InputSetting, 5> settings{{
      {options::zone, "tz", "Europe/Berlin",
       [](Text text, ImportOptions& to) { return assign(to.zone, Zone::named(text)); }},
      {options::encoding, "encoding", "windows-1250",
       [](Text text, ImportOptions& to) { return assign(to.read.encoding, find_encoding(text)); }},
      {options::separator, "separator", ";",
       [](Text text, ImportOptions& to) { return assign(to.read.separator, parse_separator(text)); }},
      {options::date_order, "date_order", "dmy",
       [](Text text, ImportOptions& to) { return assign(to.read.date_order, parse_date_order(text)); }},
      {options::decimal_mark, "decimal_mark", "comma",
       [](Text text, ImportOptions& to) { return assign(to.read.decimal_mark, parse_decimal_mark(text)); }},
  }};
  return settings;
}

}  // namespace basiscope
