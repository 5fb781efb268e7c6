#include "sap/coverage/succession.hpp"

#include "options/options.hpp"
#include "sap/coverage/row_traits.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// An export with its rows by day.
struct DatedExport {
  struct Group {
    std::int64_t day;
    Name client;
    Name cause;
    Name status;
    bool is_done;
    friend std::strong_ordering operator<=>(const Group&, const Group&) = default;
  };

  TableExport its;
  std::map<Group, std::int64_t> groups;
  /// The clients whose rows a later export stands in for.
  std::set<Name> retired;

  bool is_retired() const {
    return retired.contains(Name::none) || (!retired.empty() && retired == its.clients);
  }
  std::int64_t rows_of_newest_day() const {
    std::int64_t rows = 0;
    for (auto each = groups.rbegin(); each != groups.rend() && each->first.day == groups.rbegin()->first.day;
         ++each)
      rows += each->second;
    return rows;
  }
};

/// Compares an export with an earlier one, within the clients that both have.
class Comparison {
 public:
  Comparison(const DatedExport& earlier, const DatedExport& later, const Snapshot& data)
      : earlier_(earlier), later_(later), data_(data) {}

  bool is_of_other_clients() const {
    return std::none_of(earlier_.its.clients.begin(), earlier_.its.clients.end(),
                        [&](Name client) { return covers(client); }) &&
           !earlier_.its.clients.empty();
  }

  bool covers(Name client) const {
    const Coverage& coverage = later_.its.coverage;
    // SE16 shows one client, and so the user's word holds for no other.
    const bool has_all =
        coverage.is_whole() && (coverage.proof != Coverage::Proof::user || later_.its.rows == 0);
    if (has_all || !depends_on_client(later_.its.table) || client == Name::none) return true;
    if (coverage.has(Coverage::Limit::client))
      return contains(coverage.limits.at(Coverage::Limit::client), data_.names[client]);
    return later_.its.clients.contains(client) || later_.its.clients.contains(Name::none);
  }

  bool is_narrower() const {
    const Coverage& earlier = earlier_.its.coverage;
    const Coverage& later = later_.its.coverage;
    return later.lacks_any_rows() ||
           std::any_of(later.limits.begin(), later.limits.end(), [&](const auto& each) {
             const bool is_compared =
                 each.first == Coverage::Limit::client && depends_on_client(later_.its.table);
             return !is_compared &&
                    (!earlier.has(each.first) || earlier.limits.at(each.first) != each.second);
           });
  }

  /// A clean-up takes the oldest rows, so it explains none of these losses.
  bool has_lost_recent_rows() const {
    // Even the shortest usual retention of jobs keeps two days.
    constexpr std::int64_t recent_days = 2;
    if (!earlier_.its.last || !later_.its.last) return false;
    const std::int64_t last_day = data_.local(later_.its.last).day();
    // Without the column by which it may have been selected, no loss on any of its days can be explained.
    const std::int64_t first_recent =
        lacks_a_column() ? 0 : data_.local(later_.its.taken).day() - recent_days;
    const std::int64_t from = std::min(last_day + 1, std::max(start_of_bulk(later_) + 1, first_recent));
    std::map<std::int64_t, std::int64_t> lost;
    std::set<std::int64_t> lack_a_status;
    std::int64_t recent = 0;
    for (const auto& [group, rows] : earlier_.groups) {
      if (group.day < from || !covers(group.client)) continue;
      recent += rows;
      lost[group.day] += rows;
      if (lacks(later_.its.statuses, group.status)) lack_a_status.insert(group.day);
    }
    for (const auto& [group, rows] : later_.groups) {
      if (lost.contains(group.day)) lost[group.day] -= rows;
    }
    std::int64_t sum = 0;
    for (const auto& [day, rows] : lost) {
      if (rows > 0 && lack_a_status.contains(day)) return true;
      sum += std::max<std::int64_t>(0, rows);
    }
    // Users delete a few of their own jobs and spool requests.
    return sum * 50 > recent;
  }

