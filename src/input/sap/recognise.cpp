#include "sap/recognise.hpp"

#include <fmt/core.h>

#include <mutex>
#include <tuple>
#include <unordered_map>

#include "options/named.hpp"
#include "util/utf8.hpp"

namespace basiscope {
namespace {

/// Small letters and digits only, with umlauts written out.
std::string plain_label(std::string_view label) {
  constexpr std::u32string_view umlauts = U"äöüÄÖÜ";
  constexpr char32_t to_full_width = 0xFEE0;
  std::string plain;
  while (!label.empty()) {
    char32_t c = take_character(label).value_or(' ');
    if (c > to_full_width + ' ' && c < to_full_width + 0x7F) c -= to_full_width;
    if (const std::size_t at = umlauts.find(c); at != std::u32string_view::npos) {
      plain.append(1, "aou"[at % 3]).append("e");
    } else if (c == U'\u0308') {
      plain += 'e';
    } else if (c == U'ß') {
      plain += "ss";
    } else if (c >= 0xC0 && c != 0xFEFF) {
      append_character(plain, c);
    } else if (is_letter(static_cast<char>(c)) || is_digit(static_cast<char>(c))) {
      plain += to_lower(static_cast<char>(c));
    }
  }
  return plain;
}

enum class Match { none, cut_short, label, name };

/// The plain spellings of a field, its name first.
using Spellings = std::vector<std::string>;

/// Of each field, in order. Specs last as long as the program.
const std::vector<Spellings>& spellings_of(const TableSpec& spec) {
  static std::mutex mutex;
  static std::unordered_map<const Field*, std::vector<Spellings>> all;
  const std::lock_guard lock(mutex);
  std::vector<Spellings>& known = all[spec.fields.data()];
  if (!known.empty()) return known;
  for (const Field& field : spec.fields) {
    known.push_back({plain_label(field.name)});
    for (const std::string_view label : split(field.labels, '|')) known.back().push_back(plain_label(label));
  }
  return known;
}

Match match(const Spellings& known, std::string_view plain) {
  constexpr std::size_t shortest_cut = 7;
  if (plain.empty()) return Match::none;
  if (plain == known.front()) return Match::name;
  if (std::find(known.begin(), known.end(), plain) != known.end()) return Match::label;
  const auto begins = [&](const std::string& spelling) { return spelling.starts_with(plain); };
  return plain.size() >= shortest_cut && std::any_of(known.begin(), known.end(), begins) ? Match::cut_short
                                                                                         : Match::none;
}

/// The one field that fits a heading best.
std::pair<const Field*, Match> field_for(const TableSpec& spec, std::string_view label) {
  // "TBTCO-JOBNAME" and "TBTCO.JOBNAME" come from queries.
  if (label.size() > spec.name.size() + 1 &&
      equals_ignoring_case(label.substr(0, spec.name.size()), spec.name) &&
      contains("-.~", label.substr(spec.name.size(), 1))) {
    label.remove_prefix(spec.name.size() + 1);
  }
  std::string plain = plain_label(label);
  for (const std::string_view group : split(spec.groups, '|')) {
    if (const std::string start = plain_label(group); plain.starts_with(start)) plain.erase(0, start.size());
  }
  std::pair<const Field*, Match> best{nullptr, Match::none};
  for (auto spellings = spellings_of(spec).begin(); const Field& field : spec.fields) {
    const Match how = match(*spellings++, plain);
    if (how > best.second) {
      best = {&field, how};
    } else if (how == best.second) {
      best.first = nullptr;
    }
  }
  return best;
}

std::optional<std::size_t> mapped_column(std::string_view wanted, const std::vector<std::string>& labels) {
  std::int64_t occurrence = 1;
  if (const std::size_t at = wanted.rfind('#');
      at != std::string_view::npos && all_digits(wanted.substr(at + 1))) {
    occurrence = read_integer(wanted.substr(at + 1), DecimalMark::point).value_or(0);
    wanted = wanted.substr(0, at);
  }
  const std::string plain = plain_label(wanted);
  for (std::size_t column = 0; column < labels.size(); ++column) {
    const bool counts = !labels[column].empty() && (wanted.empty() || plain_label(labels[column]) == plain);
    if (counts && --occurrence == 0) return column;
  }
  return std::nullopt;
}

bool has_signature(const Recognition& found, const std::vector<std::string_view>& signatures) {
  return std::any_of(signatures.begin(), signatures.end(), [&](std::string_view signature) {
    const std::vector<std::string_view> fields = split(signature, ' ');
    return std::all_of(fields.begin(), fields.end(), [&](std::string_view field) {
      return field.ends_with('!') ? found.by_name.contains(field.substr(0, field.size() - 1))
                                  : found.has(field);
    });
  });
}

/// Whether a hint holds the table's name, and not just as the start of a longer one.
bool is_named(const TableSpec& spec, const std::vector<std::string>& hints) {
  return std::any_of(hints.begin(), hints.end(), [&](const std::string& hint) {
    const std::string text = upper(hint);
    const std::size_t at = text.find(spec.name);
    return at != std::string::npos && !is_letter(text[at + spec.name.size()]);
  });
}

/// The queues copy their columns from TBTCO, so only what they lack tells them from it.
bool is_queue_like(const Recognition& jobs) {
  return !jobs.has("STRTDATE") && !jobs.has("ENDDATE");
}

/// The catalog, and the tables of the config's own families.
std::vector<const TableSpec*> known_tables(const ColumnMapping& mapping) {
  std::vector<const TableSpec*> all;
  for (const TableSpec& spec : catalog()) all.push_back(&spec);
  for (auto own = mapping.upper_bound(catalog().back().id); own != mapping.end(); ++own)
    all.push_back(&spec_of(own->first));
  return all;
}

}  // namespace

Message mapping_setting(std::string_view table, std::string_view keys) {
  return as_setting(fmt::format("[columns.{}] {}", table, keys), named::table_option.label);
}

std::optional<Diagnostic> Recognition::obstacle(const std::vector<std::string>& labels) const {
  for (const std::string_view field : spec->required) {
    if (has(field)) continue;
    return Diagnostic{
        .cause = say("this reads as {table}, but it has no column {field}", spec->name, field),
        .remedy = say("Export it again with {field}, or give its heading in the config: {mapping}. If it is "
                      "another table, name that with {setting}.",
                      field, mapping_setting(spec->name, fmt::format(R"({} = "...")", field)),
                      named::table_option)};
  }
  for (const auto& [field, candidates] : columns) {
    if (candidates.size() == 1) continue;
    return Diagnostic{
        .column = labels[candidates[1]],
        .cause = say("{columns} columns could be {field}", candidates.size(), field),
        .remedy =
            say("Export with field names as headings, or choose one in the config: {mapping}.",
                mapping_setting(spec->name, fmt::format(R"({} = "{}#1")", field, labels[candidates[0]])))};
  }
  return std::nullopt;
}

Recognition match_columns(const TableSpec& spec, const std::vector<std::string>& labels,
                          const ColumnMapping& mapping) {
  Recognition found{&spec};
  std::vector<bool> taken(labels.size());
  std::map<std::string_view, Match> quality;
  std::set<std::pair<std::string_view, std::optional<std::size_t>>> refused;
  if (const auto own = mapping.find(spec.id); own != mapping.end()) {
    for (const auto& [field, headings] : own->second) {
      const std::string_view name = spec.field(field)->name;
      for (const std::string_view label : split(headings, '\n')) {
        if (label.starts_with('!')) refused.emplace(name, mapped_column(label.substr(1), labels));
        const std::optional<std::size_t> column = mapped_column(label, labels);
        if (!column || label.starts_with('!') || found.has(name)) continue;
        found.columns[name] = {*column};
        found.by_name.insert(name);
        taken[*column] = true;
      }
    }
  }
  for (std::size_t column = 0; column < labels.size(); ++column) {
    const auto [field, how] = field_for(spec, labels[column]);
    if (field == nullptr || taken[column] || refused.contains({field->name, column}) ||
        (found.has(field->name) && !quality.contains(field->name)))
      continue;
    Match& best = quality[field->name];
    if (how > best) found.columns[field->name].clear();
    if (how >= best) found.columns[field->name].push_back(column);
    best = std::max(best, how);
    if (how == Match::name) found.by_name.insert(field->name);
  }
  return found;
}

std::optional<Recognition> recognise(const std::vector<std::string>& labels, const ColumnMapping& mapping,
                                     const std::vector<std::string>& hints) {
  const bool queue_like = is_queue_like(match_columns(spec_of(TableId::jobs), labels, mapping));
  std::optional<Recognition> best;
  std::tuple<std::size_t, bool, std::size_t> best_score;
  for (const TableSpec* known : known_tables(mapping)) {
    const TableSpec& spec = *known;
    Recognition found = match_columns(spec, labels, mapping);
    // A size list may name both the segment and its table.
    if (spec.id == TableId::lob_segments && best && best->spec->id == TableId::table_sizes) continue;
    const bool queue = spec.id == TableId::time_queue || spec.id == TableId::event_queue;
    const bool named = is_named(spec, hints);
    const bool by_name = named && has_signature(found, spec.named_signatures);
    if (!(by_name || has_signature(found, spec.signatures)) || (queue && !queue_like)) continue;
    const bool complete = std::all_of(spec.required.begin(), spec.required.end(),
                                      [&](std::string_view field) { return found.has(field); });
    // Of BC_MSG and BC_MSG_LOG, the longer name is meant.
    const bool name_decides = complete && named && (queue || !spec.named_signatures.empty());
    const std::tuple score(name_decides ? spec.name.size() : 0, complete, found.columns.size());
    if (!best || score > best_score) {
      best = std::move(found);
      best_score = score;
    }
  }
  return best;
}

ReadOptions with_known_labels(ReadOptions options, const ColumnMapping& mapping) {
  options.known_labels = [&mapping](const std::vector<std::string>& labels) {
    const std::optional<Recognition> found = recognise(labels, mapping);
    return found ? static_cast<int>(found->columns.size()) : 0;
  };
  return options;
}

Result<const TableSpec*> find_spec(std::string_view name, const ColumnMapping& mapping) {
  for (const TableSpec* spec : known_tables(mapping)) {
    if (equals_ignoring_case(spec->name, name)) return spec;
  }
  return find_spec(name);
}

}  // namespace basiscope
