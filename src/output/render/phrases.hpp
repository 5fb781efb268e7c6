#pragma once

#include "report/report.hpp"

/// What the terminal, PDF, Word and Excel all say in the same words.
namespace basiscope {

/// As a document has it, without control characters.
std::string printed(const Value& value);

/// "2026-03-12 07:30 (Europe/Berlin)". The report must have an as-of time.
Message time_and_zone(const Report& report);

/// The same, but without a word on the zone if the report has read no export.
Message as_of_phrase(const Report& report);

/// "PRD: Basis report".
Message full_title(const Report& report);

/// "Critical".
Phrase label_of(Severity severity);

/// "RED". Empty if it is not rated.
Phrase label_of(Rating rating);

/// `text`, marked as assumed if the metric is.
Value with_basis(const Value& text, const Metric& metric);

/// The finding, and why it is accepted.
Message acceptance_of(const Finding& finding);

struct TitledList {
  Phrase title;
  std::vector<Message> items;
};

/// Warnings, skipped files, open questions, accepted findings and assumptions, as far as there are any.
std::vector<TitledList> basis_lists(const Report& report);

Table input_files_table(const Report& report);

/// Names the first of the findings beneath `lead`.
Message same_cause(const Finding& lead, const std::vector<const Finding*>& others, std::size_t most);

}  // namespace basiscope
