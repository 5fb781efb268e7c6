#include "jobs/views/run_page.hpp"

#include "analysis/shortlist.hpp"
#include "jobs/failure_reason.hpp"
#include "jobs/views/views.hpp"
#include "options/options.hpp"
#include "util/cancel.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// What a run is ordered by. With neither, its cell is empty.
struct RunKey {
  std::optional<std::int64_t> number;
  std::string_view text;
  const JobRun* run = nullptr;

  bool empty() const { return !number && text.empty(); }
};

using KeyOfRun = RunKey (*)(const JobRun&, const Snapshot&);

RunKey number_key(bool known, std::int64_t number) {
  return {known ? std::optional(number) : std::nullopt};
}

KeyOfRun key_of_column(const std::string& column) {
  using Run = const JobRun&;
  using Data = const Snapshot&;
  const std::map<std::string, KeyOfRun> keys{
      {"job",
       [](Run run, Data data) {
         return RunKey{{}, data.names[run.name]};
       }},
      {"start", [](Run run, Data) { return number_key(bool(run.start), run.start.seconds()); }},
      {"status",
       [](Run run, Data) {
         return RunKey{{}, id_of(run.status)};
       }},
      {"runtime_s", [](Run run, Data) { return number_key(run.has_runtime(), run.runtime()); }},
      {"delay_s", [](Run run, Data) { return number_key(run.has_delay(), run.delay()); }},
      {"planned", [](Run run, Data) { return number_key(bool(run.planned), run.planned.seconds()); }},
      {"client",
       [](Run run, Data data) {
         return RunKey{{}, data.names[data.definition(run).client]};
       }},
      {"scheduler",
       [](Run run, Data data) {
         return RunKey{{}, data.names[data.definition(run).scheduler]};
       }},
      {"server",
       [](Run run, Data data) {
         return RunKey{{}, data.names[data.place(run).server]};
       }},
      {"count", [](Run run, Data) { return number_key(run.counted, run.weight); }}};
  if (keys.contains(column)) return keys.at(column);
  std::vector<std::string> known;
  known.reserve(keys.size());
  for (const auto& [key, of_run] : keys) known.push_back(key);
  throw UsageError({.value = column,
                    .cause = say("runs cannot be sorted by this"),
                    .remedy = suggest(column, known),
                    .setting = options::sort.message()});
}

}  // namespace

void list_runs(const Context& context, const JobFilter& filter, const PageQuery& query, Report& report) {
  const Snapshot& data = context.data;
  const KeyOfRun key_of = key_of_column(query.sort.empty() ? "start" : query.sort);
  const bool descending = query.sort.empty() || query.descending;
  const std::string wanted = folded(trim(query.search));
  // By name: 0 if it has not been looked at, 1 if it lacks the search, and 2 if it holds it.
  std::vector<std::uint8_t> seen(wanted.empty() ? 0 : data.names.size());
  const auto holds = [&](Name name) {
    std::uint8_t& known = seen[index_of(name)];
    if (known == 0) known = holds_search(data.names[name], wanted) ? 2 : 1;
    return known == 2;
  };
  auto first = shortlist<RunKey>(query.offset + query.limit, [descending](const RunKey& a, const RunKey& b) {
    if (a.empty() != b.empty()) return b.empty();
    if (a.number != b.number) return (a.number < b.number) != descending;
    if (a.text.data() != b.text.data() && a.text != b.text) return (a.text < b.text) != descending;
    return a.run < b.run;
  });
  const Selection selection(context, filter);
  for (const JobRuns job_runs : selection.jobs()) {
    stop_if_cancelled();
    selection.for_each(job_runs, [&](const JobRun& run) {
      if (!wanted.empty() && !holds(run.name) && !holds(data.definition(run).scheduler) &&
          !holds(data.place(run).server) && !holds_search(id_of(run.status), wanted) &&
          !(run.status == JobStatus::aborted &&
            holds_search("cancelled\n" + failure_reason(run, data).text(), wanted)))
        return;
      RunKey key = key_of(run, data);
      key.run = &run;
      first.add(key);
    });
  }
  Table table{"runs", jobs_section, query.sort.empty() ? say("Runs, latest first") : say("Runs")};
  const std::vector<RunKey> keys = first.take(table);
  std::vector<const JobRun*> runs;
  for (std::size_t i = query.offset; i < keys.size(); ++i) runs.push_back(keys[i].run);
  report.scrutiny.note_matches(std::ssize(keys) + table.left_out);
  report.metrics.push_back(
      {{"runs.rows", say("Runs"), std::ssize(keys) + table.left_out}, jobs_section, Metric::Rank::headline});
  add_run_table(std::move(table), runs, context, report);
}

}  // namespace basiscope
