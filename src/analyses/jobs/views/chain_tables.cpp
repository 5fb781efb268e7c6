#include <set>

#include "jobs/views/views.hpp"
#include "schedule/chains.hpp"

namespace basiscope {
namespace {

struct ChainRun {
  /// The first job, and all that follow.
  std::vector<const JobRun*> runs;
  /// From the first job to the one that ended last or, while some wait, to the last of those.
  std::vector<const JobRun*> critical_path;
  UtcTime end;
  enum class State { finished, under_way, broken };
  State state = State::finished;
};

ChainRun follow(const JobRun& first, const Chains& chains) {
  ChainRun chain{chains.after(first)};
  chain.runs.insert(chain.runs.begin(), &first);
  const JobRun* last = &first;
  for (const JobRun* run : chain.runs) {
    if (!has_ended(run->status) || (has_ended(last->status) && run->end >= last->end)) last = run;
    if (!has_ended(run->status) && chain.state == ChainRun::State::finished)
      chain.state = ChainRun::State::under_way;
    if (run->status == JobStatus::aborted) chain.state = ChainRun::State::broken;
  }
  chain.end = last->end;
  for (; last != nullptr; last = chains.predecessor_of(*last)) chain.critical_path.push_back(last);
  std::reverse(chain.critical_path.begin(), chain.critical_path.end());
  return chain;
}

/// Clean-up has deleted the start of its chain.
bool lacks_its_predecessor(const JobRun& run, const Snapshot& data) {
  const std::span<const JobLink> links = records_of(data.job_links, run.key());
  return !links.empty() && links.front().predecessor.count;
}

void add_chain_steps(const ChainRun& chain, const Chains& chains, const Context& context, Report& report) {
  Table table{"chain",
              jobs_section,
              say("Its latest chain"),
              {{"job", say("Job")},
               {"after", say("After")},
               {"status", say("Status")},
               {"start", say("Start"), Unit::time},
               {"runtime_s", say("Runtime"), Unit::seconds},
               {"critical", say("On the critical path")}}};
  const std::set<const JobRun*> critical(chain.critical_path.begin(), chain.critical_path.end());
  for (const JobRun* run : chain.runs) {
    const JobRun* const before = chains.predecessor_of(*run);
    table.rows.push_back({context.text(run->name),
                          context.text(before != nullptr ? before->name : Name::none),
                          status_term(run->status), context.time(run->start),
                          when(run->has_runtime(), Value::seconds(run->runtime())),
                          critical.contains(run) ? say("yes") : say("no")});
  }
  report.add(std::move(table));
}

}  // namespace

void add_chains(const JobCase& jobs, Report& report) {
  constexpr std::array states{say("finished"), say("under way"), say("broken")};
  const Context& context = jobs.context;
  const Chains& chains = context.facts.get<Chains>();
  // A chain is known by the names of its jobs, since many chains begin with the same one.
  std::map<std::vector<Name>, ChainRun> latest;
  const JobRun* previous = nullptr;
  for (const Chains::Link link : chains.links()) {
    if (std::exchange(previous, link.from) == link.from || !link.from->start ||
        chains.predecessor_of(*link.from) != nullptr || lacks_its_predecessor(*link.from, context.data))
      continue;
    ChainRun chain = follow(*link.from, chains);
    if (std::none_of(chain.runs.begin(), chain.runs.end(),
                     [&](const JobRun* run) { return jobs.selection.has(*run); }))
      continue;
    std::vector<Name> names;
    for (const JobRun* run : chain.runs) names.push_back(run->name);
    latest[names] = std::move(chain);
  }
  std::vector<const ChainRun*> shown;
  shown.reserve(latest.size());
  for (const auto& [names, chain] : latest) shown.push_back(&chain);
  if (!jobs.filter.job.empty() && !shown.empty()) {
    add_chain_steps(**std::max_element(shown.begin(), shown.end(),
                                       [](const ChainRun* a, const ChainRun* b) {
                                         return a->runs.front()->start < b->runs.front()->start;
                                       }),
                    chains, context, report);
  }
  Table table{
      "chains",
      jobs_section,
      say("Chains, unfinished and longest first"),
      {{"job", say("First job")},
       {"state", say("State")},
       {"start", say("Latest start"), Unit::time},
       {"duration_s", say("Took"), Unit::seconds},
       {"jobs", say("Jobs"), Unit::count},
       {"critical_path", say("Critical path")}},
      say("The critical path leads to the job that ended last, so only its jobs make the chain longer.")};
  const auto rank = [](const ChainRun* chain) {
    return std::tuple(chain->state == ChainRun::State::finished, chain->runs.front()->start - chain->end,
                      chain->runs.front());
  };
  keep_first(shown, context.row_limit, table,
             [&](const ChainRun* a, const ChainRun* b) { return rank(a) < rank(b); });
  for (const ChainRun* chain : shown) {
    const JobRun& first = *chain->runs.front();
    std::vector<Value> path;
    path.reserve(chain->critical_path.size());
    for (const JobRun* run : chain->critical_path) path.push_back(context.text(run->name));
    table.rows.push_back({context.text(first.name), states[static_cast<std::size_t>(chain->state)],
                          context.time(first.start),
                          when(static_cast<bool>(chain->end), Value::seconds(chain->end - first.start)),
                          std::ssize(chain->runs), joined(std::move(path), " > ")});
  }
  report.add(std::move(table));
}

}  // namespace basiscope
