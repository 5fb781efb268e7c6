#include <algorithm>

#include "checks/database.hpp"
#include "database/parts.hpp"
#include "facts/database_sizes.hpp"
#include "report/bounds.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

using Entry = DatabaseSizes::Entry;

/// The tables of a family; or those that have none, apart from the LOBs whose table is not known.
struct Share {
  const TableFamily* family = nullptr;
  bool is_unattributed = false;
  /// In the space of the lists.
  Bytes bytes;
  Mass mass;
  /// The largest first.
  std::vector<const Entry*> tables;

  std::string_view id() const { return family != nullptr ? family->id : ""; }
  Message label() const {
    if (family != nullptr) return family->label;
    return is_unattributed ? say("LOBs of unknown tables") : say("Other tables");
  }
  std::size_t risk() const {
    return static_cast<std::size_t>(family != nullptr ? family->risk : Risk::unknown);
  }
};

class SpaceWriter {
 public:
  SpaceWriter(const Context& context, const DatabaseQuestion& question, Report& report)
      : context_(context), question_(question), report_(report) {
    std::map<std::pair<std::optional<Area>, bool>, Share> by_family;
    for (const Entry& entry : sizes_.tables) {
      if (entry.size->size.count == 0 && entry.size->full_memory.count == 0) continue;
      const bool is_lob = !entry.area && is_lob_segment(name_of(entry));
      Share& share = by_family[{entry.area, is_lob}];
      share.family = entry.area ? &family_of(*entry.area) : nullptr;
      share.is_unattributed = is_lob;
      share.bytes += sizes_.size_of(entry);
      share.mass += mass_of(entry);
      share.tables.push_back(&entry);
      total_ += sizes_.size_of(entry);
      all_ += mass_of(entry);
    }
    for (auto& [key, share] : by_family) {
      std::stable_sort(share.tables.begin(), share.tables.end(), is_larger);
      shares_.push_back(std::move(share));
    }
    std::stable_sort(shares_.begin(), shares_.end(),
                     [](const Share& a, const Share& b) { return a.mass.worth() > b.mass.worth(); });
  }

  void write() {
    warn_of_memory_beside_disk();
    if (shares_.empty()) {
      if (question_.asked_for)
        report_.warnings.push_back({.cause = say("the size lists give no size above 0"),
                                    .remedy = say("Check that the right column is the size.")});
      return;
    }
    if (question_.asked_for)
      report_.main_tables = {question_.family ? "database_tables" : "database_families"};
    add_totals();
    if (question_.family)
      std::erase_if(shares_, [&](const Share& each) { return each.family != &family_of(*question_.family); });
    add_treemap();
    add_families();
    add_tables();
    for (const DatabaseCheck* check : checks::of_database) {
      if (check->of_table == nullptr || question_.family) continue;
      for (const Entry& entry : sizes_.tables) note(check->of_table(entry, context_.facts));
    }
  }

 private:
  static Mass mass_of(const Entry& entry) {
    return {.database = entry.size->disk(), .memory = entry.size->memory};
  }
  static bool is_larger(const Entry* a, const Entry* b) { return mass_of(*a).worth() > mass_of(*b).worth(); }
  static Message sizes_of(const Mass& mass) { return both_sizes(mass.memory.bytes(), mass.disk().bytes()); }
  std::string_view name_of(const Entry& entry) const { return context_.data.names[entry.size->table]; }
  Value share_of(const Mass& mass) const {
    return Value::share(ratio(mass.in(ranked_by_).count, all_.in(ranked_by_).count));
  }
  Value memory_of(const Mass& mass) const { return when(sizes_.has_memory(), mass.memory.bytes()); }
  TableColumn size_column() const { return {"bytes", label_of(sizes_.space), Unit::bytes}; }
  /// People do not need it where the `size_column` is memory already.
  TableColumn memory_column() const {
    return {"memory_bytes", label_of(Space::memory), Unit::bytes, sizes_.space == Space::memory};
  }
  TableColumn share_column() const {
    return {"share", ranked_by_ == sizes_.space ? say("Share") : say("Share of memory"), Unit::share};
  }

  void note(std::optional<Finding> finding) {
    if (finding) report_.findings.push_back(std::move(*finding));
  }

  void warn_of_memory_beside_disk() {
    Bytes memory;
    for (const Entry& entry : sizes_.tables)
      memory += entry.size->is_memory && sizes_.space == Space::disk ? entry.size->size : Bytes();
    if (memory.count == 0) return;
    report_.metrics.push_back(
        {{"database.memory_only_bytes", say("Known only in memory"), memory}, database_section});
    report_.warnings.push_back({.cause = say("for some tables the lists give only their size in memory, "
                                             "{size} in all, which is not added to the sizes on disk",
                                             memory),
                                .remedy = say("Export a list that has their size on disk.")});
  }

