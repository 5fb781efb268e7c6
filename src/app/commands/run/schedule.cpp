#include "commands/run/schedule.hpp"

#include "commands/run/scope.hpp"
#include "options/options.hpp"
#include "planning/calendar.hpp"
#include "planning/replay.hpp"
#include "report/daily_window.hpp"
#include "util/number.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// Each value of an option, as the pattern before its last "=" and what `parse` makes of the rest.
template <class Parse>
auto changes_in(const Arguments& arguments, const Option& option, Parse parse) {
  WhatIf::Changes<typename decltype(parse(""))::value_type> changes;
  for (const std::string& text : arguments.all(option)) {
    const std::size_t equals = text.rfind('=');
    const std::string pattern(trim(equals == std::string::npos ? "" : text.substr(0, equals)));
    const auto value = parse(trim(std::string_view(text).substr(equals + 1)));
    if (!value || (pattern.empty() && !option.value.starts_with('[')))
      throw UsageError({.value = text,
                        .cause = say("this cannot be read"),
                        .remedy = say("Write it as {form}. {help}.", option.value, option.help),
                        .setting = option.message()});
    changes.emplace_back(pattern, *value);
  }
  return changes;
}

WhatIf what_if_of(const Arguments& arguments) {
  static constexpr std::int64_t most_processes = 1000;
  const auto number_from = [](std::int64_t least) {
    return [least](std::string_view text) {
      const std::optional<std::int64_t> number = read_integer(text, DecimalMark::point);
      return number && number >= least && number <= most_processes ? number : std::nullopt;
    };
  };
  const auto parse_class = [](std::string_view text) {
    const std::size_t index =
        text.size() == 1 ? std::string_view("ABC").find(to_upper(text.front())) : std::string_view::npos;
    return index == std::string_view::npos ? std::nullopt : std::optional(static_cast<std::uint8_t>(index));
  };
  const auto parse_percent = [](std::string_view text) {
    const std::optional<double> percent =
        read_decimal(trim(text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0))),
                     contains(text, ",") ? DecimalMark::comma : DecimalMark::point);
    // A bare 0.2 may be meant as a fifth.
    return percent && *percent > -100 && *percent <= 10'000 &&
                   (text.ends_with('%') || std::abs(*percent) >= 1 || *percent == 0)
               ? std::optional(*percent / 100)
               : std::nullopt;
  };
  return {.more_processes = changes_in(arguments, options::more_processes, number_from(-most_processes)),
          .reserves = changes_in(arguments, options::reserve, number_from(0)),
          .moves = changes_in(arguments, options::move, parse_hour_minute),
          .drops = arguments.all(options::drop_job),
          .classes = changes_in(arguments, options::job_class, parse_class),
          .growth = changes_in(arguments, options::grow, parse_percent)};
}

ReplayScope replay_scope_of(const Request& request, const Settings& settings, const JobFilter& filter) {
  const UtcTime night = moment_in(request.arguments, options::night, settings.import);
  return {{filter.since, filter.until},
          night ? std::optional(settings.import.zone.to_local(night).day()) : std::nullopt};
}

}  // namespace

std::int64_t days_of(const Arguments& arguments) {
  constexpr std::int64_t most_days = 62;
  return arguments
      .parsed(options::days, [](std::string_view text) { return parse_whole_number(text, 1, most_days); })
      .value_or(7);
}

UtcTime moment_in(const Arguments& arguments, const Option& option, const ImportOptions& import) {
  const auto parse = [&](std::string_view text) {
    return parse_moment(text, import.zone, import.read.date_order);
  };
  return arguments.parsed(option, parse).value_or(TimeArgument()).moment;
}

void refuse_unknown_load(const Coverage& jobs, const std::string& name) {
  if (jobs.has_all_outcomes()) return;
  throw Failure(
      {.file = name,
       .cause =
           say("the export is a selection ({reason}), so it does not show what runs when", jobs.reason()),
       .remedy =
           either(say("Export all jobs, in all statuses. If this is all of them, say so with {whole} TBTCO.",
                      options::whole),
                  say("Export all jobs, in all statuses. If this is all of them, say so with {whole}.",
                      options::whole))});
}

Outcome on_the_schedule(
    const Request& request, Phrase title,
    const std::function<void(const Context&, const Settings&, const JobFilter&, Report&)>& work) {
  return analyse(
      request,
      {.title = title,
       .needs = say("TBTCO or SM37 list"),
       .can_run = [](const Snapshot& data) { return data.has_jobs(); },
       .analyse =
           [&](const Context& context, const Settings& settings, const Filters& filters, Report& report) {
             const Coverage& coverage = context.data.coverage(TableId::jobs);
             refuse_unknown_load(coverage, "TBTCO");
             work(context, settings, filters.for_jobs(context.now), report);
             if (coverage.is_selection())
               report.verdict.add(say("This counts only the exported jobs: {reason}.", coverage.reason()));
           },
       .area = Area::jobs,
       .rates = false,
       .with_past_runs = true});
}

Outcome run_replay(const Request& request) {
  const WhatIf what_if = what_if_of(request.arguments);
  return on_the_schedule(
      request, say("Replay of the batch"),
      [&](const Context& context, const Settings& settings, const JobFilter& filter, Report& report) {
        analyse_replay(context, replay_scope_of(request, settings, filter), what_if, report);
      });
}

Outcome run_optimize(const Request& request) {
  const auto windows = changes_in(request.arguments, options::may_start, [](std::string_view text) {
    const std::vector<std::string_view> ends = split(text, '-');
    const auto from = parse_hour_minute(ends.front());
    const auto to = trim(ends.back()) == "24:00" ? 0 : parse_hour_minute(ends.back());
    return ends.size() == 2 && from && to ? std::optional(std::pair(*from, *to)) : std::nullopt;
  });
  return on_the_schedule(
      request, say("Moves for the batch"),
      [&](const Context& context, const Settings& settings, const JobFilter& filter, Report& report) {
        std::vector<JobDuty> duties = context.facts.system.jobs.duties;
        for (const auto& [pattern, window] : windows)
          duties.insert(duties.begin(), {.patterns = {pattern}, .may_start = window});
        analyse_moves(
            context, duties, replay_scope_of(request, settings, filter),
            [&](double share) {
              if (request.progress) request.progress(share, "");
            },
            report);
      });
}

Outcome run_calendar(const Request& request) {
  const std::int64_t days = days_of(request.arguments);
  return on_the_schedule(
      request, say("Job calendar"),
      [&](const Context& context, const Settings& /*settings*/, const JobFilter& filter, Report& report) {
        analyse_calendar(context, {days, filter.names, filter.owners}, report);
      });
}

}  // namespace basiscope
