#pragma once

#include <functional>

#include "sap/snapshot.hpp"

namespace basiscope {

/// What a selection screen can choose a record by, for a record of any table. What the table or its export
/// lacks is empty.
struct RowTraits {
  std::uint32_t input = 0;
  std::int64_t weight = 1;
  UtcTime time;
  Name client{};
  Name user{};
  /// The job's name, the message type, the interface, or a family's first cause.
  Name cause{};
  Name status{};
  /// Its work is done, so it leaves the table only by a clean-up.
  bool is_done = true;
  /// The part of its key that names the object which it belongs to, such as the IDoc of a status record.
  std::uint64_t object = 0;
};

/// Whether the records of the table have traits. The others are settings, or show one moment.
bool has_row_traits(TableId table);

/// Whether the table dates its rows in UTC, so that a file of counts has UTC's days.
bool is_dated_in_utc(TableId table);

/// Gives the records of one table their traits.
class TraitsOf {
 public:
  TraitsOf(Snapshot& data, TableId table);

  RowTraits operator()(const JobRun& run) const {
    RowTraits traits = shared_[run.origin];
    traits.weight = run.weight;
    traits.time = run.start ? run.start : run.end;
    traits.cause = run.name;
    traits.status = statuses_[static_cast<std::size_t>(run.status)];
    traits.is_done = run.status == JobStatus::finished;
    return traits;
  }
  RowTraits operator()(const Idoc& idoc) const {
    RowTraits traits = shared_[idoc.kind];
    traits.time = idoc.created;
    traits.object = idoc.key.number();
    return traits;
  }
  RowTraits operator()(const IdocStatusRow& row) const {
    RowTraits traits = shared_[row.kind];
    traits.time = row.time;
    traits.client = clients_[row.key.client()];
    traits.object = row.key.number();
    return traits;
  }
  RowTraits operator()(const IdocSegment& row) const {
    return {.input = row.input,
            .weight = row.weight,
            .client = clients_[row.key.client()],
            .object = row.key.number()};
  }
  RowTraits operator()(const HeaderRow& row) const {
    return {row.input, row.weight,    row.time,   has_client_ ? row.subkey : Name::none,
            {},        row.causes[0], row.status, row.state == RowState::final,
            row.id};
  }
  RowTraits operator()(const SpoolRequest& request) const {
    return {request.input, request.weight, request.created, request.client, request.owner};
  }
  RowTraits operator()(const TemseObject& object) const;
  RowTraits operator()(const JobStep& step) const;
  RowTraits operator()(const MessageCopy& copy) const {
    return {.input = copy.input, .weight = copy.weight, .object = copy.id};
  }

 private:
  Names& names_;
  bool has_client_ = false;
  /// By the index that a record has into the list of what it shares with others.
  std::vector<RowTraits> shared_;
  /// By their numbers.
  std::vector<Name> statuses_;
  std::vector<Name> clients_;
};

/// Calls `work` with the list that has the records of the table. It may have those of other tables too.
template <class Work>
void with_records(Snapshot& data, TableId table, Work work) {
  switch (table) {
    case TableId::jobs: return work(data.runs);
    case TableId::steps: return work(data.steps);
    case TableId::spool: return work(data.spool);
    case TableId::temse: return work(data.temse);
    case TableId::idocs: return work(data.idocs.controls);
    case TableId::idoc_statuses: return work(data.idocs.statuses);
    case TableId::idoc_segments: return work(data.idocs.segments);
    case TableId::staged_messages:
    case TableId::logged_messages:
    case TableId::message_audit: return work(data.message_copies);
    default: return work(data.header_rows[header_of(table)->area]);
  }
}

/// Calls `visit` with the traits of each record in that list.
template <class Visit>
[[gnu::flatten]] void visit_traits(Snapshot& data, TableId table, Visit visit) {
  const TraitsOf traits_of(data, table);
  with_records(data, table, [&](const auto& records) {
    for (const auto& record : records) visit(traits_of(record));
  });
}

/// Gives each record in that list the weight that `rest_of` returns, and removes it if that is 0. Sizes
/// shrink with the weight. Returns how many rows have gone.
std::int64_t thin_out(Snapshot& data, TableId table,
                      const std::function<std::int64_t(const RowTraits&)>& rest_of);

}  // namespace basiscope
