#include "sap/headings.hpp"

#include <map>
#include <mutex>
#include <unordered_map>

#include "util/plain_word.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// By `plain_word` of each name and heading: the field, and whether that is its name.
using Spellings = std::multimap<std::string, std::pair<std::string_view, Label::Match>>;

/// Specs last as long as the program.
const Spellings& spellings_of(const TableSpec& spec) {
  static std::mutex mutex;
  static std::unordered_map<const Field*, Spellings> all;
  const std::lock_guard lock(mutex);
  Spellings& known = all[spec.fields.data()];
  if (!known.empty()) return known;
  for (const Field& field : spec.fields) {
    known.insert({plain_word(field.name), {field.name, Label::Match::name}});
    for (const std::string_view label : split(field.labels, '|'))
      known.insert({plain_word(label), {field.name, Label::Match::heading}});
    for (const Term* heading : headings_of(spec, field))
      known.insert({plain_word(heading->text), {field.name, Label::Match::heading}});
  }
  known.erase("");
  return known;
}

}  // namespace

std::vector<const Term*> headings_of(const TableSpec& spec, const Field& field) {
  static const auto by_field = [] {
    std::multimap<std::string_view, const Term*> all;
    for (const Language& language : languages()) {
      for (const Term& term : language.headings) all.emplace(term.meaning, &term);
    }
    return all;
  }();
  std::vector<std::string_view> names = split(field.labels, '|');
  std::erase(names, field.name);
  names.push_back(field.name);
  std::vector<const Term*> headings;
  for (const std::string_view name : names) {
    for (auto [each, end] = by_field.equal_range(name); each != end; ++each) {
      const std::string& table = each->second->table;
      if (table == "ANY" || table == spec.name || table == spec_of(table_behind(spec.id)).name)
        headings.push_back(each->second);
    }
  }
  return headings;
}

Label::Label(std::string_view written, const Words& words)
    : text(written), plain(plain_word(written)), own_(plain) {
  for (const std::string& group : words.of(Word::heading_group)) {
    if (own_.starts_with(group)) own_.erase(0, group.size());
  }
}

Label::Meanings Label::in(const TableSpec& spec) const {
  constexpr std::size_t shortest_cut = 7;
  // "TBTCO-JOBNAME" and "TBTCO.JOBNAME" come from queries.
  const std::size_t length = spec.name.size();
  const bool has_table = text.size() > length + 1 && contains("-.~", {&text[length], 1}) &&
                         equals_ignoring_case({text.data(), length}, spec.name);
  const std::string wanted = has_table ? plain_word(text.substr(length + 1)) : own_;
  const Spellings& known = spellings_of(spec);
  Meanings best;
  for (auto each = known.lower_bound(wanted); each != known.end() && each->first.starts_with(wanted);
       ++each) {
    if (each->first != wanted && wanted.size() < shortest_cut) break;
    const auto [field, exactly] = each->second;
    const Match how = each->first == wanted ? exactly : Match::cut_short;
    if (how > best.how) best = {how};
    if (how == best.how && std::count(best.fields.begin(), best.fields.end(), field) == 0)
      best.fields.push_back(field);
  }
  return best;
}

std::vector<Label> as_labels(const std::vector<std::string>& texts, const Words& words) {
  std::vector<Label> labels;
  labels.reserve(texts.size());
  for (const std::string& text : texts) labels.emplace_back(text, words);
  return labels;
}

}  // namespace basiscope
