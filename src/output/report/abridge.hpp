#pragma once

#include "report/report.hpp"

namespace basiscope {

struct Abridgement {
  /// The most rows of a table, findings, and entries of any other list.
  std::size_t rows = 0;
  std::size_t findings = 0;
  std::size_t entries = 0;
  /// The most characters of any text.
  std::size_t text = 0;
  /// A chart cannot be cut without misleading, so a larger one is left out.
  std::size_t chart_cells = 0;
};

/// The report for a format that has a limit. Whatever is cut is counted or noted in the result.
Report abridge(Report report, const Abridgement& most);

}  // namespace basiscope
