#include "facts/object_sizes.hpp"

#include <algorithm>

#include <utility>

#include "facts/database_sizes.hpp"
#include "facts/idoc_model.hpp"
#include "facts/spool_inventory.hpp"
#include "facts/spool_links.hpp"
#include "facts/table_sizes.hpp"

namespace basiscope {
namespace {

/// Without DSTOTYP, spool is taken to be in the database and a job log in a file, as by default.
bool is_in_database(const TemseObject& object, const Snapshot& data) {
  if (object.storage != TemseObject::Storage::unknown)
    return object.storage == TemseObject::Storage::database;
  return !data.names[object.name].starts_with("JOBLG");
}

double share_that_fits(Bytes stated, const std::optional<ListedSize>& listed) {
  return listed && stated > listed->size ? ratio(listed->size.count, stated.count) : 1;
}

}  // namespace

ObjectSizes::ObjectSizes(const Facts& facts) : facts_(facts) {
  const Snapshot& data = facts.data;
  if (const ListedSize listed = listed_sum(data, family_of(Area::jobs).tables); listed.size.count > 0) {
    job_spaces_ = listed.shares();
    std::int64_t runs = 0;
    for (const JobRun& run : facts.present_runs()) runs += run.weight;
    job_row_bytes_ = listed.size.count / std::max({std::int64_t{1}, runs,
                                                   listed_size(data, "TBTCO").value_or(ListedSize()).rows});
  }

  Bytes in_database;
  for (const TemseObject& object : data.temse)
    in_database += is_in_database(object, data) ? object.size : Bytes();
  temse_share_ = share_that_fits(in_database, listed_size(data, "TST03"));
  temse_spaces_ = listed_size(data, "TST03").value_or(ListedSize()).shares();
  for (const TemseObject& object : data.temse) {
    if (data.names[object.name].starts_with("JOBLG"))
      job_logs_[log_key(data.names[object.name])] += in_temse(object);
  }

  std::map<TableId, Amount> exported;
  for (const auto& [area, rows] : data.header_rows) {
    for (const HeaderRow& row : rows) exported[row.table] += amount_of(row);
  }
  for (const auto& [table, stated] : exported) {
    const HeaderTable& header = *header_of(table);
    const ListedSize tables = facts.get<DatabaseSizes>().size_of(header);
    const Bytes listed = tables.size;
    scales_[table].spaces = tables.shares();
    std::int64_t listed_rows = 0;
    for (const std::string_view name : {header.spec.name, header.twin}) {
      if (const TableSize* size = size_record(data, name); size != nullptr && header.only.empty())
        listed_rows += std::max<std::int64_t>(0, size->rows);
    }
    if (listed.count > 0 && stated.bytes > listed)
      scales_[table].share = ratio(listed.count, stated.bytes.count);
    scales_[table].bytes_each =
        stated.bytes.count > 0 ? 0 : ratio(listed.count, std::max(listed_rows, stated.rows));
  }
}

Mass ObjectSizes::in_temse(const TemseObject& object) const {
  return is_in_database(object, facts_.data) ? temse_spaces_.of(scaled_down(object.size, temse_share_))
                                             : Mass{.files = {object.size.count}};
}

Mass ObjectSizes::of(const JobRun& run) const {
  Mass mass = job_spaces_.of({job_row_bytes_ * run.weight}) += {run.weight, run.weight};
  if (const auto log = job_logs_.find(run.log_key()); log != job_logs_.end()) mass += log->second;
  return mass;
}

Mass ObjectSizes::of(const SpoolRequest& request) const {
  Mass mass{.rows = request.weight, .entries = request.weight};
  for (const TemseObject& part : temse_parts(request, facts_.data)) mass += in_temse(part);
  return mass;
}

Mass ObjectSizes::of(const HeaderRow& row) const {
  const HeaderScale& scale = scales_.at(row.table);
  const auto shared = static_cast<std::int64_t>(scale.bytes_each * static_cast<double>(row.weight));
  return scale.spaces.of({scaled_down(row.size, scale.share).count + shared}) += {row.weight, row.weight};
}

bool ObjectSizes::are_bounds(TableId table) const {
  const auto is_unproved = [&](TableId shared_among) {
    const Coverage& coverage = facts_.data.coverage(shared_among);
    return !coverage.proves_absence() || coverage.has_unconfirmed_rows;
  };
  const bool in_temse = temse_share_ < 1 && is_unproved(TableId::temse);
  if (table == TableId::spool) return in_temse;
  if (table == TableId::jobs) return in_temse || (job_row_bytes_ > 0 && is_unproved(table));
  if (table == TableId::idocs) {
    const IdocModel& model = facts_.get<IdocModel>();
    return (model.control_row.measured || model.status_row.measured || model.segment_row.measured) &&
           is_unproved(table);
  }
  const auto scale = scales_.find(table);
  return scale != scales_.end() && (scale->second.share < 1 || scale->second.bytes_each > 0) &&
         is_unproved(table);
}

Bytes ObjectSizes::present_size(Space space) const {
  const Snapshot& data = facts_.data;
  const auto at_least_listed = [&](const Mass& explained, Area area) {
    return std::max(explained.in(space), listed_sum(data, family_of(area).tables).space.in(space)).count;
  };
  Mass temse;
  for (const ObjectEntry& entry : facts_.get<SpoolInventory>().objects) {
    if (entry.kind != TemseKind::other) temse += in_temse(*entry.object);
  }
  const Mass files{.files = std::exchange(temse.files, {})};
  Mass messages;
  for (const HeaderRow& message : data.rows_of(Area::messages)) messages += of(message);
  const bool lists_copies = listed_size(data, "BC_MSG_VERSION") || listed_size(data, "BC_MSG_LOG");
  for (const MessageCopy& copy : data.message_copies)
    messages.database.count += lists_copies ? 0 : std::max<std::int64_t>(copy.size.count, 0);
  Bytes others;
  for (const auto& [area, rows] : data.header_rows) {
    if (family_of(area).has_own_code()) continue;
    Mass explained;
    Mass listed;
    for (const HeaderRow& row : rows) explained += of(row);
    for (const HeaderTable& header : family_of(area).headers)
      listed += facts_.get<DatabaseSizes>().size_of(header).space;
    others += std::max(explained.in(space), listed.in(space));
  }
  return {others.count + at_least_listed({}, Area::jobs) + at_least_listed(temse, Area::spool) +
          files.in(space).count + at_least_listed(facts_.get<IdocModel>().all(), Area::idocs) +
          at_least_listed(messages, Area::messages)};
}

}  // namespace basiscope
