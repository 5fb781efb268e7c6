#include "sap/coverage/overlap.hpp"

#include "sap/coverage/row_traits.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

bool has_counts(const InputFile& file) {
  return file.fields.contains(count_field);
}

/// The rows that no file tells apart, whatever their status.
struct RowGroup {
  std::int64_t time = 0;
  std::uint64_t object = 0;
  Name client{};
  Name user{};
  Name cause{};
  /// The file is of the second of two tables that have the same fields.
  bool is_of_twin = false;
  friend std::strong_ordering operator<=>(const RowGroup&, const RowGroup&) = default;
};

class OverlapCounter {
 public:
  OverlapCounter(Snapshot& data, std::span<const TableExport> exports)
      : data_(data), table_(exports.front().table) {
    for (const TableExport& each : exports) {
      for (const std::uint32_t input : each.inputs) files_[input].of = &each;
    }
    find_shared_traits();
  }

  std::int64_t count_once() {
    visit_traits(data_, table_, [&](const RowTraits& row) {
      if (const auto file = files_.find(row.input); file != files_.end())
        file->second.groups[group_of(row)][{row.is_done, shared_.status ? row.status : Name::none}] +=
            row.weight;
    });
    std::vector<std::uint32_t> inputs;
    for (const auto& [input, file] : files_) inputs.push_back(input);
    std::sort(inputs.begin(), inputs.end(), [&](auto a, auto b) { return comes_first(a, b); });
    for (const std::uint32_t input : inputs) {
      for (auto& [group, rows] : files_[input].groups) take(input, group, rows);
    }
    return thin_out(data_, table_, [&](const RowTraits& row) {
      const auto file = files_.find(row.input);
      if (file == files_.end()) return row.weight;
      std::int64_t& left =
          file->second.groups[group_of(row)][{row.is_done, shared_.status ? row.status : Name::none}];
      const std::int64_t rest = std::min(left, row.weight);
      left -= rest;
      return rest;
    });
  }

 private:
  /// The rows whose work is not done come first.
  using ByStatus = std::map<std::pair<bool, Name>, std::int64_t>;
  struct Traits {
    bool day = false, clock = false, object = false, client = false, user = false, cause = false,
         status = false;
  };
  struct File {
    const TableExport* of = nullptr;
    std::optional<Traits> has;
    std::map<RowGroup, ByStatus> groups;
  };
  /// The rows of a group that count so far, by the file that has them.
  using Taken = std::map<std::uint32_t, ByStatus>;

  void find_shared_traits() {
    visit_traits(data_, table_, [&](const RowTraits& row) {
      const auto file = files_.find(row.input);
      if (file == files_.end()) return;
      const Traits had = file->second.has.value_or(Traits());
      // A day without a time is kept as its first or its last second.
      const Seconds clock = seconds_of(row.time) % one_day;
      file->second.has = {had.day || row.time,
                          had.clock || (clock != 0 && clock != one_day - 1),
                          had.object || row.object != 0,
                          had.client || row.client != Name::none,
                          had.user || row.user != Name::none,
                          had.cause || row.cause != Name::none,
                          had.status || row.status != Name::none};
    });
    for (const auto& [input, file] : files_) {
      if (!file.has) continue;
      const InputFile& its = data_.inputs[input];
      const Traits& has = *file.has;
      // Runs are grouped by their start, and so counts by the day of their end show no day.
      const bool is_dated = has.day && (table_ != TableId::jobs || its.fields.contains("STRTDATE"));
      shared_ = {shared_.day && is_dated,
                 shared_.clock && has.clock && !has_counts(its),
                 shared_.object && has.object && !has_counts(its),
                 shared_.client && has.client,
                 shared_.user && has.user && !its.claim.hides_users,
                 shared_.cause && has.cause,
                 shared_.status && has.status};
    }
  }

  Seconds seconds_of(UtcTime time) const {
    return is_dated_in_utc(table_) ? time.seconds() : data_.local(time).seconds();
  }

  RowGroup group_of(const RowTraits& row) const {
    const HeaderTable* const header = header_of(table_);
    return {shared_.day ? seconds_of(row.time) / (shared_.clock ? 1 : one_day) : 0,
            shared_.object ? row.object : 0,
            shared_.client ? row.client : Name::none,
            shared_.user ? row.user : Name::none,
            shared_.cause ? row.cause : Name::none,
            header != nullptr && !header->twin.empty() && has_counts(data_.inputs[row.input]) &&
                contains(upper(data_.inputs[row.input].name), header->twin)};
  }

  /// Rows come before counts, a later export before an earlier one, and an extract before other files.
  bool comes_first(std::uint32_t one, std::uint32_t other) const {
    const auto precedence = [&](std::uint32_t input) {
      const InputFile& file = data_.inputs[input];
      return std::tuple(has_key(file), !has_counts(file), files_.at(input).of, file.claim.proof,
                        file.fields.size(), std::string_view(file.name));
    };
    return precedence(one) > precedence(other);
  }

