#include "facts/spool_links.hpp"
#include "jobs/failure_reason.hpp"
#include "jobs/views/views.hpp"

namespace basiscope {
namespace {

using LatestFirst = std::vector<const JobRun*>;

void add_limited(Table& table, Row row, const Context& context) {
  if (table.rows.size() < context.row_limit) {
    table.rows.push_back(std::move(row));
  } else {
    ++table.left_out;
  }
}

Table steps_table(const LatestFirst& runs, const Context& context) {
  const Snapshot& data = context.data;
  struct Use {
    std::int64_t rows = 0;
    std::int64_t failures = 0;
  };
  std::map<std::tuple<std::int32_t, std::string_view, std::string_view, std::string_view>, Use> uses;
  const JobStep* counted_from = nullptr;
  for (const JobRun* run : runs) {
    const std::span<const JobStep> steps = steps_of(*run, data);
    // The rows of an SM37 list all share the steps of their name.
    if (steps.empty() || std::exchange(counted_from, steps.data()) == steps.data()) continue;
    for (const JobStep& step : steps) {
      Use& use =
          uses[{step.number, data.names[step.program], data.names[step.variant], data.names[step.user]}];
      use.rows += step.weight;
      use.failures += step.status == JobStatus::aborted ? step.weight : 0;
    }
  }
  Table table{"steps",
              jobs_section,
              say_as("of a job", "Steps"),
              {{"step", say_as("of a job", "Step"), Unit::id},
               {"program", say("Program")},
               {"variant", say("Variant")},
               {"user", say("Step user")},
               {"runs", say("Runs"), Unit::count},
               {"failures", say("Cancelled"), Unit::count}}};
  for (const auto& [step, use] : uses) {
    const auto& [number, program, variant, user] = step;
    add_limited(table,
                {when(number > 0, Value::id(number)), program, variant, user, use.rows,
                 when(data.has(TableId::steps, "STATUS"), use.failures)},
                context);
  }
  return table;
}

Table log_table(const LatestFirst& runs, const Context& context) {
  Table table{
      "job_log",
      jobs_section,
      say("Errors in the job logs"),
      {{"time", say("Time"), Unit::time}, {"job_count", say("Job count")}, {"message", say("Message")}}};
  for (const JobRun* run : runs) {
    for (const LogMessage* message : log_of(*run, context.data)) {
      add_limited(table, {context.time(message->time), run->count.text(), describe(*message, context.data)},
                  context);
    }
  }
  return table;
}

Table output_table(const LatestFirst& runs, const Context& context) {
  Table table{"job_spool",
              jobs_section,
              say("Spool requests"),
              {{"number", say("Spool number"), Unit::id},
               {"created", say("Created"), Unit::time},
               {"job_count", say("Job count")},
               {"step", say_as("of a job", "Step"), Unit::id},
               {"program", say("Program")},
               {"owner", say_as("of a spool request", "Owner")},
               {"bytes", say("Size"), Unit::bytes}},
              say("Spool numbers are reused, so only a request that was created during the run is listed.")};
  for (const JobRun* run : runs) {
    for (const RunOutput& output : output_of(*run, context.facts)) {
      const std::optional<Bytes> size = size_of(*output.request, context.data);
      add_limited(
          table,
          {Value::id(output.request->number), context.time(output.request->created), run->count.text(),
           when(output.step > 0, Value::id(output.step)), context.text(output.program),
           context.text(output.request->owner), size ? Value(*size) : Value()},
          context);
    }
  }
  return table;
}

/// The roles of a row of BALHDR.
struct ApplicationLog {
  explicit ApplicationLog(const HeaderRow& row)
      : client(row.subkey),
        number(row.id_text),
        object(row.causes[0]),
        subobject(row.causes[1]),
        program(row.causes[2]),
        user(row.causes[3]),
        time(row.time),
        errors(row.errors) {}
  Name client, number, object, subobject, program, user;
  UtcTime time;
  std::int64_t errors;
};

/// Those that are single rows with a time of day, in its order.
std::vector<ApplicationLog> application_logs_in(const Snapshot& data) {
  std::vector<ApplicationLog> logs;
  for (const HeaderRow& row : data.rows_of(header_of(TableId::application_logs)->area)) {
    const auto& fields = data.inputs[row.input].fields;
    if (fields.contains("ALTIME") && !fields.contains(count_field)) logs.emplace_back(row);
  }
  std::sort(logs.begin(), logs.end(), [](const ApplicationLog& a, const ApplicationLog& b) {
    return std::tie(a.time, a.client, a.number) < std::tie(b.time, b.client, b.number);
  });
  return logs;
}

/// What the log and the run have in common, or nothing if something tells them apart.
Phrase likeness(const ApplicationLog& log, const JobRun& run, const Snapshot& data) {
  const JobDefinition& definition = data.definition(run);
  const auto differ = [](Name a, Name b) { return a != Name::none && b != Name::none && a != b; };
  if (log.user == Name::none || differ(log.client, definition.client)) return {};
  const std::span<const JobStep> steps = steps_of(run, data);
  if (steps.empty()) return log.user == definition.user ? say("likely: user and time") : Phrase();
  for (const JobStep& step : steps) {
    if (log.user != (step.user == Name::none ? definition.user : step.user) ||
        differ(log.program, step.program))
      continue;
    return log.program == Name::none ? say("likely: user and time") : say("likely: user, program and time");
  }
  return {};
}

Table application_log_table(const LatestFirst& runs, const Context& context) {
  const std::vector<ApplicationLog> logs = application_logs_in(context.data);
  Table table{"application_logs",
              jobs_section,
              say("Application logs that are a likely match"),
              {{"time", say("Time"), Unit::time},
               {"object", say("Object")},
               {"subobject", say("Subobject")},
               {"errors", say("Errors"), Unit::count},
               {"match", say("Match")},
               {"job_count", say("Job count")},
               {"user", say("User")},
               {"program", say("Program")},
               {"number", say("Log number")}},
              say("BALHDR names no job. Another job of the same user and program at the same time would "
                  "match as well.")};
  for (const JobRun* run : runs) {
    if (!run->start || !run->is_exact()) continue;
    const UtcTime end = run->status == JobStatus::running ? context.now : run->end;
    auto log = std::partition_point(logs.begin(), logs.end(),
                                    [&](const ApplicationLog& each) { return each.time < run->start; });
    for (; log != logs.end() && log->time <= end; ++log) {
      const Phrase match = likeness(*log, *run, context.data);
      if (match.empty()) continue;
      add_limited(table,
                  {context.time(log->time), context.text(log->object), context.text(log->subobject),
                   when(log->errors >= 0, log->errors), match, run->count.text(), context.text(log->user),
                   context.text(log->program), context.text(log->number)},
                  context);
    }
  }
  return table;
}

}  // namespace

void add_job_detail(const JobCase& jobs, Report& report) {
  const Context& context = jobs.context;
  LatestFirst runs;
  jobs.selection.for_each([&](const JobRun& run) { runs.push_back(&run); });
  std::reverse(runs.begin(), runs.end());
  for (const auto make : {steps_table, log_table, output_table, application_log_table}) {
    Table table = make(runs, context);
    if (!table.rows.empty()) report.main_tables.push_back(table.id);
    report.add(std::move(table));
  }
  const Snapshot& data = context.data;
  if (!data.has(TableId::steps))
    report.gaps.push_back(gap(say("Which programs does the job run?"), TableId::steps));
  if (!data.has_spool())
    report.gaps.push_back(gap(say("Which spool requests has it written?"), TableId::spool));
  if (!data.has(TableId::application_logs, "ALTIME"))
    report.gaps.push_back(gap(say("Which application logs has it written?"), TableId::application_logs,
                              say("ALDATE, ALTIME and ALUSER, for the days of the runs")));
}

}  // namespace basiscope
