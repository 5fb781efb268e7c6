#include "report/abridge.hpp"

#include "util/utf8.hpp"

namespace basiscope {
namespace {

class Abridger {
 public:
  explicit Abridger(const Abridgement& most) : most_(most) {}

  std::string shortened(const std::string& text) const {
    return text.size() > most_.text ? shorten(text, most_.text) : text;
  }
  void cut(std::string& text) const { text = shortened(text); }
  void cut(Message& message) const {
    message = message.with_users_text([&](const std::string& text) { return shortened(text); });
  }
  void cut(Value& value) const {
    value.change_users_text([&](const std::string& text) { return shortened(text); });
  }
  void cut(Diagnostic& diagnostic) const {
    for (std::string* text : {&diagnostic.file, &diagnostic.column, &diagnostic.value}) cut(*text);
    cut(diagnostic.cause);
  }
  void cut(InputSummary& input) const { cut(input.file); }
  void cut(Finding& finding) const {
    for (std::string* text : {&finding.subject, &finding.chart}) cut(*text);
    cut(finding.accepted);
    for (Message* message : {&finding.subject_words, &finding.summary, &finding.action}) cut(*message);
    for (NamedValue& fact : finding.evidence) cut(fact.value);
  }
  void cut(Table& table, std::size_t rows) const {
    table.left_out += cut_list(table.rows, rows);
    cut(table.id);
    for (Message* message : {&table.title, &table.note}) cut(*message);
  }
  void cut(Row& row) const {
    for (Value& value : row) cut(value);
  }

  /// Returns how many items were dropped.
  template <class Item>
  std::int64_t cut_list(std::vector<Item>& items, std::size_t most) const {
    const std::size_t dropped = items.size() - std::min(items.size(), most);
    items.resize(items.size() - dropped);
    for (Item& item : items) cut(item);
    return static_cast<std::int64_t>(dropped);
  }

 private:
  const Abridgement& most_;
};

}  // namespace

Report abridge(Report report, const Abridgement& most) {
  const Abridger abridger(most);
  std::vector<Message> notes;
  const auto note = [&](std::int64_t dropped, Phrase list) {
    if (dropped > 0)
      notes.push_back(
          say("This document leaves out {entries:# entry|# entries} of the list “{list}”. The JSON output "
              "has everything.",
              dropped, list));
  };
  report.findings_left_out += abridger.cut_list(report.findings, most.findings);
  note(abridger.cut_list(report.accepted, most.entries), say("Accepted, and not rated"));
  note(abridger.cut_list(report.inputs, most.entries), say("Input files"));
  note(abridger.cut_list(report.skipped_files, most.entries), say("Skipped files"));
  note(abridger.cut_list(report.warnings, most.entries), say("Warnings about the input"));
  note(abridger.cut_list(report.assumptions, most.entries), say("Assumptions"));
  abridger.cut(report.selection);
  for (Table& table : report.tables) abridger.cut(table, most.rows);
  const auto too_large = [&](const Chart& chart) {
    return chart.rows.size() * chart.columns.size() + chart.bands.size() > most.chart_cells;
  };
  note(static_cast<std::int64_t>(std::erase_if(report.charts, too_large)), say("Charts"));
  for (Chart& chart : report.charts) abridger.cut(chart, chart.rows.size());
  report.assumptions.insert(report.assumptions.end(), notes.begin(), notes.end());
  return report;
}

}  // namespace basiscope
