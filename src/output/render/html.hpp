#pragma once

#include "render/sink.hpp"
#include "report/report.hpp"

namespace basiscope {

inline constexpr std::size_t largest_html = 5'000'000;

/// The viewer of web/ with the report inside it, abridged until it is below `largest_html` bytes.
/// Its content security policy forbids every request.
void write_html(const Report& report, const Sink& sink);

}  // namespace basiscope
