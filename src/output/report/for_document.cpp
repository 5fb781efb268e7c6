#include "report/for_document.hpp"

#include <algorithm>

#include "report/outliers.hpp"

namespace basiscope {

Report for_document(Report report) {
  if (report.layout == Layout::without_appendix) {
    std::erase_if(report.tables, [&](const Table& table) { return !report.is_key(table); });
    std::erase_if(report.charts, [&](const Chart& chart) {
      return !report.is_key(chart) &&
             std::none_of(report.findings.begin(), report.findings.end(),
                          [&](const Finding& each) { return each.chart == chart.id; });
    });
    std::erase_if(report.metrics, [](const Metric& metric) { return metric.rank != Metric::Rank::headline; });
    for (Metric& metric : report.metrics) metric.section = {};
  }
  for (Chart& chart : report.charts) cut_off_outliers(chart);
  return report;
}

}  // namespace basiscope
