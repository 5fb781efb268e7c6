#include "sap/coverage/table_export.hpp"

#include "sap/coverage/row_traits.hpp"
#include "sap/housekeeping_programs.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

using Limit = Coverage::Limit;
using Proof = Coverage::Proof;

/// Fills a set, which would be too slow to ask for every row.
struct SeenNames {
  std::set<Name>& all;
  std::vector<char> is_seen;

  void add(Name name) {
    if (index_of(name) >= is_seen.size() || is_seen[index_of(name)] == 0) add_new(name);
  }
  [[gnu::noinline]] void add_new(Name name) {
    is_seen.resize(std::max(is_seen.size(), index_of(name) + 1));
    is_seen[index_of(name)] = 1;
    all.insert(name);
  }
};

void outline_rows(Snapshot& data, TableExport& its) {
  std::vector<char> is_its(data.inputs.size());
  for (const std::uint32_t input : its.inputs) is_its[input] = 1;
  SeenNames clients{its.clients};
  SeenNames users{its.users};
  SeenNames causes{its.causes};
  SeenNames statuses{its.statuses};
  UtcTime first = UtcTime::max();
  const UtcTime newest = data.dates.contains(its.table) ? data.dates.at(its.table).newest : UtcTime();
  visit_traits(data, its.table, [&](const RowTraits& row) {
    if (is_its[row.input] == 0) return;
    its.rows += row.weight;
    if (!its.has_done_rows) its.has_done_rows = row.is_done;
    if (row.time && row.time < first) first = row.time;
    if (row.time > its.last && row.time <= newest) its.last = row.time;
    clients.add(row.client);
    users.add(row.user);
    causes.add(row.cause);
    statuses.add(row.status);
  });
  its.first = its.last ? first : UtcTime();
}

/// The claim of several files is that of those with the best proof, with all their limits.
Coverage joint_claim(const Snapshot& data, const std::vector<std::uint32_t>& inputs) {
  Coverage joint;
  for (const std::uint32_t input : inputs)
    joint.proof = std::max(joint.proof, data.inputs[input].claim.proof);
  for (const std::uint32_t input : inputs) {
    const InputFile& file = data.inputs[input];
    joint.hides_users = joint.hides_users || file.claim.hides_users;
    joint.has_unsure_statuses = joint.has_unsure_statuses || file.claim.has_unsure_statuses;
    if (!file.claim.range_starts.empty()) joint.range_starts = file.claim.range_starts;
    // Rows beside the counts of an extract only add detail.
    if (file.claim.proof < joint.proof) continue;
    for (const auto& [limit, value] : file.claim.limits) {
      std::string& values = joint.limits[limit];
      if (!contains(values, value)) values += (values.empty() ? "" : ", ") + value;
    }
    joint.has_rejected_rows = joint.has_rejected_rows || !file.tally.rejected.empty();
  }
  return joint;
}

void note_single_value(Limit limit, const std::set<Name>& values, const Snapshot& data, Coverage& coverage) {
  if (values.size() == 1 && !values.contains(Name::none)) coverage.limits[limit] = data.text(*values.begin());
}

/// The standard jobs that clean jobs and spool, or collect performance data, run once in a system. An export
/// that has one of them and the customer's jobs too is no selection by user or client.
bool is_system_wide(std::string_view job) {
  return std::any_of(housekeeping_programs.begin(), housekeeping_programs.end(), [&](const auto& each) {
    return each.standard_job == job && (each.cleans || each.program == "RSCOLL00");
  });
}

void judge_jobs(const TableExport& its, const Snapshot& data, Coverage& coverage) {
  // A few jobs may well have nothing but finished runs. So many would have a cancelled or a waiting one.
  constexpr std::size_t many_jobs = 20;
  const auto jobs_that = [&](auto test) {
    return static_cast<std::size_t>(
        std::count_if(its.causes.begin(), its.causes.end(), [&](Name job) { return test(data.names[job]); }));
  };
  const std::size_t standard = jobs_that(is_standard_job);
  const std::size_t own = jobs_that([](std::string_view job) { return contains("ZYzy", job.substr(0, 1)); });
  if (standard == 0) coverage.limits[own == its.causes.size() ? Limit::own_jobs : Limit::no_standard_jobs];
  if (standard == its.causes.size() && standard > 0) coverage.limits[Limit::only_standard_jobs];
  if (standard == its.causes.size() || jobs_that(is_system_wide) == 0) {
    note_single_value(Limit::user, its.users, data, coverage);
    note_single_value(Limit::client, its.clients, data, coverage);
  }
  if (!its.has_done_rows || (its.statuses.size() == 1 && its.causes.size() >= many_jobs)) {
    std::set<std::string> statuses;
    for (const Name status : its.statuses) statuses.insert(data.text(status));
    coverage.limits[Limit::status] = join({statuses.begin(), statuses.end()}, ", ");
  }
  // A system always has released jobs, and SAP's standard keeps two weeks of runs. An export that lacks the
  // former, or has less than one week, may well be a selection by date.
  const bool has_released = std::any_of(its.statuses.begin(), its.statuses.end(), [&](Name status) {
    return data.names[status] == id_of(JobStatus::released);
  });
  if (coverage.limits.empty() && its.users.size() > 1 && has_released && jobs_that(is_system_wide) > 0 &&
      its.last - its.first >= one_week)
    coverage.proof = Proof::standard_jobs;
}

