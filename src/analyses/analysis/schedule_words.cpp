#include "analysis/schedule_words.hpp"

#include "sap/housekeeping_programs.hpp"
#include "util/text.hpp"

namespace basiscope {

Phrase label_of(JobKind kind) {
  constexpr std::array labels{say("periodic"), say("regular"),     say("month end"), say("triggered"),
                              say("burst"),    say("shared name"), say("ad hoc")};
  return labels[static_cast<std::size_t>(kind)];
}

Message status_term(JobStatus status) {
  constexpr std::array<Phrase, job_statuses.size()> labels{
      say("unknown"), say("scheduled"), say("released"), say("suspended"),
      say("ready"),   say("running"),   say("finished"), say("cancelled")};
  return term(id_of(status), labels[static_cast<std::size_t>(status)]);
}

Message format_period(Seconds period) {
  for (const auto& [length, word] :
       {std::pair(one_hour, say("hourly")), std::pair(one_day, say("daily")),
        std::pair(one_week, say("weekly")), std::pair(one_month, say("monthly"))}) {
    if (period == length) return word;
  }
  return period % one_month == 0 ? say("every {months:# month|# months}", period / one_month)
                                 : say("every {period}", Value::seconds(period));
}

Message server_label(const ServerLoad& load, const Snapshot& data) {
  if (load.server != Name::none) return verbatim(data.names[load.server]);
  return data.has_job_field("REAXSERVER") || data.has_job_field("BTCSYSREAX") ? say("(server not known)")
                                                                              : say("all servers");
}

std::vector<TableColumn> timeline_columns() {
  return {{"lane", say("Work process")},
          {"start", say("Start"), Unit::time},
          {"runtime_s", say("Runtime"), Unit::seconds},
          {"job", say("Job")},
          {"status", say("Status")},
          {"delay_s", say("Delay"), Unit::seconds}};
}

void note_process_lists(const Facts& facts, Report& report) {
  std::map<std::string_view, Message> by_file;
  bool has_undated = false;
  for (const ProcessList& list : facts.get<process_lists>()) {
    const InputFile& file = *list.file;
    if (list.state == ProcessList::State::untimely) {
      const LocalTime time = facts.data.local(file.exported);
      by_file[file.name] =
          say("{file} is from {time}, too far from the as-of time to show which jobs are alive.", file.name,
              file.exported_exactly ? Value(time) : Value::date(time.day()));
    } else if (list.state == ProcessList::State::incomplete) {
      by_file[file.name] =
          say("{file} has rejected rows, so it is not used to show which jobs are alive.", file.name);
    } else {
      if (list.instance.empty())
        by_file[file.name] =
            say("{file} does not say which instance it shows, so it can confirm a job but not disprove one.",
                file.name);
      has_undated = has_undated || !file.exported_exactly;
    }
  }
  if (has_undated)
    report.assumptions.emplace_back(
        say("The work process list has no time, and counts as taken at the as-of time."));
  for (const auto& [file, note] : by_file) report.assumptions.push_back(note);
}

void warn_of_unknown_servers(const Facts& facts, Report& report) {
  const std::vector<ServerLoad>& servers = facts.get<Occupancy>().servers();
  for (const ServerLoad& load : servers) {
    if (load.runs() == 0 || (load.server == Name::none && servers.size() > 1)) continue;
    const Message server = server_label(load, facts.data);
    if (load.disproves_modes) {
      report.warnings.push_back(
          {.file = "TPFID",
           .cause = say("the runs on {server} do not fit its operation modes, so those are not used", server),
           .remedy = say("Check in RZ03 which mode is active, and in SM63 whether the modes are switched.")});
    } else if (load.source != ServerLoad::Source::modes && load.source != ServerLoad::Source::config &&
               !facts.data.schedule.mode_processes.empty()) {
      report.assumptions.push_back(
          say("TPFID and BTCOMSET do not give the processes of {server} for the whole day, so they are not "
              "used for it.",
              server));
    }
  }
  for (const auto& entry : facts.system.jobs.servers) {
    const auto matches = [&](const ServerLoad& load) {
      return load.server == Name::none ? servers.size() == 1
                                       : is_same_server(facts.data.names[load.server], entry.first);
    };
    if (std::any_of(servers.begin(), servers.end(), matches)) continue;
    report.warnings.push_back(
        {.value = entry.first,
         .cause = either(say("no job ran on this instance of [[server]] or [work_processes]"),
                         say("no job ran on this instance of the config")),
         .remedy = say("Write it as in REAXSERVER: host_SID_nn.")});
  }
}

void warn_of_unknown_jobs(const Snapshot& data, const std::vector<JobDuty>& duties, Report& report) {
  for (const JobDuty& duty : duties) {
    if (!duty.deadline && !duty.critical && !duty.may_start) continue;
    for (const std::string& pattern : duty.patterns) {
      const auto matches = [&](JobRuns runs) {
        return matches_pattern(pattern, data.names[runs.front().name]);
      };
      const auto is_chain = [&](const ChainLog& log) {
        return matches_pattern(pattern, data.names[log.chain]);
      };
      const std::vector<ChainLog>& logs = data.schedule.chain_logs;
      if (std::any_of(data.jobs.begin(), data.jobs.end(), matches) ||
          std::any_of(logs.begin(), logs.end(), is_chain))
        continue;
      report.warnings.push_back(
          {.value = pattern,
           .cause = say("no exported job has such a name, so it is not watched or moved"),
           .remedy = say("Correct the pattern, or find in SM37 why the job has no rows.")});
    }
  }
}

}  // namespace basiscope
