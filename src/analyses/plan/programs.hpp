#pragma once

#include <array>
#include <string_view>

namespace basiscope {

/// What SAP's clean-up programs can be told. A recipe may use no other field. The labels say what a field is
/// for; a release may word them otherwise.
struct CleanUpProgram {
  std::string_view name;
  /// Unused places are empty.
  std::array<std::string_view, 11> fields;
};

namespace programs {

/// Its screen was not seen. SAP Note 2318468 says that a variant can set the age and leave out jobs.
inline constexpr CleanUpProgram jobs{"RSBTCDEL2", {"Job name", "Status", "Older than (days)", "Test run"}};
inline constexpr CleanUpProgram spool{
    "RSPO1041",
    {"System", "Client", "Owner", "Title", "Name", "Output device", "Older than (days)", "Expired",
     "Age and expiry joined by", "Working days", "Log only"}};
inline constexpr CleanUpProgram idocs{
    "RSEXARCA", {"Created on", "Created at", "Message type", "Current status", "Test mode"}};
/// The Adapter Engine's job takes no rules. These are properties of the whole engine.
inline constexpr CleanUpProgram java_messages{
    "Delete job of the Adapter Engine",
    {"xiadapter.inbound.persistDuration.default", "xiadapter.outbound.persistDuration.default"}};
/// It goes by what is set in SXMB_ADM.
inline constexpr CleanUpProgram abap_messages{"RSXMB_DELETE_MESSAGES",
                                              {"Retention of asynchronous messages without errors (days)"}};

inline constexpr std::array all{&jobs, &spool, &idocs, &java_messages, &abap_messages};

}  // namespace programs

}  // namespace basiscope
