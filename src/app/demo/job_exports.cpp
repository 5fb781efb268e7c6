#include "demo/job_exports.hpp"

#include <fmt/core.h>

#include "demo/sheet.hpp"

namespace basiscope {
namespace {

using std::string;
using std::to_string;

string client_of(const SampleRun& run) {
  return run.job->user == "DDIC" ? "000" : "100";
}

string scheduler_of(const SampleJob& job) {
  return job.user == "DDIC"              ? "BASIS_ADMIN"
         : job.user.starts_with("BATCH") ? "JOB_PLANNER"
                                         : string(job.user);
}

SampleSheet run_sheet(const std::vector<SampleRun>& runs) {
  SampleSheet sheet{
      {{"JOBNAME",  "JOBCOUNT", "STATUS",    "SDLSTRTDT", "SDLSTRTTM", "STRTDATE", "STRTTIME", "ENDDATE",
        "ENDTIME",  "SDLUNAME", "AUTHCKMAN", "PERIODIC",  "PRDMINS",   "PRDHOURS", "PRDDAYS",  "REAXSERVER",
        "WPNUMBER", "WPPROCID", "JOBLOG",    "JOBCLASS",  "EVENTID",   "EVENTPARM"}}};
  for (std::size_t i = 0; const SampleRun& run : runs) {
    const Seconds period = run.job->fault == SampleJob::Fault::dated ? 0 : run.job->period;
    const LocalTime planned = run.start || run.event.empty() ? run.planned : LocalTime();
    sheet.rows.push_back({run.name,
                          run.count,
                          {run.status},
                          shown_date(planned),
                          shown_time(planned),
                          shown_date(run.start),
                          shown_time(run.start),
                          shown_date(run.end),
                          shown_time(run.end),
                          scheduler_of(*run.job),
                          client_of(run),
                          period > 0 ? "X" : "",
                          to_string(period % one_hour / one_minute),
                          to_string(period % one_day / one_hour),
                          to_string(period / one_day),
                          string(run.start ? sample_servers[run.job->server].instance : ""),
                          to_string(run.process),
                          to_string(run.pid),
                          sample_log_name(run, i++),
                          {run.job->job_class},
                          run.event,
                          run.event_parameter});
  }
  return sheet;
}

SampleSheet step_sheet(const std::vector<SampleRun>& runs) {
  SampleSheet sheet{
      {{"JOBNAME", "JOBCOUNT", "STEPCOUNT", "PROGNAME", "VARIANT", "AUTHCKNAM", "LISTIDENT", "STATUS"}}};
  for (const SampleRun& run : runs) {
    sheet.rows.push_back({run.name,
                          run.count,
                          "1",
                          string(run.job->program),
                          "STANDARD",
                          string(run.job->user),
                          fmt::format("{:010}", run.spool),
                          {run.start ? run.status : 'P'}});
  }
  return sheet;
}

SampleSheet queue_sheet(const std::vector<SampleRun>& runs) {
  SampleSheet sheet{{{"JOBNAME", "JOBCOUNT", "JOBGROUP", "SDLSTRTDT", "SDLSTRTTM"}}};
  for (const SampleRun& run : runs) {
    if (run.status != 'S' || !run.event.empty() || run.job->fault == SampleJob::Fault::stuck) continue;
    sheet.rows.push_back({run.name, run.count, "", shown_date(run.planned), shown_time(run.planned)});
  }
  return sheet;
}

SampleSheet log_sheet(const std::vector<SampleRun>& runs) {
  SampleSheet sheet{{{"JOBNAME", "JOBCOUNT", "LINENUMBER", "ENTERDATE", "ENTERTIME", "MSGID", "MSGNO",
                      "MSGTYPE", "MSGV1"}}};
  for (const SampleRun& run : runs) {
    if (run.status != 'A') continue;
    const char* const error = run.job->fault == SampleJob::Fault::fails_for_ten_days
                                  ? "TSV_TNEW_PAGE_ALLOC_FAILED"
                                  : "CONVT_NO_NUMBER";
    const string message(run.cancelled_with.empty() ? "00 671" : run.cancelled_with);
    const char* const value = message == "00 671" ? error : message == "MC 601" ? "CLERK07" : "";
    sheet.rows.push_back({run.name, run.count, "3", shown_date(run.end), shown_time(run.end),
                          message.substr(0, 2), message.substr(3), "A", value});
    sheet.rows.push_back(
        {run.name, run.count, "4", shown_date(run.end), shown_time(run.end), "00", "518", "A", ""});
  }
  return sheet;
}

SampleSheet application_log_sheet(const std::vector<SampleRun>& runs) {
  SampleSheet sheet{
      {{"MANDANT", "LOGNUMBER", "OBJECT", "SUBOBJECT", "ALDATE", "ALTIME", "ALUSER", "ALPROG", "MSG_CNT_E"}}};
  for (const SampleRun& run : runs) {
    if (!run.end || !run.name.starts_with("Z_EDI") || sample_now - run.start > 2 * one_day) continue;
    sheet.rows.push_back({client_of(run), fmt::format("{:020}", 880'000 + sheet.rows.size()), "ZEDI",
                          string(run.job->program.substr(5)), shown_date(run.start + 1),
                          shown_time(run.start + 1), string(run.job->user), string(run.job->program),
                          run.status == 'A' ? "1" : "0"});
  }
  return sheet;
}

string process_list(const std::vector<SampleRun>& runs) {
  SampleSheet sheet{{{"Instance", "No", "Typ", "Pid", "Status", "Program"}}};
  for (std::size_t server = 0; server < sample_servers.size(); ++server) {
    for (int process = 0; process < first_sample_process + sample_servers[server].background_processes;
         ++process) {
      const int pid = sample_pid(server, process);
      const auto run = std::find_if(runs.begin(), runs.end(), [&](const SampleRun& each) {
        return each.status == 'R' && each.pid == pid;
      });
      sheet.rows.push_back({string(sample_servers[server].instance), to_string(process),
                            process < first_sample_process ? "DIA" : "BTC", to_string(pid),
                            run == runs.end() ? "Wait" : "Run",
                            string(run == runs.end() ? "" : run->job->program)});
    }
  }
  return fmt::format("\r\n{} {}\r\nABAPGetSystemWPTable\r\nOK\r\n{}", shown_date(sample_now),
                     shown_time(sample_now), sheet.separated_by(", "));
}

}  // namespace

std::string sample_log_name(const SampleRun& run, std::size_t index) {
  return run.start ? fmt::format("JOBLGX{}X{:05}", run.count, index) : "";
}

std::vector<SampleFile> job_exports(const std::vector<SampleRun>& runs) {
  return {{"TBTCO.txt", run_sheet(runs).as_pipe_list("Dynamic List Display")},
          {"TBTCP.txt", step_sheet(runs).separated_by("\t")},
          {"TBTCS.txt", queue_sheet(runs).as_pipe_list("Dynamic List Display")},
          {"TBTCJOBLOG.csv", log_sheet(runs).separated_by(";")},
          {"BALHDR.csv", application_log_sheet(runs).separated_by(";")},
          {"processes.txt", process_list(runs)}};
}

}  // namespace basiscope
