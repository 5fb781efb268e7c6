#include "sap/idoc_status.hpp"

#include <array>

namespace basiscope {

const IdocStatusInfo& idoc_status(std::uint32_t code) {
  using enum IdocStatusInfo::Class;
  // clang-format off
  static constexpr auto known = std::to_array<IdocStatusInfo>({
      {1, pending, "Created"}, {2, error, "Handover to the port failed"}, {3, success, "Handed to the port", true},
      {4, error, "Control data rejected"}, {5, error, "Conversion failed"}, {6, in_transit, "Converted"},
      {7, error, "Subsystem syntax check failed"}, {8, in_transit, "Subsystem syntax check passed"},
      {9, error, "Interchange handling failed"}, {10, in_transit, "Interchange handled"}, {11, error, "Sending failed"},
      {12, success, "Sent", true}, {13, success, "Sent again"}, {14, success, "Interchange acknowledged"},
      {15, error, "Interchange refused"}, {16, success, "Functionally acknowledged"}, {17, error, "Functionally refused"},
      {18, in_transit, "Subsystem triggered"}, {19, success, "Test transfer worked"}, {20, error, "Subsystem trigger failed"},
      {21, error, "Test transfer failed"}, {22, in_transit, "Sent, not yet acknowledged"}, {23, error, "Sending again failed"},
      {24, in_transit, "Control data accepted"}, {25, pending, "Continuing despite a syntax error"}, {26, error, "Syntax error"},
      {27, error, "ALE dispatch failed"}, {29, error, "ALE service failed"}, {30, pending, "Waiting to be sent"},
      {31, closed, "Abandoned after an error", true}, {32, pending, "Edited"}, {33, closed, "Original of an edited IDoc", true},
      {34, error, "Faulty control record"}, {35, closed, "Reloaded from the archive"}, {36, error, "Signature timed out"},
      {37, error, "Added with errors"}, {38, closed, "Archived"}, {39, in_transit, "Arrived in the target system"},
      {40, error, "Target created no document"}, {41, success, "Target created the document", true},
      {42, pending, "Made by the test tool"}, {50, pending, "Received"}, {51, error, "Posting failed"},
      {52, error, "Posted in part"}, {53, success, "Posted", true}, {54, error, "Formal check failed"},
      {55, pending, "Formal check passed"}, {56, error, "Received with errors"}, {57, error, "Check of a test IDoc failed"},
      {58, closed, "Copy from an R/2 link"}, {60, error, "Syntax error"}, {61, pending, "Continuing despite a syntax error"},
      {62, pending, "Handed to the application"}, {63, error, "Handover to the application failed"},
      {64, pending, "Waiting to be posted"}, {65, error, "ALE service failed"}, {66, pending, "Waiting for its predecessor"},
      {68, closed, "Abandoned after an error", true}, {69, pending, "Edited"}, {70, closed, "Original of an edited IDoc", true},
      {71, closed, "Reloaded from the archive"}, {73, closed, "Archived"}, {74, pending, "Made by the test tool"},
      {75, pending, "In an inbound queue"}});
  // clang-format on
  static constexpr auto by_code = [] {
    std::array<IdocStatusInfo, 100> all{};
    for (const IdocStatusInfo& info : known) all[info.code] = info;
    return all;
  }();
  return by_code.at(code);
}

}  // namespace basiscope
