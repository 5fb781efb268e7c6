#pragma once

#include <vector>

#include "read/pump.hpp"

namespace basiscope {

/// A row with one of these faults shows that the other rows would be misread, or are not all there.
struct FaultOfFile {
  Phrase cause;
  Phrase remedy;
};
inline constexpr FaultOfFile islamic_date{
    say("the date is of the Islamic calendar, whose months each system sets for itself"),
    say("In SAP, choose a Gregorian date format on the tab Defaults of SU3. Then log on again, and export "
        "again.")};
inline constexpr FaultOfFile another_header{say("another table begins here, with other columns"),
                                            say("Give each table a file of its own.")};

/// Throws `Failure` for such a fault, and if most rows are rejected.
void refuse_if_misread(const Tally& tally);

/// The lines that seem to be data, and belong to no table that is read.
std::int64_t rows_passed_over(const Heading& heading, const Tally& tally);

/// Whether a file has as many rows as SE16 or Excel give at most, or as people type for a limit.
bool is_at_hit_limit(const Tally& tally);

/// Whether a file lacks its closing line, or has fewer rows than that line says.
bool is_cut_off(const PumpResult& result);

/// The warnings about a file that has been read: rejected rows, a suspicious row count, and bytes that
/// could not be decoded.
std::vector<Diagnostic> cautions(const std::string& file, const Heading& heading, const PumpResult& result,
                                 bool has_no_hit_limit = false);

}  // namespace basiscope
