#include "sap/coverage/settle.hpp"

#include "options/named.hpp"
#include "sap/coverage/overlap.hpp"
#include "sap/coverage/row_traits.hpp"

namespace basiscope {
namespace {

/// Rows that are given beside an extract add detail to its counts. Older ones are an earlier export.
void set_older_files_apart(std::vector<std::vector<std::uint32_t>>& exports, TableId table, Snapshot& data) {
  for (std::size_t i = exports.size(); i-- > 0;) {
    UtcTime extracted;
    for (const std::uint32_t input : exports[i]) {
      if (data.inputs[input].claim.proof == Coverage::Proof::source)
        extracted = std::max(extracted, data.inputs[input].exported);
    }
    std::vector<std::uint32_t> older;
    std::erase_if(exports[i], [&](std::uint32_t input) {
      if (!extracted || data.inputs[input].claim.proof == Coverage::Proof::source) return false;
      const TableExport its = survey_export(data, table, {input});
      if (!its.last || extracted - its.last <= one_day) return false;
      data.inputs[input].exported = std::min(its.taken, extracted - one_day);
      older.push_back(input);
      return true;
    });
    if (!older.empty()) exports.push_back(std::move(older));
  }
}

/// What several exports cover together. The latest that is no selection says up to when that holds.
Coverage joint_coverage(const Succession& all) {
  const auto width = [](const TableExport& each) {
    return std::tuple(each.coverage.is_whole(), !each.coverage.lacks_any_rows(),
                      -std::ssize(each.coverage.limits));
  };
  const TableExport& widest =
      *std::max_element(all.exports.rbegin(), all.exports.rend(),
                        [&](const auto& a, const auto& b) { return width(a) < width(b); });
  Coverage joint = widest.coverage;
  // Selections by different values are together a selection by neither.
  std::erase_if(joint.limits, [&](const auto& limit) {
    return limit.first <= Coverage::Limit::since && limit.first != Coverage::Limit::status &&
           std::any_of(all.exports.begin(), all.exports.end(), [&](const TableExport& each) {
             return each.coverage.has(limit.first) && each.coverage.limits.at(limit.first) != limit.second;
           });
  });
  if (widest.coverage.is_selection()) joint.proof = Coverage::Proof::none;
  for (const TableExport& each : all.exports) {
    joint.has_rejected_rows = joint.has_rejected_rows || each.coverage.has_rejected_rows;
    joint.hides_users = joint.hides_users || each.coverage.hides_users;
  }
  joint.has_unsure_statuses = joint.has_unsure_statuses || all.exports.back().coverage.has_unsure_statuses;
  joint.oldest = all.exports.front().taken;
  joint.has_unconfirmed_rows = all.has_unconfirmed_rows;
  if (&widest != &all.exports.back()) joint.until = widest.taken;
  return joint;
}

/// Job exports that are given together may be of different times. A later one that has no finished run, or
/// none of the standard jobs that an earlier one has, does not show what the other jobs have done meanwhile.
void note_later_selections(Snapshot& data) {
  struct Shown {
    UtcTime last;
    bool has_finished = false;
    bool has_standard_job = false;
  };
  std::vector<Shown> files(data.inputs.size());
  for (const JobRuns runs : data.jobs) {
    const bool is_standard = is_standard_job(data.names[runs.front().name]);
    for (const JobRun& run : runs) {
      Shown& file = files[data.input_of(run)];
      file = {std::max({file.last, run.start, run.end}),
              file.has_finished || run.status == JobStatus::finished, file.has_standard_job || is_standard};
    }
  }
  const auto width = [](const Shown& file) {
    return std::tuple(file.has_finished, file.has_standard_job, file.last);
  };
  const Shown& widest =
      *std::max_element(files.begin(), files.end(), [&](auto& a, auto& b) { return width(a) < width(b); });
  if (!widest.has_finished || data.last_job_activity - widest.last <= one_hour) return;
  data.coverages[TableId::jobs].until = widest.last;
  for (const JobRuns runs : data.jobs) {
    UtcTime& until = data.runs_known_until[runs.front().name] = widest.last;
    for (const JobRun& run : runs) {
      if (const Shown& file = files[data.input_of(run)]; file.has_finished)
        until = std::max(until, file.last);
    }
  }
}

void warn_of_ranges(TableId table, Snapshot& data) {
  const std::vector<std::int64_t>& starts = data.coverage(table).range_starts;
  if (starts.empty()) return;
  data.warnings.push_back(
      {.file = std::string(spec_of(table).name),
       .cause = say("its rows from before {day} were counted in ranges of days, since single days took too "
                    "long. Many of them are older than they seem here",
                    Value::date(starts.front())),
       .remedy = say("For their true ages, count it by day with the statement of {command}.",
                     named::print_sql_command)});
}

}  // namespace

CoverageSettler::CoverageSettler(Snapshot& data) : data_(data) {
  std::map<TableId, std::map<std::int32_t, std::vector<std::uint32_t>>> files;
  for (std::uint32_t input = 0; input < data.inputs.size(); ++input) {
    const TableId table = table_behind(data.inputs[input].table);
    if (area_of(table))
      files[table][has_row_traits(table) ? data.inputs[input].addition : 0].push_back(input);
  }
  for (auto& [table, by_addition] : files) {
    std::vector<std::vector<std::uint32_t>> groups;
    groups.reserve(by_addition.size());
    for (auto& [addition, inputs] : by_addition) groups.push_back(std::move(inputs));
    if (has_row_traits(table)) set_older_files_apart(groups, table, data);
    // A single export is surveyed only once its records are merged.
    if (groups.size() == 1) {
      tables_[table].exports.push_back({table, std::move(groups.front())});
      continue;
    }
    std::vector<TableExport> exports;
    exports.reserve(groups.size());
    for (std::vector<std::uint32_t>& inputs : groups)
      exports.push_back(survey_export(data, table, std::move(inputs)));
    tables_[table] = retire_earlier_exports(data, std::move(exports));
  }
}

void CoverageSettler::finish() {
  for (auto& [table, all] : tables_) {
    if (has_row_traits(table)) data_.merged_rows[table] += count_overlaps_once(data_, all.exports);
    const bool is_one = all.exports.size() == 1;
    TableExport& first = all.exports.front();
    if (is_one) first = survey_export(data_, table, first.inputs);
    data_.coverages[table] = is_one ? first.coverage : joint_coverage(all);
    warn_of_ranges(table, data_);
    for (const TableExport& each : all.exports) {
      for (const std::uint32_t input : each.inputs) data_.inputs[input].coverage = each.coverage;
    }
    const auto is_stored = [&](std::uint32_t input) { return data_.inputs[input].is_from_history(); };
    if (table == TableId::jobs && is_one && first.inputs.size() > 1 &&
        std::none_of(first.inputs.begin(), first.inputs.end(), is_stored))
      note_later_selections(data_);
  }
}

}  // namespace basiscope
