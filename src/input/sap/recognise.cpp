#include "sap/recognise.hpp"

#include <fmt/core.h>

#include <tuple>

#include "options/named.hpp"
#include "sap/match_columns.hpp"

namespace basiscope {
namespace {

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

bool Recognition::reads(std::size_t column) const {
  return std::any_of(columns.begin(), columns.end(), [&](const auto& each) {
    return std::find(each.second.begin(), each.second.end(), column) != each.second.end();
  });
}

Recognition match_columns(const TableSpec& spec, const std::vector<std::string>& labels,
                          const ImportOptions& options) {
  return match_labels(spec, as_labels(labels, *options.read.words), options);
}

std::optional<Recognition> recognise(const std::vector<std::string>& labels, const ImportOptions& options,
                                     const std::vector<std::string>& hints) {
  const std::vector<Label> headings = as_labels(labels, *options.read.words);
  if (const ColumnLayout* layout = layout_for(headings, options))
    return match_labels(*layout->spec, headings, options);
  const bool queue_like = is_queue_like(match_labels(spec_of(TableId::jobs), headings, options));
  std::optional<Recognition> best;
  std::tuple<std::size_t, bool, std::size_t> best_score;
  for (const TableSpec* known : known_tables(options.columns)) {
    const TableSpec& spec = *known;
    Recognition found = match_labels(spec, headings, options);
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

ReadOptions with_known_labels(const ImportOptions& options) {
  ReadOptions read = options.read;
  read.known_labels = [&options](const std::vector<std::string>& labels) {
    const std::optional<Recognition> found = recognise(labels, options);
    return found ? static_cast<int>(found->columns.size()) : 0;
  };
  return read;
}

Result<const TableSpec*> find_spec(std::string_view name, const ColumnMapping& mapping) {
  for (const TableSpec* spec : known_tables(mapping)) {
    if (equals_ignoring_case(spec->name, name)) return spec;
  }
  return find_spec(name);
}

}  // namespace basiscope
