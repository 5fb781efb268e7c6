#include "commands/run/filters.hpp"

#include <fmt/core.h>

#include "options/options.hpp"
#include "util/say.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// An option may be repeated, or hold several values between commas.
std::vector<std::string> listed(const Arguments& arguments, const Option& option) {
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
  throw UsageError({.value = pattern,
                    .cause = say("no [[job]] in the config has this owner"),
                    .remedy = owners.empty() ? "Name the owners there, and pass the file with --config."
                                             : suggest(pattern, owners)});
}

}  // namespace

Filters::Filters(const Arguments& arguments, const ImportOptions& import, const JobSettings& jobs,
                 bool of_jobs)
    : filter_{.job = arguments.text(options::job),
              .names = arguments.all(options::name),
              .users = listed(arguments, options::user),
              .clients = listed(arguments, options::client),
              .programs = listed(arguments, options::program),
              .owners = arguments.all(options::owner),
              .duties = jobs.duties} {
  for (const std::string& owner : filter_.owners) check_owner(owner, jobs.duties);
  for (const std::string& status : listed(arguments, options::status)) {
    if (of_jobs) {
      filter_.statuses.push_back(Arguments::accept(options::status, parse_job_status(status)));
    } else {
      volumes_.statuses.push_back(status);
    }
  }
  volumes_.types = listed(arguments, arguments.has(options::type) ? options::type : options::interface);
  volumes_.partners = listed(arguments, options::partner);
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
    throw UsageError({.cause = say("--since is later than --until"),
                      .remedy = say("Swap them. An age counts back from the as-of time.")});
  }
  return filter;
}

VolumeFilter Filters::for_volumes(UtcTime now) const {
  JobFilter filter = for_jobs(now);
  return {volumes_.types, volumes_.partners, volumes_.statuses,      std::move(filter.clients),
          filter.since,   filter.until,      std::move(filter.users)};
}

std::string Filters::describe(const Context& context) const {
  const JobFilter filter = for_jobs(context.now);
  std::vector<std::string> parts;
  const auto add = [&](const char* label, const std::vector<std::string>& values) {
    if (!values.empty()) parts.push_back(fmt::format("{} {}", label, join(values, " or ")));
  };
  std::vector<std::string> statuses = volumes_.statuses;
  for (const JobStatus status : filter.statuses)
    statuses.emplace_back(status == JobStatus::aborted ? "cancelled" : id_of(status));
  if (!filter.job.empty()) add("job", {filter.job});
  add("name", filter.names);
  add("type", volumes_.types);
  add("partner", volumes_.partners);
  add("status", statuses);
  add("user", filter.users);
  add("owner", filter.owners);
  add("client", filter.clients);
  add("program", filter.programs);
  if (filter.since) add("since", {context.at(filter.since)});
  if (filter.until) add("until", {context.at(filter.until)});
  return join(parts, ", ");
}

}  // namespace basiscope
