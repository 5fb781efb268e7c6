#include "sap/coverage/row_traits.hpp"

#include <fmt/core.h>

#include <bit>

#include "sap/idoc_status.hpp"

namespace basiscope {
namespace {

std::int64_t share_of(std::int64_t sum, std::int64_t rest, std::int64_t weight) {
  return sum <= 0 ? sum : static_cast<std::int64_t>(static_cast<double>(sum) * ratio(rest, weight));
}

/// These leave a record with `rest` of its weight.
void shrink(JobRun& run, std::int64_t rest, Snapshot& /*data*/) {
  run.weight = RunWeight(rest);
}

void shrink(Idoc& idoc, std::int64_t rest, Snapshot& data) {
  IdocKind kind = data.idocs.kinds[idoc.kind];
  kind.segments = share_of(kind.segments, rest, kind.weight);
  kind.weight = rest;
  idoc.kind = static_cast<std::uint32_t>(data.idocs.kinds.size());
  data.idocs.kinds.push_back(kind);
}

void shrink(IdocStatusRow& row, std::int64_t rest, Snapshot& data) {
  IdocMessage kind = data.idocs.messages[row.kind];
  kind.weight = rest;
  row.kind = static_cast<std::uint32_t>(data.idocs.messages.size());
  data.idocs.messages.push_back(kind);
}

template <class Record>
void shrink(Record& record, std::int64_t rest, Snapshot& /*data*/) {
  if constexpr (requires { record.size; })
    record.size.count = share_of(record.size.count, rest, record.weight);
  if constexpr (requires { record.length; })
    record.length.count = share_of(record.length.count, rest, record.weight);
  record.weight = rest;
}

}  // namespace

bool has_row_traits(TableId table) {
  using enum TableId;
  return table == jobs || table == steps || table == spool || table == temse ||
         (table >= idocs && table <= idoc_segments) || (table >= staged_messages && table <= message_audit) ||
         header_of(table) != nullptr;
}

bool is_dated_in_utc(TableId table) {
  const HeaderTable* const header = header_of(table);
  return header != nullptr ? header->is_utc : area_of(table) == Area::spool;
}

TraitsOf::TraitsOf(Snapshot& data, TableId table)
    : names_(data.names), has_client_(depends_on_client(table)) {
  if (table == TableId::jobs) {
    for (const JobStatusInfo& each : job_statuses) statuses_.push_back(names_.intern(each.id));
    for (const JobOrigin& origin : data.origins) {
      const JobDefinition& job = data.definitions[origin.definition];
      shared_.push_back({.input = origin.input, .client = job.client, .user = job.scheduler});
    }
  }
  if (main_table_of(table) != TableId::idocs) return;
  for (std::uint32_t client = 0; client <= IdocKey::no_client; ++client)
    clients_.push_back(client == IdocKey::no_client ? Name::none
                                                    : names_.intern(fmt::format("{:03}", client)));
  const auto traits_of = [&](const auto& kind) {
    const IdocStatusInfo::Class reached = idoc_status(kind.status).kind;
    return RowTraits{
        .input = kind.input,
        .weight = kind.weight,
        .status = names_.intern(fmt::format("{:02}", kind.status)),
        .is_done = reached >= IdocStatusInfo::Class::in_transit && reached != IdocStatusInfo::Class::error};
  };
  if (table == TableId::idoc_statuses)
    std::transform(data.idocs.messages.begin(), data.idocs.messages.end(), std::back_inserter(shared_),
                   traits_of);
  for (const IdocKind& kind : table == TableId::idocs ? std::span(data.idocs.kinds) : std::span<IdocKind>()) {
    RowTraits& traits = shared_.emplace_back(traits_of(kind));
    traits.client = clients_[kind.client];
    traits.cause = kind.type;
  }
}

/// Counts know an object only by the start of its name, such as SPOOL or JOBLG.
RowTraits TraitsOf::operator()(const TemseObject& object) const {
  constexpr std::size_t kind_length = 5;
  return {.input = object.input,
          .weight = object.weight,
          .time = object.created,
          .client = object.client,
          .cause = names_.intern(std::string(names_[object.name].substr(0, kind_length))),
          .object = index_of(object.name)};
}

RowTraits TraitsOf::operator()(const JobStep& step) const {
  return {.input = step.input,
          .weight = step.weight,
          .cause = step.job.name,
          .object = step.job.count ? std::bit_cast<std::uint64_t>(step.job.count) : 0};
}

std::int64_t thin_out(Snapshot& data, TableId table,
                      const std::function<std::int64_t(const RowTraits&)>& rest_of) {
  const TraitsOf traits_of(data, table);
  std::int64_t gone = 0;
  with_records(data, table, [&](auto& records) {
    std::size_t kept = 0;
    for (auto& record : records) {
      const RowTraits traits = traits_of(record);
      const std::int64_t rest = rest_of(traits);
      gone += traits.weight - rest;
      if (rest == 0 && traits.weight > 0) continue;
      if (rest < traits.weight) shrink(record, rest, data);
      records[kept++] = record;
    }
    records.resize(kept);
  });
  return gone;
}

}  // namespace basiscope
