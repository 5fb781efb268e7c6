#pragma once

#include <vector>

#include "read/pump.hpp"

namespace basiscope {

/// Whether a file has as many rows as SE16 or Excel give at most, or as people type for a limit.
bool is_at_hit_limit(const Tally& tally);

/// Whether a file lacks its closing line, or has fewer rows than that line says.
bool is_cut_off(const PumpResult& result);

/// The warnings about a file that has been read: rejected rows, a suspicious row count, and bytes that
/// could not be decoded.
std::vector<Diagnostic> cautions(const std::string& file, const PumpResult& result,
                                 bool has_no_hit_limit = false);

}  // namespace basiscope
