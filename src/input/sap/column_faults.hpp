#pragma once

#include "sap/recognise.hpp"

/// What to tell the user of columns that are missing, doubtful or unknown. No remedy proposes a column for a
/// field, since a wrong guess would be followed.
namespace basiscope {

NotATable unknown_table(const std::vector<std::string>& labels);

/// Why the file cannot be read as this table, if it cannot. It names all faults at once.
std::optional<Diagnostic> obstacle(const Recognition& found, const std::vector<std::string>& labels);

/// Leaves out the columns that share a label and cannot be told apart, if the table can do without them. Adds
/// a note on these, and on an important field that is missing while a column is not understood.
void leave_out_doubts(const std::vector<std::string>& labels, Recognition& found);

}  // namespace basiscope
