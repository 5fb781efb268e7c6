#include "report/anonymize.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "util/text.hpp"

namespace basiscope {
namespace {

bool is_word_character(char c) {
  return is_letter(c) || is_digit(c) || static_cast<signed char>(c) < 0;
}

/// Removes a word, or one other character.
std::string_view take_token(std::string_view& text) {
  const auto length = std::find_if_not(text.begin(), text.end(), is_word_character) - text.begin();
  const std::string_view token =
      text.substr(0, static_cast<std::size_t>(std::max<std::ptrdiff_t>(length, 1)));
  text.remove_prefix(token.size());
  return token;
}

class Anonymizer {
 public:
  explicit Anonymizer(const Aliases& aliases) : aliases_(aliases) {}

  void hide(std::string& text) const { text = aliases_.apply(text); }

  void hide(Value& value) const {
    if (value.unit == Unit::text && !value.empty()) hide(std::get<std::string>(value.data));
  }

  void hide(Fact& fact) const { hide(fact.value); }

  void hide(Finding& finding) const {
    for (std::string* text : {&finding.subject, &finding.summary, &finding.action, &finding.accepted})
      hide(*text);
    hide_id(finding.chart);
    hide(finding.evidence);
  }

  void hide(Table& table) const {
    hide_id(table.id);
    for (std::string* text : {&table.title, &table.note}) hide(*text);
    hide(table.rows);
  }

  template <class Item>
  void hide(std::vector<Item>& items) const {
    for (Item& item : items) hide(item);
  }

 private:
  /// What comes before the colon is fixed.
  void hide_id(std::string& id) const {
    const std::size_t colon = std::min(id.find(':'), id.size());
    id = id.substr(0, colon) + aliases_.apply(std::string_view(id).substr(colon));
  }

  const Aliases& aliases_;
};

void number_files(Report& report) {
  Aliases files;
  const auto number = [&](std::string& file) {
    files.add(file, "file");
    files.learn_spellings(file);
    file = files.apply(file);
  };
  for (InputSummary& input : report.inputs) number(input.file);
  for (Diagnostic& skipped : report.skipped_files) number(skipped.file);
  for (std::vector<Diagnostic>* list : {&report.skipped_files, &report.warnings}) {
    for (Diagnostic& each : *list) {
      each.file = files.apply(each.file);
      each.value.clear();
    }
  }
  // A statement's place begins with its file.
  const Anonymizer anonymizer(files);
  anonymizer.hide(report.findings);
  anonymizer.hide(report.accepted);
  anonymizer.hide(report.tables);
  anonymizer.hide(report.assumptions);
}

}  // namespace

void Aliases::add(std::string_view name, std::string_view prefix) {
  // The vendor's name is no secret, and is part of standard job names and of our own sentences.
  if (name.empty() || name == "SAP" || aliases_.contains(folded(name))) return;
  aliases_[folded(name)] = fmt::format("{}{:03}", prefix, ++counts_[std::string(prefix)]);
  spellings_.emplace(name);
  longest_ = std::max(longest_, name.size());
}

std::string_view Aliases::name_at(std::string_view text, bool any_spelling) const {
  for (std::size_t length = std::min(longest_, text.size()); length > 0; --length) {
    if (length < text.size() && is_word_character(text[length]) && is_word_character(text[length - 1]))
      continue;
    const std::string_view name = text.substr(0, length);
    if (any_spelling ? aliases_.contains(folded(name)) : spellings_.contains(name)) return name;
  }
  return {};
}

void Aliases::learn_spellings(std::string_view text) {
  for (; !text.empty(); take_token(text)) {
    if (const std::string_view name = name_at(text, true); !name.empty()) spellings_.emplace(name);
  }
}

std::string Aliases::apply(std::string_view text) const {
  std::string result;
  while (!text.empty()) {
    std::string_view name = name_at(text, false);
    // Within a sentence, a short number is far more likely a figure.
    if (all_digits(name) && name.size() < 5 && !(result.empty() && name == text)) name = {};
    result += name.empty() ? take_token(text) : std::string_view(aliases_.at(folded(name)));
    text.remove_prefix(name.size());
  }
  return result;
}

void anonymize(Report& report, const Aliases& aliases) {
  number_files(report);
  const Anonymizer anonymizer(aliases);
  anonymizer.hide(report.selection);
  anonymizer.hide(report.findings);
  anonymizer.hide(report.accepted);
  anonymizer.hide(report.tables);
  anonymizer.hide(report.charts);
  anonymizer.hide(report.assumptions);
  report.assumptions.emplace_back("User, host, partner and file names are replaced by numbered stand-ins.");
}

}  // namespace basiscope
