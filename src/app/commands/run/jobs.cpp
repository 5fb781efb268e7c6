#include "commands/run/jobs.hpp"

#include "commands/run/scope.hpp"
#include "config/parse.hpp"
#include "jobs/analyse.hpp"
#include "jobs/views/run_page.hpp"
#include "options/options.hpp"
#include "system/analyse.hpp"

namespace basiscope {
namespace {

Scope on_jobs(Phrase title, const std::function<void(const Context&, const JobFilter&, Report&)>& work) {
  return {.title = title,
          .needs = say("TBTCO or SM37 list"),
          .can_run = [](const Snapshot& data) { return data.has_jobs() || data.has_chain_logs(); },
          .analyse = [work](const Context& context, const Settings& /*settings*/, const Filters& filters,
                            Report& report) { work(context, filters.for_jobs(context.now), report); },
          .area = Area::jobs,
          .with_past_runs = true};
}

}  // namespace

Outcome run_jobs(const Request& request) {
  const auto work = [](const Context& context, const JobFilter& filter, Report& report) {
    const bool about_runs = !filter.statuses.empty() || filter.since || filter.until || !filter.job.empty();
    report.main_tables = {about_runs ? "runs" : "jobs"};
    analyse_jobs(context, filter, report);
    if (!filter.active()) add_variants(context, report, Area::jobs);
  };
  return analyse(request, on_jobs(say("Job report"), work));
}

Outcome run_runs(const Request& request) {
  const Arguments& arguments = request.arguments;
  const auto offset = arguments.parsed(
      options::offset, [](std::string_view text) { return parse_whole_number(text, 0, 1'000'000'000); });
  PageQuery query{arguments.text(options::search), arguments.text(options::sort),
                  arguments.has(options::descending), static_cast<std::size_t>(offset.value_or(0))};
  Scope scope =
      on_jobs(say("Job runs"), [&](const Context& context, const JobFilter& filter, Report& report) {
        query.limit = context.row_limit;
        if (!query.search.empty())
          report.selection = listed({report.selection, say("with {text}", query.search)});
        report.main_tables = {"runs"};
        list_runs(context, filter, query, report);
      });
  scope.rates = false;
  return analyse(request, scope);
}

Outcome run_timeline(const Request& request) {
  Scope scope = on_jobs(say("Timeline"), draw_timeline);
  scope.rates = false;
  return analyse(request, scope);
}

}  // namespace basiscope
