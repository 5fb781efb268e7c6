#include "commands/run/jobs.hpp"

#include "buffer/advice/advise.hpp"
#include "commands/run/scope.hpp"
#include "database/analyse.hpp"
#include "facts/object_sizes.hpp"
#include "idocs/assumptions.hpp"
#include "jobs/analyse.hpp"
#include "jobs/housekeeping.hpp"
#include "jobs/morning.hpp"
#include "jobs/views/run_page.hpp"
#include "options/options.hpp"
#include "overview/overview.hpp"
#include "plan/plan.hpp"
#include "report/bounds.hpp"
#include "util/text.hpp"

namespace basiscope {

Outcome run_jobs(const Request& request) {
  return analyse(request, {.title = "Job report",
                           .needs = "TBTCO or SM37 list",
                           .can_run = [](const Snapshot& data) { return data.has_jobs(); },
                           .analyse =
                               [](const Context& context, const Settings& settings, const Filters& filters,
                                  Report& report) {
                                 const JobFilter filter = filters.for_jobs(context.now);
                                 const bool about_runs = !filter.statuses.empty() || filter.since ||
                                                         filter.until || !filter.job.empty();
                                 report.main_tables = {about_runs ? "runs" : "jobs"};
                                 analyse_jobs(context, settings.jobs, filter, report);
                               },
                           .area = Area::jobs});
}

Outcome run_morning(const Request& request) {
  return analyse(
      request,
      {.title = "Morning check",
       .needs = "TBTCO or SM37 list",
       .can_run = [](const Snapshot& data) { return data.has_jobs(); },
       .analyse =
           [](const Context& context, const Settings& settings, const Filters& filters, Report& report) {
             analyse_morning(context, settings.jobs, filters.for_jobs(context.now), report);
           },
       .area = Area::jobs,
       .after_rating = [](const Context& /*context*/, const Settings& /*settings*/,
                          Report& report) { add_morning_list(report); }});
}

Outcome run_runs(const Request& request) {
  const Arguments& arguments = request.arguments;
  const auto offset = arguments.parsed(
      options::offset, [](std::string_view text) { return parse_whole_number(text, 0, 1'000'000'000); });
  PageQuery query{arguments.text(options::search), arguments.text(options::sort),
                  arguments.has(options::descending), static_cast<std::size_t>(offset.value_or(0))};
  return analyse(
      request,
      {.title = "Job runs",
       .needs = "TBTCO or SM37 list",
       .can_run = [](const Snapshot& data) { return data.has_jobs(); },
       .analyse =
           [&](const Context& context, const Settings& /*settings*/, const Filters& filters, Report& report) {
             query.limit = context.row_limit;
             if (!query.search.empty())
               report.selection += (report.selection.empty() ? "with " : ", with ") + query.search;
             report.main_tables = {"runs"};
             list_runs(context, filters.for_jobs(context.now), query, report);
           },
       .area = Area::jobs,
       .rates = false});
}

Outcome run_timeline(const Request& request) {
  return analyse(
      request,
      {.title = "Timeline",
       .needs = "TBTCO or SM37 list",
       .can_run = [](const Snapshot& data) { return data.has_jobs(); },
       .analyse =
           [](const Context& context, const Settings& settings, const Filters& filters, Report& report) {
             analyse_jobs(context, settings.jobs, filters.for_jobs(context.now), report);
             report.is_paper = true;
             report.is_checked = false;
             report.key_parts = {"timeline", "late_starts", "runs"};
             report.main_tables = {report.table("runs") != nullptr ? "runs" : "late_starts"};
             report.findings.clear();
             report.metrics.clear();
             std::erase_if(report.tables, [&](const Table& table) { return !report.is_key(table); });
             std::erase_if(report.charts, [&](const Chart& chart) { return !report.is_key(chart); });
           },
       .area = Area::jobs,
       .rates = false});
}

}  // namespace basiscope
