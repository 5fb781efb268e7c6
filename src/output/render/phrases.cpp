#include "render/phrases.hpp"

#include "util/text.hpp"
#include "util/utf8.hpp"

namespace basiscope {

namespace {

Message coverage_word(const std::string& id) {
  for (const Phrase word : {say("whole"), say("selection"), say("unknown")}) {
    if (id == word.english) return word;
  }
  return verbatim(id);
}

}  // namespace

std::string printed(const Value& value) {
  return printable(value.display(Audience::document));
}

Message time_and_zone(const Report& report) {
  return report.zone.empty() ? say("{time} (no time zone given)", report.as_of)
                             : say("{time} ({zone})", report.as_of, report.zone);
}

Message as_of_phrase(const Report& report) {
  return report.inputs.empty() ? joined({report.as_of}, "") : time_and_zone(report);
}

Message full_title(const Report& report) {
  return report.system.empty() || contains(report.title.text(), report.system)
             ? report.title
             : say("{system}: {title}", report.system, report.title);
}

Phrase label_of(Severity severity) {
  constexpr std::array labels{say("Note"), say("Warning"), say("Critical")};
  return labels[static_cast<std::size_t>(severity)];
}

Phrase label_of(Rating rating) {
  constexpr std::array labels{Phrase(), say("GREEN"), say("YELLOW"), say("RED")};
  return labels[static_cast<std::size_t>(rating)];
}

Value with_basis(const Value& text, const Metric& metric) {
  return metric.basis == Metric::Basis::assumed ? say("{figure} (assumed)", text) : text;
}

Message acceptance_of(const Finding& finding) {
  return say("{finding}. {reason}", finding.heading(), finding.accepted);
}

std::vector<TitledList> basis_lists(const Report& report) {
  std::vector<TitledList> lists;
  const auto add = [&](Phrase title, const auto& items, auto phrase) {
    if (items.empty()) return;
    lists.push_back({title});
    for (const auto& item : items) lists.back().items.push_back(phrase(item));
  };
  add(say("Warnings about the input"), report.warnings, message_of);
  add(say("Skipped files"), report.skipped_files, message_of);
  add(say("Open questions"), report.gaps, [](const Gap& gap) { return Message(gap.question).add(gap.how); });
  add(say("Accepted, and not rated"), report.accepted, acceptance_of);
  add(say("Assumptions"), report.assumptions, std::identity());
  return lists;
}

Table input_files_table(const Report& report) {
  Table table{"input_files",
              {},
              say("Input files"),
              {{"file", say("File")},
               {"table", say("Read as")},
               {"rows", say("Rows used"), Unit::count},
               {"rejected", say("Rejected"), Unit::count},
               {"coverage", say("Coverage")},
               {"format", say("Format")},
               {"encoding", say("Encoding")}}};
  for (const InputSummary& input : report.inputs)
    table.rows.push_back({input.file, input.table, input.rows, input.rejected_rows(),
                          joined({coverage_word(input.coverage), input.coverage_reason}, ": "),
                          translatable(input.format), input.encoding});
  return table;
}

Message same_cause(const Finding& lead, const std::vector<const Finding*>& others, std::size_t most) {
  std::vector<Value> names;
  names.reserve(others.size());
  for (const Finding* other : others)
    names.push_back(lead.rule.role == Rule::Role::summary ? other->shown_subject() : other->heading());
  return listed(std::move(names), most);
}

}  // namespace basiscope
