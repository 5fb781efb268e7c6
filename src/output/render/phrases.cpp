#include "render/phrases.hpp"

#include <fmt/core.h>

#include "util/text.hpp"

namespace basiscope {

std::string as_of_phrase(const Report& report) {
  if (report.inputs.empty()) return format_time(report.as_of);
  return fmt::format("{} ({})", format_time(report.as_of),
                     report.zone.empty() ? "no time zone given" : report.zone);
}

std::string full_title(const Report& report) {
  return report.system.empty() || contains(report.title, report.system) ? report.title.text()
                                                                        : report.system + ": " + report.title;
}

std::string severity_word(Severity severity) {
  constexpr std::array<const char*, 3> words{"Note", "Warning", "Critical"};
  return words[static_cast<std::size_t>(severity)];
}

std::vector<TitledList> basis_lists(const Report& report) {
  std::vector<TitledList> lists;
  const auto add = [&](const char* title, const auto& items, auto phrase) {
    if (items.empty()) return;
    lists.push_back({title});
    for (const auto& item : items) lists.back().items.push_back(phrase(item));
  };
  const auto message = [](const Diagnostic& diagnostic) { return describe(diagnostic); };
  add("Warnings about the input", report.warnings, message);
  add("Skipped files", report.skipped_files, message);
  add("Open questions", report.gaps, [](const Gap& gap) { return gap.question + ' ' + gap.how; });
  add("Accepted, and not rated", report.accepted, [](const Finding& finding) {
    return fmt::format("{}: {}. {}", finding.rule.title.text(), finding.subject, finding.accepted);
  });
  add("Assumptions", report.assumptions, [](const std::string& text) { return text; });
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
                          input.coverage.empty() ? "" : input.coverage + ": " + input.coverage_reason,
                          input.format, input.encoding});
  return table;
}

std::string same_cause(const Finding& lead, const std::vector<const Finding*>& others, std::size_t most) {
  std::vector<std::string> names;
  names.reserve(others.size());
  for (const Finding* other : others) {
    names.push_back(lead.rule.role == Rule::Role::summary
                        ? other->subject
                        : std::string(other->rule.title.text()) + ": " + other->subject);
  }
  return join_some(names, most);
}

}  // namespace basiscope
