#include "facts/idoc_model.hpp"

#include <fmt/core.h>

#include <cmath>

#include "facts/table_sizes.hpp"
#include "sap/idoc_status.hpp"

namespace basiscope {
namespace {

// Those of the calculator.
constexpr double usual_control_bytes = 400;
constexpr double usual_status_bytes = 200;
constexpr double usual_segment_bytes = 600;
constexpr double usual_overhead = 1.3;
constexpr std::int64_t usual_status_rows = 3;
constexpr std::int64_t usual_segments = 25;

/// STACUST was exported, but only from other clients.
bool lacks_own_rules(const IdocKind& kind, const std::vector<StatusRule>& rules) {
  return !rules.empty() && kind.client != IdocKey::no_client &&
         std::none_of(rules.begin(), rules.end(), [&](const StatusRule& rule) {
           return rule.client == kind.client || rule.client == IdocKey::no_client;
         });
}

/// By the client's own rows of STACUST, else only if all exported clients allow it. A status that they lack
/// is not.
bool is_archivable(const IdocKind& kind, const std::vector<StatusRule>& rules) {
  if (rules.empty()) return idoc_status(kind.status).archivable;
  if (lacks_own_rules(kind, rules) && !idoc_status(kind.status).archivable) return false;
  const bool has_own = std::any_of(rules.begin(), rules.end(),
                                   [&](const StatusRule& rule) { return rule.client == kind.client; });
  bool found = false;
  for (const StatusRule& rule : rules) {
    if (rule.status != kind.status || (has_own && rule.client != kind.client)) continue;
    if (!rule.archivable) return false;
    found = true;
  }
  return found;
}

}  // namespace

IdocModel::IdocModel(const Facts& facts) : data_(facts.data) {
  const Snapshot& data = facts.data;
  std::map<std::pair<std::uint32_t, std::uint32_t>, bool> known;
  for (const IdocKind& kind : data.idocs.kinds) {
    const auto [entry, is_new] = known.try_emplace({kind.client, kind.status});
    if (is_new) entry->second = is_archivable(kind, data.idocs.rules);
    archivable_.push_back(entry->second);
  }
  std::int64_t counted_by_controls = 0;
  for (const Idoc& idoc : data.idocs.controls) {
    idocs += kind_of(idoc).weight;
    counted_by_controls += idoc.segments + kind_of(idoc).segments;
  }
  for (const IdocStatusRow& row : data.idocs.statuses) status_rows += data.idocs.messages[row.kind].weight;
  Bytes length;
  for (const IdocSegment& segment : data.idocs.segments) {
    segments += segment.weight;
    length += segment.length;
  }
  if (length.count > 0) segment_length = ratio(length.count, segments);
  segments = std::max(segments, counted_by_controls);
  own_segments_ = counted_by_controls > 0;
  joined_segments_ =
      !own_segments_ && data.has(TableId::idocs, "DOCNUM") && data.has(TableId::idoc_segments, "DOCNUM");

  // The exports may be a part of the tables. Then they get their part of the measured sizes.
  const std::optional<ListedSize> controls = listed_size(data, "EDIDC");
  const std::optional<ListedSize> statuses = listed_size(data, "EDIDS");
  const std::optional<ListedSize> records = listed_size(data, "EDID4");
  const std::int64_t all_idocs = std::max(idocs, controls ? controls->rows : 0);
  const double share = all_idocs > 0 ? ratio(idocs, all_idocs) : 1;
  const std::int64_t listed_segments = records ? records->rows : 0;

  std::int64_t counted_segments = 0;
  std::int64_t uncounted_idocs = 0;
  for (const Idoc& idoc : data.idocs.controls) {
    const std::int64_t own = own_segments(idoc);
    counted_segments += own;
    uncounted_idocs += own > 0 ? 0 : kind_of(idoc).weight;
  }
  assumes_segments_ = segments == 0 && listed_segments == 0;
  mean_segments_ = assumes_segments_ ? usual_segments
                   : counted_segments > 0
                       ? std::llround(ratio(counted_segments, idocs - uncounted_idocs))
                       : std::llround(ratio(std::max(segments, listed_segments), all_idocs));
  taken_segments_ = counted_segments + uncounted_idocs * mean_segments_;
  // EDIDS is often exported for the errors alone.
  const bool has_all_statuses = status_rows >= idocs && status_rows > 0;
  const std::int64_t taken_statuses = has_all_statuses ? status_rows
                                      : statuses && statuses->rows > 0
                                          ? std::llround(static_cast<double>(statuses->rows) * share)
                                          : idocs * usual_status_rows;

  statuses_each = ratio(taken_statuses, idocs);

  Mass space;
  // Returns the bytes of the `rows` that the exported IDocs have in one table.
  const auto weigh = [&](RowSize& row, const std::optional<ListedSize>& listed, std::int64_t rows,
                         bool counted, double usual) {
    row.expected = row.bytes = std::llround(usual * usual_overhead);
    row.measured = listed.has_value();
    if (!listed) {
      space.database.count += rows * row.expected;
      return rows * row.expected;
    }
    const Bytes part = counted && listed->rows > 0 ? listed->of_rows(rows) : scaled_down(listed->size, share);
    row.bytes = rows > 0 ? part.count / rows : 0;
    space += listed->shares().of(part);
    return part.count;
  };
  const std::int64_t all = weigh(control_row, controls, idocs, true, usual_control_bytes) +
                           weigh(status_row, statuses, taken_statuses, has_all_statuses, usual_status_bytes) +
                           weigh(segment_row, records, taken_segments_, counted_segments > 0,
                                 segment_length.value_or(usual_segment_bytes));
  fixed_bytes_ = idocs > 0 ? (all - taken_segments_ * segment_row.bytes) / idocs : 0;
  bytes = {idocs * fixed_bytes_ + taken_segments_ * segment_row.bytes};
  share_spaces(space);
}

void IdocModel::share_spaces(const Mass& space) {
  segment_spaces_ = listed_size(data_, "EDID4").value_or(ListedSize()).shares();
  const Mass fixed = space.without(segment_spaces_.of({taken_segments_ * segment_row.bytes}));
  fixed_spaces_.memory = std::max(0.0, ratio(fixed.memory.count, idocs * fixed_bytes_));
  // Without one of its tables, the size of the others on disk would mislead.
  if (const ListedSize listed = listed_sum(data_, family_of(Area::idocs).tables);
      listed.space.database.bytes() < listed.size)
    fixed_spaces_.disk = segment_spaces_.disk = 0;
}

Mass IdocModel::mass_of(const Amount& amount) const {
  const std::int64_t taken = segments_taken(amount);
  Mass mass = fixed_spaces_.of({amount.rows * fixed_bytes_}) +=
      segment_spaces_.of({taken * segment_row.bytes});
  return mass += {amount.rows, std::max(taken, amount.rows)};
}

std::int64_t IdocModel::own_segments(const Idoc& idoc) const {
  std::int64_t own = idoc.segments + kind_of(idoc).segments;
  if (joined_segments_) {
    for (const IdocSegment& segment : with_number(data_.idocs.segments, idoc.key))
      own += segment.key.matches(idoc.key) ? segment.weight : 0;
  }
  return own;
}

Amount IdocModel::amount_of(const Idoc& idoc) const {
  const IdocKind& kind = kind_of(idoc);
  const std::int64_t rows = kind.weight;
  const std::int64_t own = own_segments(idoc);
  const std::int64_t weighed = segments_taken({rows, own});
  return {rows,
          own,
          {rows * fixed_bytes_ + weighed * segment_row.bytes},
          idoc_status(kind.status).kind == IdocStatusInfo::Class::error ? rows : 0,
          archivable_[idoc.kind] ? 0 : rows};
}

std::vector<std::string> IdocModel::clients_without_rules() const {
  std::set<std::string> clients;
  for (const IdocKind& kind : data_.idocs.kinds) {
    if (lacks_own_rules(kind, data_.idocs.rules)) clients.insert(fmt::format("{:03}", kind.client));
  }
  return {clients.begin(), clients.end()};
}

}  // namespace basiscope
