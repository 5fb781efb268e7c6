#include "sap/import/tables.hpp"

#include "sap/import/header_rows.hpp"
#include "sap/import/shared_values.hpp"
#include "sap/import/size_lists.hpp"

namespace basiscope {
namespace {

std::uint32_t spool_number(FieldReader& row, const Column& column) {
  return static_cast<std::uint32_t>(
      row.integer(column, std::numeric_limits<std::uint32_t>::max()).value_or(0));
}

PumpResult import_steps(const Import& in) {
  return import_many(
      in, in.snapshot.steps,
      {"JOBNAME", "STEPCOUNT", "PROGNAME", "VARIANT", "AUTHCKNAM", "STATUS", count_field},
      [&in, name = in["JOBNAME"], number = in["STEPCOUNT"], program = in["PROGNAME"], variant = in["VARIANT"],
       user = in["AUTHCKNAM"], status = in["STATUS"], weight = in[count_field]](FieldReader& row) {
        return JobStep{{row.intern(row.required(name))},
                       weight ? 0 : row.small(number),
                       row.code(program),
                       row.name(variant),
                       row.code(user),
                       0,
                       row.weight(weight),
                       row.job_status(status),
                       in.input};
      },
      [count = in["JOBCOUNT"], spool = in["LISTIDENT"]](FieldReader& row, JobStep& step) {
        step.job.count = row.job_count(count);
        step.spool = spool_number(row, spool);
        return true;
      });
}

PumpResult import_queue(const Import& in, std::vector<QueuedJob>& queue) {
  return import_records(
      in, queue,
      [name = in["JOBNAME"], count = in["JOBCOUNT"], date = in["SDLSTRTDT"], time = in["SDLSTRTTM"],
       event = in["EVENTID"]](FieldReader& row) {
        return QueuedJob{row.job(name, count), time ? row.moment(date, time) : UtcTime(), row.name(event)};
      });
}

PumpResult import_spool_links(const Import& in) {
  return import_records(
      in, in.snapshot.spool_links,
      [name = in["JOBNAME"], count = in["JOBCOUNT"], step = in["STEPCOUNT"], spool = in["SPOOLID"],
       recycled = in["RECYCLED"]](FieldReader& row) {
        return SpoolLink{row.job(name, count), row.small(step), spool_number(row, spool), row.flag(recycled)};
      });
}

/// The job in "Job log overview for job: NAME / COUNT", in any language.
std::optional<std::pair<std::string, JobCount>> job_of_heading(const Heading& heading) {
  for (const std::string_view title : heading.titles) {
    const std::size_t colon = title.find(':');
    const std::size_t slash = title.rfind('/');
    if (colon == std::string_view::npos || slash == std::string_view::npos || slash < colon) continue;
    const std::string_view rest = trim(title.substr(slash + 1));
    const std::optional<JobCount> count = JobCount::parse(rest.substr(0, rest.find_first_of(" |")));
    if (count && *count)
      return std::pair(std::string(trim(title.substr(colon + 1, slash - colon - 1))), *count);
  }
  return std::nullopt;
}

PumpResult import_log(const Import& in) {
  const auto job = job_of_heading(in.table.heading());
  if (!in["JOBNAME"] && !job) {
    in.snapshot.warnings.push_back(
        {.cause = say("this job log does not say whose it is, so it is not used"),
         .remedy = say("Put a line \"Job log overview for job: NAME / COUNT\" above the table.")});
  }
  return import_records(
      in, in.snapshot.log_messages,
      [&job, name = in["JOBNAME"], count = in["JOBCOUNT"], date = in["ENTERDATE"], time = in["ENTERTIME"],
       line = in["LINENUMBER"], id = in["MSGID"], number = in["MSGNO"], type = in["MSGTYPE"],
       texts = std::array{in["TEXT"], in["MSGV1"], in["MSGV2"], in["MSGV3"], in["MSGV4"]}](
          FieldReader& row) -> std::optional<LogMessage> {
        const std::string kind = row.code_text(type);
        if ((kind != "A" && kind != "E" && kind != "X") || (!name && !job)) return std::nullopt;
        std::string text;
        for (const Column& part : texts) text = std::string(trim(text.append(" ").append(row.text(part))));
        return LogMessage{name ? row.job(name, count) : JobKey{row.intern(job->first), job->second},
                          row.moment(date, time), row.small(line),
                          row.intern(trim(row.code_text(id) + ' ' + row.code_text(number))),
                          row.intern(text)};
      });
}

PumpResult import_processes(const Import& in) {
  return import_records(
      in, in.snapshot.processes,
      [&in, instance = in["INSTANCE"], program = in["WP_REPORT"], number = in["WP_NO"], pid = in["WP_PID"],
       type = in["WP_TYP"], status = in["WP_STATUS"]](FieldReader& row) {
        const std::string kind = upper(row.required(type));

        return WorkProcess{row.name(instance),
                           row.code(program),
                           row.small(number, JobPlace::absent),
                           row.small(pid, JobPlace::absent),
                           in.input,
                           kind.starts_with("BTC") || kind.starts_with("BGD"),
                           in.options.read.words->opens(Word::idle, row.required(status))};
      });
}

PumpResult import_spool(const Import& in) {
  return import_many(
      in, in.snapshot.spool, {"RQCLIENT", "RQOWNER", "RQ2NAME", count_field},
      [&in, client = in["RQCLIENT"], owner = in["RQOWNER"], suffix = in["RQ2NAME"],
       weight = in[count_field]](FieldReader& row) {
        return SpoolRequest{.client = row.code(client),
                            .owner = row.code(owner),
                            .suffix = row.code(suffix),
                            .input = in.input,
                            .weight = row.weight(weight)};
      },
      [number = in["RQIDENT"], object = in["RQO1NAME"], created = in["RQCRETIME"], expires = in["RQDELTIME"],
       date = in["DATE"], time = in["TIME"],
       weight = in[count_field]](FieldReader& row, SpoolRequest& request) {
        row.required(number);
        const std::string_view name = row.text(object);
        const bool is_cut = name.starts_with("SPOOL") && name.size() < spool_object_name_length;
        request.number = weight ? 0 : spool_number(row, number);
        request.object = is_cut ? Name::none : row.code(object);
        request.created = created ? row.timestamp(created) : row.moment(date, time);
        request.expires = row.timestamp(expires);
        return true;
      });
}

PumpResult import_temse(const Import& in) {
  // Far above any real sum, and low enough that a million of them still add up within 64 bits.
  constexpr std::int64_t largest_size = std::int64_t{1} << 43U;
  return import_many(
      in, in.snapshot.temse, {"DCLIENT", "DCREATER", "DPART", "DSTOTYP", count_field},
      [&in, client = in["DCLIENT"], owner = in["DCREATER"], part = in["DPART"], storage = in["DSTOTYP"],
       weight = in[count_field]](FieldReader& row) {
        using enum TemseObject::Storage;
        const std::string where = row.code_text(storage);
        return TemseObject{.client = row.code(client),
                           .owner = row.code(owner),
                           .part = row.small(part, -1),
                           .weight = row.weight(weight),
                           .storage = where == "D"   ? database
                                      : where == "F" ? file
                                                     : unknown,
                           .counted = static_cast<bool>(weight),
                           .input = in.input};
      },
      [name = in["DNAME"], created = in["DCRETIME"], expires = in["DDELTIME"], size = in["DSIZE"]](
          FieldReader& row, TemseObject& object) {
        row.required(name);
        row.required(size);
        object.size = {row.integer(size, largest_size).value_or(0)};
        object.name = row.code(name);
        object.created = row.timestamp(created);
        object.expires = row.timestamp(expires);
        return true;
      });
}

/// A service has an ALLOCATION_LIMIT too, which does not allow for the other services.
PumpResult import_host_memory(const Import& in) {
  constexpr std::int64_t largest = std::int64_t{1} << 52U;
  const bool is_of_services = !in["INSTANCE_TOTAL_MEMORY_USED_SIZE"];
  return import_records(
      in, in.snapshot.host_memory,
      [&in, host = in["HOST"],
       used = in[is_of_services ? "TOTAL_MEMORY_USED_SIZE" : "INSTANCE_TOTAL_MEMORY_USED_SIZE"],
       limit = in[is_of_services ? "EFFECTIVE_ALLOCATION_LIMIT" : "ALLOCATION_LIMIT"]](FieldReader& row) {
        row.required(used);
        row.required(limit);
        return HostMemory{row.name(host),
                          {row.integer(used, largest).value_or(0)},
                          {row.integer(limit, largest).value_or(0)},
                          in.input};
      });
}

}  // namespace

PumpResult import_table(TableId table, const Import& import) {
  switch (table) {
    case TableId::jobs:
    case TableId::job_list: return import_job_runs(import);
    case TableId::steps: return import_steps(import);
    case TableId::time_queue: return import_queue(import, import.snapshot.time_queue);
    case TableId::event_queue: return import_queue(import, import.snapshot.event_queue);
    case TableId::spool_links: return import_spool_links(import);
    case TableId::log_table:
    case TableId::log_list: return import_log(import);

    case TableId::processes: return import_processes(import);
    case TableId::calendars: return import_calendars(import);
    case TableId::chain_logs: return import_chain_logs(import);
    case TableId::chain_steps: return import_chain_steps(import);
    case TableId::spool:
    case TableId::spool_list: return import_spool(import);
    case TableId::temse: return import_temse(import);
    case TableId::number_ranges: return import_intervals(import);
    case TableId::number_objects: return import_number_objects(import);
    case TableId::mode_times: return import_mode_times(import);
    case TableId::mode_processes: return import_mode_processes(import);
    case TableId::server_groups: return import_server_groups(import);
    case TableId::variants: return import_variants(import);
    case TableId::archive_runs: return import_archive_runs(import);
    case TableId::archive_files: return import_archive_files(import);
    case TableId::idocs: return import_idocs(import);
    case TableId::idoc_statuses: return import_idoc_statuses(import);
    case TableId::idoc_segments: return import_idoc_segments(import);
    case TableId::status_rules: return import_status_rules(import);

    case TableId::staged_messages: return import_message_copies(import, MessageCopy::Kind::staged);
    case TableId::logged_messages: return import_message_copies(import, MessageCopy::Kind::logged);
    case TableId::message_audit: return import_message_copies(import, MessageCopy::Kind::audit);

    case TableId::traffic: return import_traffic(import);
    case TableId::table_sizes: return import_table_sizes(import);
    case TableId::lob_segments: return import_lob_segments(import);
    case TableId::host_memory: return import_host_memory(import);
    case TableId::table_calls: return import_table_calls(import);
    case TableId::buffer_gauges: return import_buffer_gauges(import);
    case TableId::statements: return import_statements(import);
    case TableId::parameters: return import_parameters(import);
    case TableId::technical_settings:
    case TableId::table_fields:
    case TableId::table_classes:
    case TableId::abapgit_tables: return import_dictionary(import);
    default: return import_header_rows(import, *header_of(table));
  }
}

}  // namespace basiscope
