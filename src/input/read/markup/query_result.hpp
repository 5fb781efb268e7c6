#pragma once

#include "read/table.hpp"

namespace basiscope {

/// `head` is the start of the text, in small letters.
bool is_query_result(std::string_view head);

/// The XML of PI's monitoring servlets: ColumnNames, and DataRows of entries. The component and interval of
/// the answer become the further columns COMPONENT, BEGIN_TIME and END_TIME.
std::unique_ptr<TableReader> open_query_result(TextFile text, const ReadOptions& options);

}  // namespace basiscope
