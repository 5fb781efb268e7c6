#include "facts/spool_classes.hpp"

#include <algorithm>

#include "facts/spool_inventory.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

bool shows_step_users(const Snapshot& data) {
  return data.has(TableId::steps, "AUTHCKNAM") && !data.coverage(TableId::steps).hides_users &&
         !data.coverage(TableId::jobs).hides_users;
}

}  // namespace

SpoolClasses::SpoolClasses(const Facts& facts)
    : classes(Area::spool, facts.settings),
      owners(classes.rules().size()),
      unplaced(owners.size()),
      jobs(owners.size()),
      data_(facts.data),
      hides_owners_(data_.coverage(TableId::spool).hides_users) {
  // Jobs and their owners. Either may be unknown.
  std::set<std::pair<Name, Name>> sources;
  for (const RequestEntry& entry : facts.get<SpoolInventory>().requests)
    sources.emplace(entry.job, owner_of(*entry.request));
  std::set<std::pair<Name, Name>> writers = sources;
  for (const JobStep& step :
       classes.rest() > 0 && shows_step_users(data_) ? data_.steps : std::span<const JobStep>()) {
    if (step.user != Name::none) writers.emplace(step.job.name, step.user);
  }
  place_patterns(writers);

  const auto raise = [&](Name owner, std::size_t index) {
    std::size_t& known = by_owner_.emplace(owner, index).first->second;
    known = classes.stricter(known, index);
  };
  for (const auto& [job, owner] : sources) {
    raise(owner, owner == Name::none ? classes.strictest() : of_names(job, owner));
    for (std::size_t i = 0; i < classes.rest() && job == Name::none; ++i) {
      if (!unplaced[i].empty() && facts.settings.strictness(classes.rules()[i]) >
                                      facts.settings.strictness(classes.rules()[of_owner(owner)]))
        raise(owner, i);
    }
  }
  // A job's old output outlives the runs that would link it, and its future output is not in the export.
  for (const auto& [job, owner] : writers) {
    const std::size_t index = of_names(job, owner);
    if (index != classes.rest() &&
        (by_owner_.contains(owner) || classes.stricter(index, classes.rest()) == index))
      raise(owner, index);
    const auto covers_job = [name = data_.names[job]](const std::string& pattern) {
      return matches_pattern(pattern, name);
    };
    if (job != Name::none && std::none_of(jobs[index].begin(), jobs[index].end(), covers_job) &&
        index != classes.rest())
      jobs[index].insert(data_.text(job));
  }
  for (const auto& [owner, index] : by_owner_) {
    const auto covers_owner = [name = data_.names[owner]](const ScreenValue& value) {
      return !value.looks_like_pattern && has_match({value.text}, name);
    };
    if (owner != Name::none && index != classes.rest() &&
        std::none_of(owners[index].begin(), owners[index].end(), covers_owner))
      owners[index].insert(screen_name(data_.names[owner]));
  }
}

void SpoolClasses::place_patterns(const std::set<std::pair<Name, Name>>& writers) {
  // Among rows that are missing may be the very ones that join a job to an owner.
  const bool lacks_steps = data_.coverage(TableId::steps).lacks_any_rows();
  const bool joins_owners = !data_.coverage(TableId::spool).is_selection() &&
                            std::any_of(writers.begin(), writers.end(), [](const auto& each) {
                              return each.first != Name::none && each.second != Name::none;
                            });
  const bool knows_writers = !lacks_steps && (shows_step_users(data_) || joins_owners);
  // A job whose steps were not exported may run as any user.
  std::vector<std::string> unknown_writers;
  for (const JobRuns runs :
       classes.rest() > 0 && data_.has(TableId::steps) ? std::span(data_.jobs) : std::span<const JobRuns>()) {
    const auto has_ended_run = [](const JobRun& run) { return has_ended(run.status) && !run.deleted; };
    if (records_of(data_.steps, runs.front().name).empty() &&
        std::any_of(runs.begin(), runs.end(), has_ended_run))
      unknown_writers.push_back(data_.text(runs.front().name));
  }
  for (std::size_t i = 0; i < classes.rest(); ++i) {
    const RetentionClass& rule = classes.rules()[i];
    for (const std::string& pattern : rule.owners) owners[i].insert(ScreenValue{screen_pattern(pattern)});
    bool is_by_job_alone = rule.owners.empty();
    for (const std::string& pattern : rule.match) {
      const auto matches = [&](Name name) { return has_match({pattern}, data_.names[name]); };
      const bool is_owner =
          std::any_of(writers.begin(), writers.end(), [&](const auto& each) { return matches(each.second); });
      const bool is_writer =
          std::any_of(writers.begin(), writers.end(), [&](const auto& each) { return matches(each.first); });
      const bool is_job = std::any_of(data_.jobs.begin(), data_.jobs.end(),
                                      [&](JobRuns runs) { return matches(runs.front().name); });
      if (is_owner) owners[i].insert(ScreenValue{screen_pattern(pattern)});
      if (is_job || !is_owner) jobs[i].insert(screen_pattern(pattern));
      if (!is_owner && (!is_writer || lacks_steps) && rule.owners.empty()) unplaced[i].push_back(pattern);
      is_by_job_alone = is_by_job_alone && is_job && !is_owner;
    }
    if (!is_by_job_alone) jobs[i].insert(unknown_writers.begin(), unknown_writers.end());
    if (!is_by_job_alone && !knows_writers) jobs[i] = {"*"};
  }
}

std::size_t SpoolClasses::of_names(Name job, Name owner) const {
  return classes.strictest_that([&](const RetentionClass& rule) {
    return has_match(rule.match, data_.names[job]) || has_match(rule.match, data_.names[owner]) ||
           has_match(rule.owners, data_.names[owner]);
  });
}

std::size_t SpoolClasses::of_request(const RequestEntry& entry) const {
  return of_names(entry.job, owner_of(*entry.request));
}

}  // namespace basiscope
