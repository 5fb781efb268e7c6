#include "idocs/remedy.hpp"

#include <array>

namespace basiscope {
namespace {

struct StatusRemedy {
  std::uint32_t status = 0;
  Phrase owner;
  std::string_view program;
  Phrase advice;
};

constexpr std::uint32_t posting_failed = 51;
constexpr Phrase edi_team = say("EDI team");
constexpr Phrase on_mapping = say("Check the control data and the mapping.");
constexpr Phrase on_segments =
    say("Have the segments corrected: the program only goes on despite the error, and repairs nothing.");
constexpr Phrase on_ale = say("Check the process code and the ALE settings.");

// clang-format off
constexpr auto status_remedies = std::to_array<StatusRemedy>({
    {2, say("Basis"), "RBDAGAIN", say("Check the port, and its destination or file.")},
    {4, edi_team, "RBDAGAIN", on_mapping},
    {5, edi_team, "RBDAGAIN", on_mapping},
    {26, say("EDI team or developer"), "RBDSYNEO", on_segments},
    {29, edi_team, "RBDAGAIN", say("Check the partner profile and the distribution model.")},
    {30, say("Basis"), "RSEOUT00", say("Check in SM37 that a job sends this message type.")},
    {posting_failed, say("Application"), "RBDMANI2", say("Have the data or the customizing corrected.")},
    {56, edi_team, "RBDAGAI2", say("Check the partner profile.")},
    {60, say("EDI team or sender"), "RBDSYNEI", on_segments},
    {63, edi_team, "RBDAGAI2", on_ale},
    {64, say("Basis"), "RBDAPP01", say("Check in SM37 that a job posts this message type.")},
    {65, edi_team, "RBDAGAI2", on_ale},
    {69, say("Whoever edited it"), "RBDAGAIE", say("Ask whether the editing is finished.")},
    {75, say("Basis"), "", say("Look at the inbound queue in WEINBQUEUE.")}});

constexpr auto applications = std::to_array<std::pair<std::string_view, Phrase>>({
    {"E0", say("IDoc interface")}, {"EA", say("IDoc interface")}, {"B1", say("ALE")}, {"V1", say("sales")},
    {"V4", say("sales")}, {"VG", say("sales")}, {"VL", say("delivery")}, {"VF", say("billing")},
    {"F5", say("accounting")}, {"KI", say("controlling")}, {"M3", say("material master")},
    {"M7", say("inventory")}, {"M8", say("invoice verification")}, {"06", say("purchasing")},
    {"ME", say("purchasing")}});
// clang-format on

/// Empty if the class tells nothing.
Phrase application_of(std::string_view message_class) {
  if (message_class.starts_with('Y') || message_class.starts_with('Z')) return say("custom code");
  for (const auto& [known, application] : applications) {
    if (known == message_class) return application;
  }
  return {};
}

}  // namespace

IdocRemedy remedy_for(std::uint32_t status, std::string_view message_id) {
  for (const StatusRemedy& each : status_remedies) {
    if (each.status != status) continue;
    const Phrase application =
        status == posting_failed ? application_of(message_id.substr(0, message_id.find(' '))) : Phrase();
    return {application.empty() ? Message(each.owner) : say("Application: {application}", application),
            each.program, each.advice};
  }
  return {.advice = say("Read the status records in WE02.")};
}

}  // namespace basiscope