void judge_content(const TableExport& its, const Snapshot& data, Coverage& coverage) {
  if (its.rows == 0 || its.table == TableId::steps) return;
  if (depends_on_client(its.table)) note_single_value(Limit::client, its.clients, data, coverage);
  // What is in flight leaves when all is well, so the few rows that are left may have anything in common.
  if (family_of(area_of(its.table).value()).risk == Risk::in_flight) return;
  const auto day_of = [&](UtcTime time) {
    return is_dated_in_utc(its.table) ? time.day() : data.local(time).day();
  };
  if (its.first && day_of(its.first) == day_of(its.last))
    coverage.limits[Limit::day] = format_day(day_of(its.last));
  if (its.table == TableId::jobs) return judge_jobs(its, data, coverage);
  note_single_value(Limit::client, its.clients, data, coverage);
  note_single_value(Limit::user, its.users, data, coverage);
  note_single_value(Limit::status, its.statuses, data, coverage);
  const HeaderTable* const header = header_of(its.table);
  if (header == nullptr || !header->causes.empty())
    note_single_value(Limit::cause, its.causes, data, coverage);
}

/// The rows that a size list of about that day gives the table. 0 if none does.
std::int64_t listed_rows_of(const TableExport& its, const Snapshot& data) {
  constexpr std::int64_t nearby_days = 2;
  const HeaderTable* const header = header_of(its.table);
  if (its.table == TableId::steps || (header != nullptr && !header->only.empty())) return 0;
  const auto distance = [&](const TableSize& size) {
    return size.day == 0 || !its.taken ? 0 : std::abs(size.day - data.local(its.taken).day());
  };
  std::int64_t rows = 0;
  for (const std::string_view name : {spec_of(its.table).name, header != nullptr ? header->twin : ""}) {
    const TableSize* nearest = nullptr;
    for (const std::vector<TableSize>* sizes : {&data.table_sizes, &data.past_sizes}) {
      for (const TableSize& size : *sizes) {
        if (size.rows > 0 && data.names[size.table] == name && distance(size) <= nearby_days &&
            (nearest == nullptr || distance(size) < distance(*nearest)))
          nearest = &size;
      }
    }
    rows += nearest != nullptr ? nearest->rows : 0;
  }
  return rows;
}

/// A database's statistics lag behind, so the export may have somewhat more rows. It must not have fewer,
/// beyond those that arrive between two exports.
void judge_row_count(const TableExport& its, Coverage& coverage) {
  const double share = ratio(its.rows, its.listed_rows);
  // A known condition explains the missing rows better.
  if (its.listed_rows > 0 && share < 0.9 && !coverage.is_selection())
    coverage.limits[Limit::row_count] = Value(its.listed_rows).display();
  if (share < 0.999 || share > 1.05 || coverage.has(Limit::cut_off) || coverage.has(Limit::partial)) return;
  coverage.proof = Proof::row_count;
  coverage.limits.clear();
}

}  // namespace

TableExport survey_export(Snapshot& data, TableId table, std::vector<std::uint32_t> inputs) {
  TableExport its{.table = table, .inputs = std::move(inputs)};
  its.coverage = joint_claim(data, its.inputs);
  if (has_row_traits(table)) outline_rows(data, its);
  for (const std::uint32_t input : its.inputs) its.taken = std::max(its.taken, data.inputs[input].exported);
  if (data.inputs[its.inputs.front()].addition == 0) its.taken = std::max(its.taken, its.last);
  if (its.coverage.proof != Proof::none || !has_row_traits(table)) return its;
  judge_content(its, data, its.coverage);
  its.listed_rows = listed_rows_of(its, data);
  judge_row_count(its, its.coverage);
  if (its.coverage.is_selection()) its.coverage.proof = Proof::none;
  return its;
}

}  // namespace basiscope
