#pragma once

#include "analysis/context.hpp"

namespace basiscope {

/// Puts the variables of a message into its text, as ABAP does. A placeholder stays as it is if its variable
/// is beyond the last of `variables`, which was then not exported.
std::string with_variables(std::string_view text, std::span<const std::string_view> variables);

/// "VG 204: text", with the placeholders of the text.
std::string describe(const IdocMessage& message, const Snapshot& data);

/// The same, filled in. The variables are business data, so a report that is to be anonymized has none.
std::string describe(const IdocStatusRow& row, const Context& context);

/// The last record in EDIDS of the status that the IDoc is in. Null if there is none.
const IdocStatusRow* status_row_of(const Idoc& idoc, const IdocData& idocs);

}  // namespace basiscope
