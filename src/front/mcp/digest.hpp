#pragma once

#include "report/paging.hpp"

namespace basiscope {

inline constexpr std::size_t most_digest_rows = 25;

/// A report as JSON of at most 24 KB, for a language model: its verdict, figures, first findings and doubts,
/// and one page of the table `shown`, or of its main one. It counts whatever it leaves out.
std::string digest_of(const Report& report, const std::string& shown, const PageQuery& query);

}  // namespace basiscope