  /// Leaves in `rows` those of a file's group that are not `taken` yet, and adds them to these.
  void take(std::uint32_t input, const RowGroup& group, ByStatus& rows) {
    Taken& taken = taken_[group];
    if (!has_key(data_.inputs[input])) {
      // Between two exports a row may have changed its status.
      std::int64_t in_other_statuses = 0;
      for (const auto& [other, theirs] : taken) {
        for (const auto& [status, count] : theirs) {
          const std::int64_t same = subtract(rows, status, count);
          if (same > 0) check_comparable(input, other);
          if (same < count && rows.contains(status)) check_surplus(group, input, other);
          in_other_statuses += files_[other].of != files_[input].of || !shared_.status ? count - same : 0;
        }
      }
      for (const auto& entry : rows) in_other_statuses -= subtract(rows, entry.first, in_other_statuses);
    }
    taken[input] = rows;
  }

  /// Returns how many it could take away.
  static std::int64_t subtract(ByStatus& rows, const ByStatus::key_type& status, std::int64_t count) {
    const auto found = rows.find(status);
    if (found == rows.end()) return 0;
    const std::int64_t same = std::min(found->second, count);
    found->second -= same;
    return same;
  }

  /// The files are of one export, and neither says by itself what it holds.
  bool are_parts(std::uint32_t one, std::uint32_t other) const {
    return files_.at(one).of == files_.at(other).of &&
           std::max(data_.inputs[one].claim.proof, data_.inputs[other].claim.proof) !=
               Coverage::Proof::source;
  }

  /// Two files of one group may be two states of the same rows, or differ in a field that neither has.
  void check_comparable(std::uint32_t one, std::uint32_t other) const {
    const InputFile& a = data_.inputs[one];
    const InputFile& b = data_.inputs[other];
    if (are_parts(one, other) && !shared_.clock && !shared_.object && has_counts(a) == has_counts(b) &&
        has_key(a) == has_key(b))
      refuse(a, b);
  }

  /// More rows than were counted are new ones on the last day, and before it may be another client's.
  void check_surplus(const RowGroup& group, std::uint32_t counts, std::uint32_t rows) const {
    const bool is_newest = !shared_.day || group.time >= files_.at(counts).groups.rbegin()->first.time;
    if (are_parts(counts, rows) && depends_on_client(table_) && !shared_.client && !is_newest)
      refuse(data_.inputs[counts], data_.inputs[rows]);
  }

  [[noreturn]] void refuse(const InputFile& a, const InputFile& b) const {
    throw Failure(
        {.file = std::max(a.name, b.name),
         .cause = say("it overlaps {file}: both count rows of {table} of the same kind and day, and no key "
                      "shows whether those are the same rows",
                      std::min(a.name, b.name), spec_of(table_).name),
         .remedy = say("If one is an older export, leave it out. If they are parts of one export, put them "
                       "into one file, or export the field in which they differ, such as the client.")});
  }

  Snapshot& data_;
  TableId table_;
  std::map<std::uint32_t, File> files_;
  /// What all files have.
  Traits shared_{true, true, true, true, true, true, true};
  std::map<RowGroup, Taken> taken_;
};

}  // namespace

bool has_key(const InputFile& file) {
  static const std::map<TableId, std::vector<std::string_view>> keys{
      {TableId::steps, {"JOBCOUNT", "STEPCOUNT"}},
      {TableId::spool, {"RQIDENT"}},
      {TableId::temse, {"DPART"}},
      {TableId::idocs, {"DOCNUM"}},
      {TableId::idoc_statuses, {"DOCNUM", "COUNTR"}},
      {TableId::idoc_segments, {"DOCNUM", "SEGNUM"}},
      {TableId::staged_messages, {"MSG_ID", "VERSION_NBR"}},
      {TableId::logged_messages, {"MSG_ID", "LOG_LOCATION"}},
      {TableId::message_audit, {"MSG_ID", "TIME_STAMP", "TEXT_KEY"}}};
  // The rows of SM37 are merged by their name and start, and a history has each run once.
  if (table_behind(file.table) == TableId::jobs)
    return !has_counts(file) &&
           (file.fields.contains("JOBCOUNT") || file.fields.contains("STRTTIME") || file.is_from_history());
  const HeaderTable* const header = header_of(file.table);
  const auto own = keys.find(table_behind(file.table));
  if (has_counts(file) || (header == nullptr && own == keys.end())) return false;
  const std::vector<std::string_view>& key = header != nullptr ? header->key : own->second;
  return !key.empty() && std::all_of(key.begin(), key.end(),
                                     [&](std::string_view field) { return file.fields.contains(field); });
}

std::int64_t count_overlaps_once(Snapshot& data, std::span<const TableExport> exports) {
  std::size_t files = 0;
  bool all_have_keys = true;
  for (const TableExport& each : exports) {
    files += each.inputs.size();
    for (const std::uint32_t input : each.inputs)
      all_have_keys = all_have_keys && has_key(data.inputs[input]);
  }
  return files < 2 || all_have_keys ? 0 : OverlapCounter(data, exports).count_once();
}

}  // namespace basiscope
