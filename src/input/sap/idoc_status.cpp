#include "sap/idoc_status.hpp"

#include <array>

namespace basiscope {

const IdocStatusInfo& idoc_status(std::uint32_t code) {
  using enum IdocStatusInfo::Class;
  // clang-format off
  static constexpr auto known = std::to_array<IdocStatusInfo>({
      {1, pending, say("Created")}, {2, error, say("Handover to the port failed")}, {3, success, say("Handed to the port"), true},
      {4, error, say("Control data rejected")}, {5, error, say("Conversion failed")}, {6, in_transit, say("Converted")},
      {7, error, say("Subsystem syntax check failed")}, {8, in_transit, say("Subsystem syntax check passed")},
      {9, error, say("Interchange handling failed")}, {10, in_transit, say("Interchange handled")}, {11, error, say("Sending failed")},
      {12, success, say("Sent"), true}, {13, success, say("Sent again")}, {14, success, say("Interchange acknowledged")},
      {15, error, say("Interchange refused")}, {16, success, say("Functionally acknowledged")}, {17, error, say("Functionally refused")},
      {18, in_transit, say("Subsystem triggered")}, {19, success, say("Test transfer worked")}, {20, error, say("Subsystem trigger failed")},
      {21, error, say("Test transfer failed")}, {22, in_transit, say("Sent, not yet acknowledged")}, {23, error, say("Sending again failed")},
      {24, in_transit, say("Control data accepted")}, {25, pending, say("Continuing despite a syntax error")}, {26, error, say("Syntax error")},
      {27, error, say("ALE dispatch failed")}, {29, error, say("ALE service failed")}, {30, pending, say("Waiting to be sent")},
      {31, closed, say("Abandoned after an error"), true}, {32, pending, say("Edited")}, {33, closed, say("Original of an edited IDoc"), true},
      {34, error, say("Faulty control record")}, {35, closed, say("Reloaded from the archive")}, {36, error, say("Signature timed out")},
      {37, error, say("Added with errors")}, {38, closed, say("Archived")}, {39, in_transit, say("Arrived in the target system")},
      {40, error, say("Target created no document")}, {41, success, say("Target created the document"), true},
      {42, pending, say("Made by the test tool")}, {50, pending, say("Received")}, {51, error, say("Posting failed")},
      {52, error, say("Posted in part")}, {53, success, say("Posted"), true}, {54, error, say("Formal check failed")},
      {55, pending, say("Formal check passed")}, {56, error, say("Received with errors")}, {57, error, say("Check of a test IDoc failed")},
      {58, closed, say("Copy from an R/2 link")}, {60, error, say("Syntax error")}, {61, pending, say("Continuing despite a syntax error")},
      {62, pending, say("Handed to the application")}, {63, error, say("Handover to the application failed")},
      {64, pending, say("Waiting to be posted")}, {65, error, say("ALE service failed")}, {66, pending, say("Waiting for its predecessor")},
      {68, closed, say("Abandoned after an error"), true}, {69, pending, say("Edited")}, {70, closed, say("Original of an edited IDoc"), true},
      {71, closed, say("Reloaded from the archive")}, {73, closed, say("Archived")}, {74, pending, say("Made by the test tool")},
      {75, pending, say("In an inbound queue")}});
  // clang-format on
  static constexpr auto by_code = [] {
    std::array<IdocStatusInfo, 100> all{};
    for (const IdocStatusInfo& info : known) all[info.code] = info;
    return all;
  }();
  return by_code.at(code);
}

}  // namespace basiscope
