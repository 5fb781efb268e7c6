#include "jobs/views/views.hpp"
#include "util/sample.hpp"

namespace basiscope {
namespace {

class Trends {
 public:
  Trends(const JobCase& jobs, Report& report)
      : context_(jobs.context),
        selection_(jobs.selection),
        groups_(jobs.get<selected_groups>()),
        report_(report) {}

  bool full() const { return ids_.size() >= most_charts; }

  /// The id of the job's chart, or nothing if it gets none.
  std::string add(std::string name) {
    const JobRuns job_runs = context_.data.runs_of(context_.data.names.find(name).value_or(Name::none));
    std::span<const JobRuns> members(&job_runs, 1);
    if (job_runs.size() < fewest_runs) {
      // A job that has a new name for each run shows a trend only as a group.
      const std::string pattern = pattern_of(name).text;
      const auto group = std::partition_point(
          groups_.begin(), groups_.end(), [&](const JobGroup& each) { return each.pattern.text < pattern; });
      if (group != groups_.end() && group->pattern.text == pattern && group->pattern.dated) {
        members = group->members;
        name = pattern;
      }
    }
    if (const auto known = ids_.find(name); known != ids_.end()) return known->second;
    if (full()) return {};
    Chart chart = chart_of(name, members);
    if (chart.rows.size() < fewest_runs) return {};
    ids_[name] = chart.id;
    report_.add(std::move(chart));
    return ids_[name];
  }

 private:
  static constexpr std::size_t most_charts = 24;
  static constexpr std::size_t fewest_runs = 3;
  static constexpr std::size_t most_points = 400;

  Chart chart_of(const std::string& name, std::span<const JobRuns> members) const {
    std::array<std::vector<const JobRun*>, 2> outcomes;
    for (const JobRuns job_runs : members) {
      selection_.for_each(job_runs, [&](const JobRun& run) {
        if (run.has_runtime() && !run.counted)
          outcomes[run.status == JobStatus::aborted ? 1 : 0].push_back(&run);
      });
    }
    Chart chart{{"trend:" + name,
                 jobs_section,
                 verbatim(name),
                 {{"start", say("Start"), Unit::time},
                  {"finished", say("Finished"), Unit::seconds},
                  {"aborted", say("Cancelled"), Unit::seconds}}},
                Chart::Kind::points,
                say("Runtime trend")};
    for (std::size_t column = 1; std::vector<const JobRun*> & runs : outcomes) {
      if (members.size() > 1)
        std::stable_sort(runs.begin(), runs.end(),
                         [](const JobRun* a, const JobRun* b) { return a->start < b->start; });
      const std::size_t per_point = (runs.size() + most_points - 1) / most_points;
      for (std::size_t first = 0; first < runs.size(); first += per_point) {
        Sample runtimes;
        for (std::size_t i = first; i < std::min(runs.size(), first + per_point); ++i)
          runtimes.add(runs[i]->runtime());
        chart.rows.push_back({context_.time(runs[first]->start), {}, {}});
        chart.rows.back()[column] = Value::seconds(runtimes.median());
      }
      if (per_point > 1) {
        chart.note.add(column == 1 ? say("Each finished point is the median of {runs} runs.", per_point)
                                   : say("Each cancelled point is the median of {runs} runs.", per_point));
      }
      ++column;
    }

    std::stable_sort(chart.rows.begin(), chart.rows.end(), [](const Row& a, const Row& b) {
      return std::get<std::string>(a.front().data) < std::get<std::string>(b.front().data);
    });
    return chart;
  }

  const Context& context_;
  const Selection& selection_;
  const std::vector<JobGroup>& groups_;
  Report& report_;
  std::map<std::string, std::string> ids_;
};

}  // namespace

void add_trends(const JobCase& jobs, const std::vector<std::string_view>& heaviest, JobFindings& findings,
                Report& report) {
  constexpr std::size_t most_per_rule = 8;
  constexpr std::size_t most_tried = 100;
  Trends trends(jobs, report);
  for (const Rule& rule : {rules::job_slowing, rules::job_failing, rules::job_overlap}) {
    std::vector<Finding*> worst;
    for (Finding& finding : findings) {
      if (finding.rule.id == rule.id) worst.push_back(&finding);
    }
    std::sort(worst.begin(), worst.end(), [](const Finding* a, const Finding* b) {
      return std::tuple(b->impact, a->subject, a->summary.text()) <
             std::tuple(a->impact, b->subject, b->summary.text());
    });
    worst.resize(std::min(worst.size(), most_per_rule));
    for (Finding* finding : worst) finding->chart = trends.add(finding->subject);
  }
  for (std::size_t i = 0; i < std::min(heaviest.size(), most_tried) && !trends.full(); ++i)
    trends.add(std::string(heaviest[i]));
}

}  // namespace basiscope