  /// Whether a twentieth of the earlier one's last week is of jobs, types or final statuses that came day
  /// after day, and of which the later one has no row at all.
  bool has_lost_regular_work() const {
    const std::int64_t from = data_.local(earlier_.its.last).day() - 7;
    std::map<Name, std::set<std::int64_t>> days;
    std::map<Name, std::int64_t> lost;
    std::int64_t all = 0;
    for (const auto& [group, rows] : earlier_.groups) {
      if (group.day < from || !covers(group.client)) continue;
      all += rows;
      const Name value = lacks(later_.its.causes, group.cause)                       ? group.cause
                         : group.is_done && lacks(later_.its.statuses, group.status) ? group.status
                                                                                     : Name::none;
      days[value].insert(group.day);
      lost[value] += rows;
    }
    std::int64_t sum = 0;
    for (const auto& [value, rows] : lost) sum += value != Name::none && days[value].size() > 2 ? rows : 0;
    return sum * 20 > all;
  }

  /// Otherwise it is a selection by date, or a clean-up has begun to take more. Its rows cannot tell which.
  /// Old rows in error show nothing, since users export those besides.
  bool reaches_back_as_far() const {
    // A weekend may have no rows.
    constexpr std::int64_t slack_days = 3;
    if (!earlier_.its.first || !later_.its.first) return later_.its.rows * 10 >= earlier_.its.rows * 9;
    const auto day_of = [&](UtcTime time) { return data_.local(time).day(); };
    return day_of(later_.its.taken) - start_of_bulk(later_, 0) + slack_days >=
           day_of(earlier_.its.taken) - start_of_bulk(earlier_);
  }

  /// Whether a size list shows that the table no longer has the earlier rows, and that the later export has
  /// most of those that are left.
  bool shows_a_clean_up() const {
    const std::int64_t listed = later_.its.listed_rows;
    return listed > 0 && listed * 10 < earlier_.its.rows * 9 && later_.its.rows * 2 >= listed;
  }

 private:
  static bool lacks(const std::set<Name>& values, Name value) {
    return value != Name::none && !values.contains(value) && !values.contains(Name::none);
  }

  bool lacks_a_column() const {
    constexpr std::array traits{&TableExport::clients, &TableExport::users, &TableExport::causes,
                                &TableExport::statuses};
    return std::any_of(traits.begin(), traits.end(), [&](auto trait) {
      return (later_.its.*trait) == std::set{Name::none} && (earlier_.its.*trait) != std::set{Name::none};
    });
  }

  /// The day before which lie only the few done rows that any clean-up leaves behind, in percent.
  std::int64_t start_of_bulk(const DatedExport& of, std::int64_t percent = 1) const {
    const auto counts = [&](const DatedExport::Group& group) {
      return group.day > 0 && covers(group.client) && (group.is_done || !of.its.has_done_rows);
    };
    std::int64_t rest = 0;
    for (const auto& [group, rows] : of.groups) rest += counts(group) ? rows : 0;
    rest = rest * percent / 100;
    for (const auto& [group, rows] : of.groups) {
      if (counts(group) && (rest -= rows) < 0) return group.day;
    }
    return data_.local(of.its.taken).day();
  }

  const DatedExport& earlier_;
  const DatedExport& later_;
  const Snapshot& data_;
};

std::vector<DatedExport> dated_in_order(Snapshot& data, std::vector<TableExport> exports) {
  std::vector<DatedExport> all;
  std::vector<std::size_t> export_of(data.inputs.size(), exports.size());
  for (TableExport& each : exports) {
    for (const std::uint32_t input : each.inputs) export_of[input] = all.size();
    all.push_back({std::move(each)});
  }
  visit_traits(data, all.front().its.table, [&](const RowTraits& row) {
    if (export_of[row.input] < all.size())
      all[export_of[row.input]]
          .groups[{data.local(row.time).day(), row.client, row.cause, row.status, row.is_done}] += row.weight;
  });
  // Counts show only their day. Of two of one day, the later has more rows of that day.
  const auto order = [](const DatedExport& each) {
    return std::tuple(each.its.taken, each.rows_of_newest_day(), each.its.coverage.is_whole(), each.its.rows);
  };
  std::stable_sort(all.begin(), all.end(),
                   [&](const DatedExport& a, const DatedExport& b) { return order(a) < order(b); });
  return all;
}