  void add_totals() {
    const auto add = [&](std::string_view key, Message label, Bytes bytes, Metric::Rank rank) {
      report_.metrics.push_back({{"database." + std::string(key), std::move(label), bytes},
                                 rank == Metric::Rank::in_a_table ? Phrase() : database_section,
                                 rank});
    };
    const Metric::Rank rank =
        question_.asked_for && !question_.family ? Metric::Rank::headline : Metric::Rank::detail;
    std::array<Mass, risk_labels.size()> by_risk;
    Bytes unattributed;
    for (const Share& share : shares_) {
      by_risk[share.risk()] += share.mass;
      unattributed += share.is_unattributed ? share.bytes : Bytes();
    }
    const bool is_disk = sizes_.space == Space::disk;
    const Phrase in_memory =
        sizes_.has_bound_memory ? say("Listed tables, in memory at most") : say("Listed tables, in memory");
    add("bytes", is_disk ? say("Listed tables, on disk") : in_memory, total_, Metric::Rank::headline);
    if (sizes_.has_memory())
      add("memory_bytes", in_memory, sizes_.memory.bytes(),
          is_disk ? Metric::Rank::headline : Metric::Rank::in_a_table);
    if (sizes_.has_full_memory)
      add("full_memory_bytes", say("In memory, if fully loaded"), sizes_.full_memory.bytes(), rank);
    Table table{"database_risks",
                database_section,
                say("By risk"),
                {{"risk", say("Risk")},
                 size_column(),
                 memory_column(),
                 share_column(),
                 {"meaning", say("What that means")}}};
    for (std::size_t risk = 0; risk < by_risk.size(); ++risk) {
      const Mass& mass = by_risk[risk];
      // The table has both spaces, and a figure only one.
      add(std::string(risk_ids[risk]) + "_bytes", risk_labels[risk], mass.in(sizes_.space),
          mass.has_size() && ranked_by_ == sizes_.space ? rank : Metric::Rank::in_a_table);
      if (mass.has_size())
        table.rows.push_back(
            {risk_labels[risk], mass.in(sizes_.space), memory_of(mass), share_of(mass), risk_meanings[risk]});
    }
    add("unattributed_bytes", say("LOBs of unknown tables"), unattributed, Metric::Rank::in_a_table);
    for (const Share& share : shares_) {
      if (share.family == nullptr) continue;
      const Metric::Rank own =
          share.family->area == question_.family ? Metric::Rank::headline : Metric::Rank::in_a_table;
      const Message its_memory = say("{family}, in memory", share.label());
      add(std::string(share.id()) + ".bytes", is_disk ? say("{family}, on disk", share.label()) : its_memory,
          share.bytes, own);
      if (sizes_.has_memory())
        add(std::string(share.id()) + ".memory_bytes", its_memory, share.mass.memory.bytes(),
            is_disk ? own : Metric::Rank::in_a_table);
    }
    if (!question_.family) report_.add(std::move(table));
    if (unattributed.count > 0)
      report_.gaps.push_back(
          gap(say("Which tables own {size} of LOB segments?", unattributed), TableId::lob_segments));
    if (question_.asked_for)
      report_.assumptions.emplace_back(
          say("A size is not yet a gain: what could go is known only from the ages of the rows. A list of "
              "the largest tables is not the whole database."));
  }

  void add_treemap() {
    constexpr std::int64_t smallest_part = 300;
    Chart chart{{"database",
                 database_section,
                 ranked_by_ == Space::memory ? say("Where the space is, in memory")
                                             : say("Where the space is, on disk"),
                 {{"table", say("Table")},
                  {"bytes", label_of(ranked_by_), Unit::bytes},
                  {"family", say("Family")},
                  {"risk", say("Risk")},
                  {"id", verbatim("id"), Unit::text, true}}},
                Chart::Kind::treemap};
    const Bytes whole = (question_.family && !shares_.empty() ? shares_.front().mass : all_).in(ranked_by_);
    for (const Share& share : shares_) {
      Bytes rest = share.mass.in(ranked_by_);
      std::int64_t others = std::ssize(share.tables);
      for (const Entry* entry : share.tables) {
        const Bytes size = mass_of(*entry).in(ranked_by_);
        if (size.count == 0 || (others > 1 && size.count < whole.count / smallest_part)) break;
        chart.rows.push_back({name_of(*entry), size, share.label(), risk_labels[share.risk()], share.id()});
        rest.count -= size.count;
        --others;
      }
      if (rest.count > 0)
        chart.rows.push_back({say("({tables:# smaller table|# smaller tables})", others), rest, share.label(),
                              risk_labels[share.risk()], share.id()});
    }
    report_.add(std::move(chart));
  }

