#include "sap/import/merge.hpp"

#include "sap/coverage/settle.hpp"
#include "sap/import/header_rows.hpp"
#include "sap/import/merge_in_place.hpp"
#include "sap/import/row_dates.hpp"
#include "sap/import/size_lists.hpp"
#include "sap/import/systems.hpp"

namespace basiscope {
namespace {

void merge_job_details(Snapshot& snapshot) {
  const auto always = [](const auto& /*record*/) { return true; };
  auto& merged = snapshot.merged_rows;
  merged[TableId::steps] = keep_newest(
      snapshot.steps,
      [](const JobStep& step) { return std::tuple(step.job, step.earlier_day, step.number, step.program); },
      [](const JobStep& step) { return step.job.count && step.number > 0; },
      [](const JobStep& step) { return std::pair(step.status, step.spool); });
  const auto by_job = [](const QueuedJob& queued) { return queued.job; };
  merged[TableId::time_queue] = keep_newest(snapshot.time_queue, by_job, always, always);
  merged[TableId::event_queue] = keep_newest(snapshot.event_queue, by_job, always, always);
  keep_newest(
      snapshot.job_links, [](const JobLink& link) { return link.job; }, always, always);
  merged[TableId::spool_links] = keep_newest(
      snapshot.spool_links, [](const SpoolLink& link) { return std::tuple(link.job, link.step, link.spool); },
      always, [](const SpoolLink& link) { return link.recycled; });
  merged[TableId::log_table] = keep_newest(
      snapshot.log_messages,
      [](const LogMessage& message) { return std::tuple(message.job, message.line, message.time); },
      [](const LogMessage& message) { return message.line > 0; }, always);
}

void merge_schedule(Snapshot& snapshot) {
  const auto always = [](const auto& /*record*/) { return true; };
  const auto state = [](const auto& record) { return record.state; };
  ScheduleData& data = snapshot.schedule;
  auto& merged = snapshot.merged_rows;
  merged[TableId::calendars] = keep_newest(
      data.calendars, [](const CalendarYear& row) { return std::pair(row.calendar, row.year); }, always,
      always);
  merged[TableId::chain_logs] = keep_newest(
      data.chain_logs, [](const ChainLog& row) { return row.log; }, always, state);
  merged[TableId::chain_steps] = keep_newest(
      data.chain_steps,
      [](const ChainStep& row) {
        return std::tuple(row.log, row.type, row.variant, row.count, row.count ? UtcTime() : row.start);
      },
      always, state);
}

void merge_spool(Snapshot& snapshot) {
  // A number that comes again with a later time was reused, so the earlier request is gone.
  snapshot.merged_rows[TableId::spool] = keep_newest(
      snapshot.spool, [](const SpoolRequest& request) { return request.number; },
      [](const SpoolRequest& request) { return request.number != 0; },
      [](const SpoolRequest& request) { return std::pair(request.object != Name::none, request.created); });
  // Without the client, or with a name that may be cut short, only the time of creation tells two objects
  // apart.
  const auto temse_key = [&](const TemseObject& object) {
    constexpr std::size_t longest_name = 20;
    const std::string_view name = snapshot.names[object.name];
    const bool whole = object.client != Name::none &&
                       name.size() >= (name.starts_with("SPOOL") ? spool_object_name_length : longest_name);
    return std::tuple(object.name, object.client, object.part, whole ? UtcTime() : object.created,
                      whole || object.created ? Bytes() : object.size);
  };
  snapshot.merged_rows[TableId::temse] = keep_newest(
      snapshot.temse, temse_key,
      [](const TemseObject& object) { return object.part >= 0 && !object.counted; },
      [](const TemseObject& object) { return std::pair(object.created, object.size); });
}

}  // namespace

void merge_records(Snapshot& snapshot, const ImportOptions& options) {
  survey_dates(snapshot, options.now);
  check_for_one_system(snapshot);
  merge_size_lists(snapshot);
  CoverageSettler coverage(snapshot);
  merge_job_details(snapshot);
  merge_schedule(snapshot);
  merge_runs(snapshot, options.threads);
  merge_spool(snapshot);
  merge_volumes(snapshot);
  merge_header_rows(snapshot);
  merge_buffer_data(snapshot);
  merge_system_data(snapshot);
  const std::size_t runs = snapshot.runs.size();
  coverage.finish();
  if (snapshot.runs.size() < runs) merge_runs(snapshot, options.threads);
  std::erase_if(snapshot.merged_rows, [](const auto& entry) { return entry.second == 0; });
}

}  // namespace basiscope