/// Lets `later` stand in for the `earlier` ones, from the oldest on, up to the first for which it cannot.
/// Returns that one if nothing but its reach is against it.
const DatedExport* take_over(std::span<DatedExport> earlier, DatedExport& later, const Snapshot& data) {
  Coverage& coverage = later.its.coverage;
  const bool is_in_flight = family_of(area_of(later.its.table).value()).risk == Risk::in_flight;
  for (DatedExport& each : earlier) {
    const Comparison both(each, later, data);
    if (each.is_retired() || both.is_of_other_clients()) continue;
    // A history tells the runs of two exports apart by their times alone.
    if (both.is_narrower() || (later.its.table == TableId::jobs && each.its.taken == later.its.taken)) break;
    if (coverage.proof < Coverage::Proof::user && !is_in_flight) {
      const bool is_counted = coverage.proof == Coverage::Proof::row_count;
      if (!is_counted && (both.has_lost_recent_rows() || both.has_lost_regular_work())) {
        coverage.proof = Coverage::Proof::none;
        coverage.limits[Coverage::Limit::lost_rows];
        break;
      }
      if (!is_counted && !both.reaches_back_as_far() && !both.shows_a_clean_up()) return &each;
    }
    if (each.its.clients.empty()) each.retired.insert(Name::none);
    std::copy_if(each.its.clients.begin(), each.its.clients.end(),
                 std::inserter(each.retired, each.retired.end()),
                 [&](Name client) { return both.covers(client); });
  }
  return nullptr;
}

Diagnostic unconfirmed_rows(const TableExport& earlier, const TableExport& later, const Snapshot& data) {
  const auto day = [&](UtcTime time) { return Value::date(data.local(time).day()); };
  const std::string_view table = spec_of(later.table).name;
  return {.file = std::string(table),
          .cause = say(
              "its export of {later} lacks the oldest rows of that of {earlier}. It may be a selection by "
              "date, so those rows still count",
              day(later.taken), day(earlier.taken)),
          .remedy = say("If a clean-up has removed them, add the export again with {setting} {table}.",
                        options::whole, table)};
}

}  // namespace

Succession retire_earlier_exports(Snapshot& data, std::vector<TableExport> exports) {
  const TableId table = exports.front().table;
  std::vector<DatedExport> all = dated_in_order(data, std::move(exports));
  std::pair<const DatedExport*, const DatedExport*> in_doubt;
  for (std::size_t i = 1; i < all.size(); ++i) {
    if (const DatedExport* kept = take_over(std::span(all).first(i), all[i], data))
      in_doubt = {kept, &all[i]};
  }
  Succession result{.has_unconfirmed_rows = in_doubt.first != nullptr && !in_doubt.first->is_retired()};
  if (result.has_unconfirmed_rows)
    data.warnings.push_back(unconfirmed_rows(in_doubt.first->its, in_doubt.second->its, data));

  std::vector<const DatedExport*> export_of(data.inputs.size());
  for (DatedExport& each : all) {
    for (const std::uint32_t input : each.its.inputs) {
      export_of[input] = &each;
      data.inputs[input].is_superseded = each.is_retired();
    }
    // What is left of it is no longer the whole table.
    if (!each.retired.empty()) each.its.coverage.proof = Coverage::Proof::none;
    if (!each.is_retired()) result.exports.push_back(each.its);
  }
  thin_out(data, table, [&](const RowTraits& row) {
    const DatedExport* const of = export_of[row.input];
    return of != nullptr && (of->is_retired() || of->retired.contains(row.client)) ? 0 : row.weight;
  });
  return result;
}

}  // namespace basiscope
