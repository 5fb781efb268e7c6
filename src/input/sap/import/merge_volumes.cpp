#include <map>
#include <set>

#include "sap/idoc_status.hpp"

#include "sap/import/merge.hpp"
#include "sap/import/merge_in_place.hpp"

namespace basiscope {
namespace {

void merge_idocs(Snapshot& snapshot) {
  IdocData& idocs = snapshot.idocs;
  // Of two exports without a date, the later has the newer IDocs.
  std::vector<UtcTime> newest(snapshot.inputs.size());
  for (const Idoc& idoc : idocs.controls) {
    UtcTime& time = newest[idocs.kinds[idoc.kind].input];
    time = std::max(time, idoc.created);
  }
  const auto recency = [&](const Idoc& idoc) {
    using enum IdocStatusInfo::Class;
    const IdocKind& kind = idocs.kinds[idoc.kind];
    const IdocStatusInfo::Class reached = idoc_status(kind.status).kind;
    const InputFile& input = snapshot.inputs[kind.input];
    return std::tuple(reached == success || reached == closed, input.exported, newest[kind.input],
                      reached == error, input.fields.size(), idoc.kind);
  };
  const auto is_of_counts = [&](const Idoc& idoc) {
    return snapshot.inputs[idocs.kinds[idoc.kind].input].fields.contains(count_field);
  };
  std::int64_t foreign = 0;
  const auto are_one = [&](const Idoc& a, const Idoc& b) {
    if (!a.key.matches(b.key)) return false;
    // One export shows an IDoc once, so there another time of creation means that the number was cut short.
    if (idocs.kinds[a.kind].input == idocs.kinds[b.kind].input) return a.created == b.created;
    // A file of counts is later reduced by the rows of other files, so it must not lose them here too.
    if (is_of_counts(a) || is_of_counts(b)) return false;
    const bool is_foreign = a.created && b.created && std::abs(a.created - b.created) >= one_day;
    foreign += is_foreign ? 1 : 0;
    return !is_foreign;
  };
  snapshot.merged_rows[TableId::idocs] = merge_in_place(
      idocs.controls, [](const Idoc& a, const Idoc& b) { return a.key < b.key; }, are_one,
      [&](const Idoc& a, const Idoc& b) { return recency(a) > recency(b); });

  if (foreign > 0) {
    snapshot.warnings.push_back(
        {.file = "EDIDC",
         .cause = say("{numbers:# IDoc number is|# IDoc numbers are} in two files with different days of "
                      "creation, so the files may be of two systems; all rows count",
                      foreign),
         .remedy = say("Give the exports of one system at a time.")});
  }

  const auto neither = [](const auto& /*a*/, const auto& /*b*/) { return false; };
  const auto place = [](const IdocStatusRow& row) {
    return std::tuple(row.key.number(), row.counter, row.time, row.key.client());
  };
  snapshot.merged_rows[TableId::idoc_statuses] = merge_in_place(
      idocs.statuses, [&](const IdocStatusRow& a, const IdocStatusRow& b) { return place(a) < place(b); },
      [](const IdocStatusRow& a, const IdocStatusRow& b) {
        return a.counter != 0 && a.counter == b.counter && a.time == b.time && a.key.matches(b.key);
      },
      neither);
  snapshot.merged_rows[TableId::idoc_segments] = merge_in_place(
      idocs.segments,
      [](const IdocSegment& a, const IdocSegment& b) {
        return std::pair(a.key, a.counter) < std::pair(b.key, b.counter);
      },
      [](const IdocSegment& a, const IdocSegment& b) {
        return a.counter != 0 && a.counter == b.counter && a.key.matches(b.key);
      },
      neither);
}

void merge_message_copies(Snapshot& snapshot) {
  const auto copy_key = [](const MessageCopy& copy) { return std::tuple(copy.id, copy.kind, copy.detail); };
  const auto order = [&](const MessageCopy& a, const MessageCopy& b) { return copy_key(a) < copy_key(b); };
  sort_by_hash(std::span(snapshot.message_copies), order);
  snapshot.merged_rows[TableId::staged_messages] = merge_in_place(
      snapshot.message_copies, order,
      [&](const MessageCopy& a, const MessageCopy& b) {
        return a.id != 0 && a.detail != 0 && copy_key(a) == copy_key(b);
      },
      [](const MessageCopy& a, const MessageCopy& b) { return a.size > b.size; });
}

/// An hour's answer repeats part of its day's. The longest intervals count.
void drop_repeated_traffic(Snapshot& snapshot) {
  std::map<std::uint16_t, Traffic> by_file;
  for (const Traffic& row : snapshot.traffic) by_file.emplace(row.input, row);
  std::set<std::uint16_t> repeats;
  for (const auto& [file, row] : by_file) {
    for (const auto& [other_file, other] : by_file) {
      const bool overlaps =
          row.component == other.component && row.begin < other.end && other.begin < row.end;
      if (!overlaps ||
          std::pair(row.end - row.begin, other_file) >= std::pair(other.end - other.begin, file) ||
          !repeats.insert(file).second)
        continue;
      snapshot.warnings.push_back(
          {.file = snapshot.inputs[file].name,
           .cause = say("its interval overlaps that of another file, so it is left out")});
    }
  }
  std::erase_if(snapshot.traffic, [&](const Traffic& row) { return repeats.contains(row.input); });
}

}  // namespace

void merge_volumes(Snapshot& snapshot) {
  merge_idocs(snapshot);
  merge_message_copies(snapshot);
  drop_repeated_traffic(snapshot);
}

}  // namespace basiscope
