#pragma once

#include <string>
#include <vector>

#include "report/report.hpp"

/// What PDF, Word and Excel all say in the same words.
namespace basiscope {

/// "2026-03-12 07:30 (Europe/Berlin)". The report must have an as-of time.
std::string as_of_phrase(const Report& report);

/// "PRD: Basis report".
std::string full_title(const Report& report);

/// "Critical".
std::string severity_word(Severity severity);

struct TitledList {
  std::string title;
  std::vector<std::string> items;
};

/// Warnings, skipped files, open questions, accepted findings and assumptions, as far as there are any.
std::vector<TitledList> basis_lists(const Report& report);

Table input_files_table(const Report& report);

/// Names the first of the findings beneath `lead`.
std::string same_cause(const Finding& lead, const std::vector<const Finding*>& others, std::size_t most);

}  // namespace basiscope
