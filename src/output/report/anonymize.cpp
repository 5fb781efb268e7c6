#include "report/anonymize.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "util/text.hpp"
#include "util/utf8.hpp"

namespace basiscope {
namespace {

/// A digit, or a letter of a script that puts blanks between its words. Removes it from `text`.
bool take_word_character(std::string_view& text) {
  const char32_t c = take_character(text).value_or(' ');
  if (c < 0x80) return is_letter(static_cast<char>(c)) || is_digit(static_cast<char>(c));
  return c >= U'À' && c < 0x2000 && c != U'×' && c != U'÷';
}

/// Removes a word, or one other character.
std::string_view take_token(std::string_view& text) {
  const std::string_view whole = text;
  if (take_word_character(text)) {
    for (std::string_view ahead = text; !ahead.empty() && take_word_character(ahead);) text = ahead;
  }
  return whole.substr(0, whole.size() - text.size());
}

/// What the spellings of a name have in common. A number is the same with and without its leading zeros.
std::string alias_key(std::string_view name) {
  return all_digits(name) ? std::string(name.substr(std::min(name.find_first_not_of('0'), name.size() - 1)))
                          : folded(name);
}

class Anonymizer {
 public:
  explicit Anonymizer(const Aliases& aliases) : aliases_(aliases) {}

  void hide(std::string& text) const { text = aliases_.apply(text); }

  void hide(Message& message) const {
    message = message.with_users_text([&](const std::string& text) { return aliases_.apply(text); });
  }
  void hide(Value& value) const {
    value.change_users_text([&](const std::string& text) { return aliases_.apply(text); });
  }

  void hide(Diagnostic& warning) const { hide(warning.cause); }
  void hide(NamedValue& fact) const { hide(fact.value); }

  void hide(Finding& finding) const {
    hide(finding.subject);
    for (Message* message :
         {&finding.subject_words, &finding.summary, &finding.action, &finding.owner, &finding.accepted})
      hide(*message);
    hide_id(finding.chart);
    hide_id(finding.under);
    hide(finding.evidence);
    hide(finding.steps);
  }

  void hide(Table& table) const {
    hide_id(table.id);
    for (Message* message : {&table.title, &table.note}) hide(*message);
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
  anonymizer.hide(report.warnings);
  anonymizer.hide(report.skipped_files);
}

}  // namespace

void Aliases::add(std::string_view name, std::string_view prefix) {
  // The vendor's name is no secret, and is part of standard job names and of our own sentences.
  if (name.empty() || name == "SAP" || aliases_.contains(alias_key(name))) return;
  aliases_[alias_key(name)] = fmt::format("{}{:03}", prefix, ++counts_[std::string(prefix)]);
  spellings_.emplace(name);
  longest_ = std::max(longest_, name.size());
}

std::string_view Aliases::name_at(std::string_view text, bool any_spelling) const {
  std::string_view longest;
  for (std::string_view rest = text; !rest.empty() && text.size() - rest.size() < longest_;) {
    take_token(rest);
    const std::string_view name = text.substr(0, text.size() - rest.size());
    if (any_spelling || all_digits(name) ? aliases_.contains(alias_key(name)) : spellings_.contains(name))
      longest = name;
  }
  return longest;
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
    // Within a sentence, a short number is far more likely a figure or part of a date. Figures of four digits
    // have a comma.
    const bool is_figure = name.size() < 4 || (name.size() == 4 && text.substr(name.size()).starts_with('-'));
    if (all_digits(name) && is_figure && !(result.empty() && name == text)) name = {};
    result += name.empty() ? take_token(text) : std::string_view(aliases_.at(alias_key(name)));
    text.remove_prefix(name.size());
  }
  return result;
}

void anonymize(Report& report, const Aliases& aliases) {
  number_files(report);
  const Anonymizer anonymizer(aliases);
  anonymizer.hide(report.verdict);
  anonymizer.hide(report.selection);
  anonymizer.hide(report.findings);
  anonymizer.hide(report.accepted);
  anonymizer.hide(report.tables);
  anonymizer.hide(report.charts);
  anonymizer.hide(report.assumptions);
  anonymizer.hide(report.warnings);
  for (InputSummary& input : report.inputs) anonymizer.hide(input.coverage_reason);
  for (Gap& gap : report.gaps) anonymizer.hide(gap.question);
  report.assumptions.push_back(
      say("User, host, partner and file names are replaced by numbered placeholders."));
}

}  // namespace basiscope
