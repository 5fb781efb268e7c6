#include "jobs/views/trends.hpp"

#include <fmt/core.h>

#include "facts/job_settings.hpp"
#include "rules/jobs.hpp"
#include "util/sample.hpp"

namespace basiscope {
namespace {

class Trends {
 public:
  Trends(const Context& context, const Selection& selection, const std::vector<JobGroup>& families,
         Report& report)
      : context_(context), selection_(selection), families_(families), report_(report) {}

  bool full() const { return ids_.size() >= most_charts; }

  /// The id of the job's chart, or nothing if it gets none.
  std::string add(std::string name) {
    const JobRuns job_runs = context_.data.runs_of(context_.data.names.find(name).value_or(Name::none));
    std::span<const JobRuns> members(&job_runs, 1);
    if (job_runs.size() < fewest_runs) {
      // A job that has a new name for each run shows a trend only as a family.
      const std::string pattern = pattern_of(name).text;
      const auto family = std::partition_point(families_.begin(), families_.end(), [&](const JobGroup& each) {
        return each.pattern.text < pattern;
      });
      if (family != families_.end() && family->pattern.text == pattern && family->pattern.dated) {
        members = family->members;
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
                 name,
                 {{"start", say("Start"), Unit::time},
                  {"finished", say("Finished"), Unit::seconds},
                  {"aborted", say("Cancelled"), Unit::seconds}}},
                Chart::Kind::points,
                "Runtime trend"};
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
      if (per_point > 1)
        chart.note += fmt::format("Each {} point is the median of {} runs. ",
                                  column == 1 ? "finished" : "cancelled", per_point);
      ++column;
    }
    if (!chart.note.empty()) chart.note.pop_back();
    std::stable_sort(chart.rows.begin(), chart.rows.end(),
                     [](const Row& a, const Row& b) { return a.front().data < b.front().data; });
    return chart;
  }

  const Context& context_;
  const Selection& selection_;
  const std::vector<JobGroup>& families_;
  Report& report_;
  std::map<std::string, std::string> ids_;
};

}  // namespace

void add_trends(const Context& context, const Selection& selection, const std::vector<JobGroup>& families,
                const std::vector<std::string>& heaviest, Report& report) {
  constexpr std::size_t most_per_rule = 8;
  constexpr std::size_t most_tried = 100;
  Trends trends(context, selection, families, report);
  for (const Rule& rule : {rules::job_slowing, rules::job_failing, rules::job_overlap}) {
    std::vector<Finding*> worst;
    for (Finding& finding : report.findings) {
      if (finding.rule.id == rule.id) worst.push_back(&finding);
    }
    std::sort(worst.begin(), worst.end(), [](const Finding* a, const Finding* b) {
      return std::tie(b->impact, a->subject, a->summary) < std::tie(a->impact, b->subject, b->summary);
    });
    worst.resize(std::min(worst.size(), most_per_rule));
    for (Finding* finding : worst) finding->chart = trends.add(finding->subject);
  }
  for (std::size_t i = 0; i < std::min(heaviest.size(), most_tried) && !trends.full(); ++i)
    trends.add(heaviest[i]);
}

}  // namespace basiscope