  /// The first export that would show the ages of its rows. Nothing if there is none, or they are there.
  std::optional<TableId> next_export(const Share& share) const {
    if (share.family == nullptr) return std::nullopt;
    const std::vector<TableId>& exports = share.family->exports;
    if (exports.empty() || std::any_of(exports.begin(), exports.end(), [&](TableId table) {
          return context_.data.has(table) && table_behind(table) == main_table_of(table);
        }))
      return std::nullopt;
    for (const HeaderTable& header : share.family->headers) {
      const bool has_the_largest = std::any_of(
          header.tables.begin(), header.tables.end(),
          [&](const std::string& each) { return matches_pattern(each, name_of(*share.tables.front())); });
      if (has_the_largest && header.stays.empty()) return header.spec.id;
    }
    return exports.front();
  }

  Message largest_tables(const Share& share) const {
    constexpr std::size_t most = 4;
    std::vector<Value> parts(share.tables.size());
    for (std::size_t i = 0; i < std::min(most, parts.size()); ++i)
      parts[i] = say("{table} ({size})", name_of(*share.tables[i]),
                     size_in(ranked_by_, mass_of(*share.tables[i]).in(ranked_by_)));
    return listed(std::move(parts), most);
  }

  void add_families() {
    Table table{"database_families",
                database_section,
                say("By family"),
                {{"family", say("Family")},
                 size_column(),
                 memory_column(),
                 share_column(),
                 {"risk", say("Risk")},
                 {"tables", say("Largest tables")},
                 {"clean_up", say("Its clean-up")}}};
    for (const char* key : {"id", "what", "why", "remedy", "notes", "avoid", "agree_with", "next_export"})
      table.columns.push_back({key, verbatim(key), Unit::text, true});
    const TableFamily none;
    for (const Share& share : shares_) {
      const TableFamily& family = share.family != nullptr ? *share.family : none;
      const std::optional<TableId> next = next_export(share);
      const FamilyCase its{question_,
                           family,
                           share.bytes,
                           sizes_.space,
                           sizes_of(share.mass),
                           share_of(share.mass),
                           largest_tables(share),
                           clean_up_sign(context_, family),
                           next ? spec_of(*next).how : Message()};
      table.rows.push_back({share.label(), share.bytes, memory_of(share.mass), its.share,
                            risk_labels[share.risk()], its.largest_tables, its.clean_up.text, family.id,
                            family.what, family.why, family.remedy, family.notes, family.avoid,
                            family.agree_with, its.next_export});
      const auto is_large = [&](Space space) {
        return share.mass.in(space).count > 0 && share.mass.in(space).count >= all_.in(space).count / 100;
      };
      if (share.family == nullptr || !(question_.family || is_large(Space::disk) || is_large(Space::memory)))
        continue;
      for (const DatabaseCheck* check : checks::of_database) {
        if (check->of_family != nullptr) note(check->of_family(its));
      }
      if (next && (question_.asked_for || !family.has_own_code()))
        report_.gaps.push_back(
            gap(say("{family} takes {size}: how old are its rows, and where are they from?", family.label,
                    its.sizes),
                *next));
    }
    table.printed_rows = table.rows.size();
    report_.add(std::move(table));
  }

  void add_tables() {
    Table table{"database_tables",
                database_section,
                say("The largest tables"),
                {{"table", say("Table")},
                 size_column(),
                 memory_column(),
                 {"full_memory_bytes", say("Fully loaded"), Unit::bytes},
                 {"rows", say("Rows"), Unit::count},
                 {"family", say("Family")},
                 {"risk", say("Risk")}},
                say("With their indexes, LOBs and partitions, as far as the lists show them.")};
    std::vector<std::pair<const Entry*, const Share*>> all;
    for (const Share& share : shares_) {
      for (const Entry* entry : share.tables) all.emplace_back(entry, &share);
    }
    keep_first(all, context_.row_limit, table, [](const auto& a, const auto& b) {
      return is_larger(a.first, b.first) || (!is_larger(b.first, a.first) && a.first < b.first);
    });
    for (const auto& [entry, share] : all) {
      const TableSize& size = *entry->size;
      table.rows.push_back({name_of(*entry),
                            when(!size.is_memory || sizes_.space == Space::memory, size.size),
                            when(size.memory.count > 0 || size.full_memory.count > 0,
                                 at_most(size.has_bound_memory, size.memory.bytes())),
                            when(size.full_memory.count > 0, std::max(size.full_memory, size.memory).bytes()),
                            when(size.rows >= 0, size.rows), share->label(), risk_labels[share->risk()]});
    }
    report_.add(std::move(table));
  }

  const Context& context_;
  const DatabaseQuestion& question_;
  Report& report_;
  const DatabaseSizes& sizes_ = context_.facts.get<DatabaseSizes>();
  /// Memory is what HANA runs out of.
  const Space ranked_by_ = sizes_.memory.count > 0 ? Space::memory : sizes_.space;
  std::vector<Share> shares_;
  Bytes total_;
  Mass all_;
};

}  // namespace

void add_space(const Context& context, const DatabaseQuestion& question, Report& report) {
  SpaceWriter(context, question, report).write();
}

}  // namespace basiscope
