#pragma once

#include "sap/headings.hpp"
#include "sap/recognise.hpp"

/// SE16 gives several fields of a table the same label, and then only their order tells them apart. The
/// `repeats` of a table's spec say which.
namespace basiscope {

/// The fields that a column with the label of `field` can be, in the table's order. None if no other has it.
std::vector<std::string_view> labelled_like(const TableSpec& spec, std::string_view field);

/// What a label of these `fields` means when it comes once. Empty if that cannot be told.
std::string_view first_meaning(const TableSpec& spec, const std::vector<std::string_view>& fields);

/// Gives the columns that are taken for one field each its own, where just one order fits their labels.
void tell_apart_by_order(const std::vector<Label>& labels, Recognition& found);

}  // namespace basiscope
