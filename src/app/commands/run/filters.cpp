#include "commands/run/filters.hpp"

#include <fmt/core.h>

#include "analysis/schedule_words.hpp"
#include "options/options.hpp"
#include "util/say.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// An option may be repeated, or hold several values between commas.
std::vector<std::string> values_of(const Arguments& arguments, const Option& option) {
  std::vector<std::string> values;
  for (const std::string& list : arguments.all(option)) {
    for (const std::string_view value : split(list, ',')) values.emplace_back(trim(value));
  }
  return values;
}

/// A mistyped owner would get a report without findings.
void check_owner(const std::string& pattern, const std::vector<JobDuty>& duties) {
  std::vector<std::string> owners;
  for (const JobDuty& duty : duties) {
    if (duty.owner.empty()) continue;
    if (matches_pattern(pattern, duty.owner)) return;
    owners.push_back(duty.owner);
  }
  throw UsageError(
      {.value = pattern,
       .cause = say("no {section} in the config has this owner", SettingName{"[[job]]", say("job")}),
       .remedy = owners.empty()
                     ? either(say("Name the owners there, and pass the file with {option}.", options::config),
                              say("Name the owners there."))
                     : suggest(pattern, owners)});
}

/// "a or b or c".
template <class Part>
Value alternatives(const std::vector<Part>& parts) {
  Value all;
  for (const Part& part : parts) all = all.empty() ? Value(part) : say("{these} or {that}", all, part);
  return all;
}

}  // namespace

Filters::Filters(const Arguments& arguments, const ImportOptions& import, const JobSettings& jobs,
                 bool of_jobs)
    : filter_{.job = arguments.text(options::job),
              .names = arguments.all(options::name),
              .users = values_of(arguments, options::user),
              .clients = values_of(arguments, options::client),
              .programs = values_of(arguments, options::program),
              .owners = arguments.all(options::owner)} {
  for (const std::string& owner : filter_.owners) check_owner(owner, jobs.duties);
  for (const std::string& status : values_of(arguments, options::status)) {
    if (of_jobs) {
      filter_.statuses.push_back(Arguments::accept(options::status, parse_job_status(status)));
    } else {
      volumes_.statuses.push_back(status);
    }
  }
  volumes_.types = values_of(arguments, arguments.has(options::type) ? options::type : options::interface);
  volumes_.partners = values_of(arguments, options::partner);
  for (std::string& client : filter_.clients) {
    if (all_digits(client)) client = fmt::format("{:0>3}", client);
  }
  const auto parse = [&](std::string_view text) {
    return parse_moment_or_age(text, import.zone, import.read.date_order);
  };
  since_ = arguments.parsed(options::since, parse);
  until_ = arguments.parsed(options::until, parse);
}

JobFilter Filters::for_jobs(UtcTime now) const {
  JobFilter filter = filter_;
  if (since_) filter.since = since_->first(now);
  if (until_) filter.until = until_->last(now);
  if (filter.until && filter.until < filter.since) {
    throw UsageError({.cause = say("{since} is later than {until}", options::since, options::until),
                      .remedy = say("Swap them. An age counts back from the as-of time.")});
  }
  return filter;
}

VolumeFilter Filters::for_volumes(UtcTime now) const {
  JobFilter filter = for_jobs(now);
  return {volumes_.types, volumes_.partners, volumes_.statuses,      std::move(filter.clients),
          filter.since,   filter.until,      std::move(filter.users)};
}

Message Filters::describe(const Context& context) const {
  const JobFilter filter = for_jobs(context.now);
  std::vector<Value> statuses(volumes_.statuses.begin(), volumes_.statuses.end());
  for (const JobStatus status : filter.statuses)
    statuses.emplace_back(status == JobStatus::aborted ? say("cancelled") : status_term(status));
  return listed({when(!filter.job.empty(), say("job {name}", filter.job)),
                 when(!filter.names.empty(), say("name {patterns}", alternatives(filter.names))),
                 when(!volumes_.types.empty(), say("type {patterns}", alternatives(volumes_.types))),
                 when(!volumes_.partners.empty(), say("partner {patterns}", alternatives(volumes_.partners))),
                 when(!statuses.empty(), say("status {statuses}", alternatives(statuses))),
                 when(!filter.users.empty(), say("user {patterns}", alternatives(filter.users))),
                 when(!filter.owners.empty(), say("owner {patterns}", alternatives(filter.owners))),
                 when(!filter.clients.empty(), say("client {patterns}", alternatives(filter.clients))),
                 when(!filter.programs.empty(), say("program {patterns}", alternatives(filter.programs))),
                 when(bool(filter.since), say("since {time}", context.time(filter.since))),
                 when(bool(filter.until), say("until {time}", context.time(filter.until)))});
}

}  // namespace basiscope
