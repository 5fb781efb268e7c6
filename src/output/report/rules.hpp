#pragma once

#include <array>
#include <string_view>

namespace basiscope {

struct Rule {
  std::string_view id;
  std::string_view title;
};

namespace rules {

inline constexpr Rule job_failing{"job.failing", "Job is failing"};
inline constexpr Rule job_unreliable{"job.unreliable", "Job was cancelled repeatedly"};
inline constexpr Rule job_suspended{"job.suspended", "Jobs are still suspended"};
inline constexpr Rule job_silence{"job.silence", "No job ran"};
inline constexpr Rule job_slowing{"job.slowing", "Job is slowing down"};
inline constexpr Rule job_overdue{"job.overdue", "Job is overdue"};
inline constexpr Rule job_missed_run{"job.missed_run", "Periodic job missed runs"};
inline constexpr Rule job_overlap{"job.overlap", "Job overlaps itself"};
inline constexpr Rule job_stale_running{"job.stale_running", "Active job has no work process"};
inline constexpr Rule job_suspect_running{"job.suspect_running", "Active job may be dead"};
inline constexpr Rule job_long_running{"job.long_running", "Job runs far longer than usual"};
inline constexpr Rule job_saturation{"job.saturation", "Background processes ran out"};
inline constexpr Rule job_chain_blocked{"job.chain_blocked", "Jobs wait for a cancelled one"};
inline constexpr Rule job_deadline{"job.deadline", "Job misses its deadline"};
inline constexpr Rule job_common_cause{"job.common_cause", "Many jobs at once"};
inline constexpr Rule housekeeping_missing{"housekeeping.missing", "Housekeeping is not running"};
inline constexpr Rule housekeeping_failing{"housekeeping.failing", "Housekeeping is failing"};
inline constexpr Rule housekeeping_ineffective{"housekeeping.ineffective", "Housekeeping leaves old rows"};
inline constexpr Rule spool_number_range{"spool.number_range", "Spool numbers are running out"};
inline constexpr Rule spool_expired{"spool.expired", "Expired spool requests remain"};
inline constexpr Rule spool_orphans{"spool.orphans", "Orphaned entries"};
inline constexpr Rule spool_other_temse{"spool.other_temse", "TemSe objects outside spool clean-up"};

inline constexpr Rule idoc_error_backlog{"idoc.error_backlog", "IDoc errors pile up"};
inline constexpr Rule idoc_stuck{"idoc.stuck", "IDocs are stuck in status"};
inline constexpr Rule idoc_retry_loop{"idoc.retry_loop", "IDoc is retried without end"};
inline constexpr Rule idoc_bulk_load{"idoc.bulk_load", "Bulk load of IDocs"};
inline constexpr Rule message_backlog{"message.backlog", "Messages are stuck"};
inline constexpr Rule message_not_deleted{"message.not_deleted", "Expired messages are not deleted"};
inline constexpr Rule database_family{"database.family", "Where the space is"};
inline constexpr Rule database_no_clean_up{"database.no_clean_up", "No job cleans these tables"};
inline constexpr Rule database_never_expires{"database.never_expires", "Logs never expire"};
inline constexpr Rule database_stuck{"database.stuck", "Calls or updates are stuck"};
inline constexpr Rule database_unprocessed{"database.unprocessed", "Nobody processes these rows"};
inline constexpr Rule database_needless_logging{"database.needless_logging", "Tables are logged needlessly"};
inline constexpr Rule database_flood{"database.flood", "Very many rows in one day"};
inline constexpr Rule database_old_errors{"database.old_errors", "Old errors are left open"};
inline constexpr Rule input_unjudged{"input.unjudged", "Rows could not be judged"};
inline constexpr Rule growth_oversized{"growth.oversized", "Table is larger than the data explains"};
inline constexpr Rule plan_action{"plan.action", "Clean up"};
inline constexpr Rule plan_below_minimum{"plan.below_minimum", "Retention is below the minimum"};
inline constexpr Rule plan_at_risk{"plan.at_risk", "Clean-up may break a hold or minimum"};
inline constexpr Rule plan_not_selectable{"plan.not_selectable",
                                          "The clean-up program cannot tell this class apart"};
inline constexpr Rule plan_no_fit{"plan.no_fit", "Nothing fits the budget"};
inline constexpr Rule growth_limit{"growth.limit", "Growth nears a limit"};
inline constexpr Rule buffer_enable{"buffer.enable", "Buffer this table"};
inline constexpr Rule buffer_disable{"buffer.disable", "Stop buffering this table"};
inline constexpr Rule buffer_change_type{"buffer.change_type", "Buffer this table differently"};
inline constexpr Rule buffer_bypassed{"buffer.bypassed", "Reads bypass the buffer"};
inline constexpr Rule buffer_candidate{"buffer.candidate", "Table may be worth buffering"};
inline constexpr Rule buffer_leave{"buffer.leave", "Do not buffer this table"};
inline constexpr Rule buffer_unstable{"buffer.unstable", "Buffered table changes often"};
inline constexpr Rule buffer_pressure{"buffer.pressure", "Table buffer is short of room"};
inline constexpr Rule buffer_low_hit_ratio{"buffer.low_hit_ratio", "Table buffer misses often"};
inline constexpr Rule buffer_sync{"buffer.sync", "Buffer synchronisation is set wrongly"};
inline constexpr Rule buffer_scan{"buffer.scan", "Read scans the buffer"};
inline constexpr Rule buffer_invalidated{"buffer.invalidated", "Write invalidates the whole table"};
inline constexpr Rule buffer_unnoticed{"buffer.unnoticed", "Write leaves the buffers stale"};
inline constexpr Rule calc_overloaded{"calc.overloaded", "The queue grows without end"};
inline constexpr Rule calc_too_few_workers{"calc.too_few_workers", "Too few work processes"};
inline constexpr Rule calc_never_clears{"calc.never_clears", "The backlog never clears"};
inline constexpr Rule calc_no_solution{"calc.no_solution", "The target cannot be met"};

/// Those that are about a system's data, and so can be accepted in the config.
inline constexpr std::array all{job_failing,
                                job_unreliable,
                                job_suspended,
                                job_silence,
                                job_slowing,
                                job_overdue,
                                job_missed_run,
                                job_overlap,
                                job_stale_running,
                                job_suspect_running,
                                job_long_running,
                                job_saturation,
                                housekeeping_missing,
                                housekeeping_failing,
                                housekeeping_ineffective,
                                spool_number_range,
                                spool_expired,
                                spool_orphans,
                                spool_other_temse,
                                idoc_error_backlog,
                                idoc_stuck,
                                idoc_retry_loop,
                                idoc_bulk_load,
                                message_backlog,
                                message_not_deleted,
                                growth_oversized,
                                growth_limit,
                                plan_action,
                                plan_below_minimum,
                                plan_at_risk,
                                plan_no_fit,
                                buffer_enable,
                                buffer_disable,
                                buffer_change_type,
                                buffer_bypassed,
                                buffer_candidate,
                                buffer_leave,
                                buffer_unstable,
                                buffer_pressure,
                                buffer_low_hit_ratio,
                                buffer_sync,
                                buffer_scan,
                                buffer_invalidated,
                                buffer_unnoticed,
                                input_unjudged,
                                plan_not_selectable,
                                job_chain_blocked,
                                job_deadline,
                                job_common_cause,
                                database_family,
                                database_no_clean_up,
                                database_never_expires,
                                database_stuck,
                                database_unprocessed,
                                database_needless_logging,
                                database_flood,
                                database_old_errors};

/// The id itself, if no such rule is known.
constexpr std::string_view title_of(std::string_view id) {
  for (const Rule& rule : all) {
    if (rule.id == id) return rule.title;
  }
  return id;
}

}  // namespace rules
}  // namespace basiscope
