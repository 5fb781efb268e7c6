#include <fmt/format.h>
#include <algorithm>

#include "database/parts.hpp"
#include "facts/database_sizes.hpp"
#include "facts/retention_settings.hpp"
#include "rules/database.hpp"
#include "sap/housekeeping_programs.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

using Entry = DatabaseSizes::Entry;

constexpr std::array risk_labels{"Technical", "In flight",           "Audit",
                                 "Business",  "Never to be cleaned", "Unknown"};
constexpr std::array risk_meanings{"Basis decides, once the rows are old enough",
                                   "Unfinished business data: resolve it, and never delete it by age",
                                   "Archive only, and the owner must agree",
                                   "The owner decides; archive only",
                                   "No retention applies",
                                   "Find out what it is before you touch it"};

/// The tables of a family; or those that have none, apart from the LOBs whose table is not known.
struct Share {
  const TableFamily* family = nullptr;
  bool is_unattributed = false;
  Bytes bytes;
  /// The largest first.
  std::vector<const Entry*> tables;

  std::string_view id() const { return family != nullptr ? family->id : ""; }
  std::string_view label() const {
    return family != nullptr ? family->label : is_unattributed ? "LOBs of unknown tables" : "Other tables";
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
      if (sizes_.size_of(entry).count == 0) continue;
      const bool is_lob = !entry.area && is_lob_segment(name_of(entry));
      Share& share = by_family[{entry.area, is_lob}];
      share.family = entry.area ? &family_of(*entry.area) : nullptr;
      share.is_unattributed = is_lob;
      share.bytes += entry.size->size;
      share.tables.push_back(&entry);
      total_ += entry.size->size;
    }
    for (auto& [key, share] : by_family) {
      std::stable_sort(share.tables.begin(), share.tables.end(), is_larger);
      shares_.push_back(std::move(share));
    }
    std::stable_sort(shares_.begin(), shares_.end(),
                     [](const Share& a, const Share& b) { return a.bytes > b.bytes; });
  }

  void write() {
    warn_of_memory_beside_disk();
    if (shares_.empty()) {
      if (question_.asked_for)
        report_.warnings.push_back({.cause = say("the size lists give no size above 0"),
                                    .remedy = say("Check that the right column is the size.")});
      return;
    }
    add_totals();
    if (question_.family)
      std::erase_if(shares_, [&](const Share& each) { return each.family != &family_of(*question_.family); });
    add_treemap();
    add_families();
    add_tables();
  }

 private:
  static bool is_larger(const Entry* a, const Entry* b) { return a->size->size > b->size->size; }
  std::string_view name_of(const Entry& entry) const { return context_.data.names[entry.size->table]; }
  Value share_of(Bytes bytes) const { return Value::share(ratio(bytes.count, total_.count)); }
  std::string size_label() const { return sizes_.is_memory ? "In memory" : "On disk"; }

  void warn_of_memory_beside_disk() {
    Bytes memory;
    for (const Entry& entry : sizes_.tables)
      memory += entry.size->is_memory && !sizes_.is_memory ? entry.size->size : Bytes();
    if (memory.count == 0) return;
    report_.metrics.push_back(
        {{"database.memory_only_bytes", say("Known only in memory"), memory}, database_section});
    report_.warnings.push_back(
        {.cause = fmt::format("for some tables the lists give only their size in memory, {} in all, which is "
                              "not added to the sizes on disk",
                              format_bytes(memory)),
         .remedy = say("Export a list that has their size on disk.")});
  }

  void add_totals() {
    const auto add = [&](std::string key, std::string label, Bytes bytes, Metric::Rank rank) {
      report_.metrics.push_back({{"database." + std::move(key), std::move(label), bytes},
                                 rank == Metric::Rank::in_a_table ? Phrase() : database_section,
                                 rank});
    };
    const Metric::Rank rank =
        question_.asked_for && !question_.family ? Metric::Rank::headline : Metric::Rank::detail;
    std::array<Bytes, risk_labels.size()> by_risk;
    Bytes unattributed;
    for (const Share& share : shares_) {
      by_risk[share.risk()] += share.bytes;
      unattributed += share.is_unattributed ? share.bytes : Bytes();
    }
    add("bytes", "Listed tables, " + lower(size_label()), total_, Metric::Rank::headline);
    Table table{"database_risks",
                database_section,
                say("By risk"),
                {{"risk", say("Risk")},
                 {"bytes", size_label(), Unit::bytes},
                 {"share", say("Share"), Unit::share},
                 {"meaning", say("What that means")}}};
    for (std::size_t risk = 0; risk < by_risk.size(); ++risk) {
      add(fmt::format("{}_bytes", risk_ids[risk]), risk_labels[risk], by_risk[risk],
          by_risk[risk].count > 0 ? rank : Metric::Rank::in_a_table);
      if (by_risk[risk].count > 0)
        table.rows.push_back(
            {risk_labels[risk], by_risk[risk], share_of(by_risk[risk]), risk_meanings[risk]});
    }
    add("unattributed_bytes", "LOBs of unknown tables", unattributed, Metric::Rank::in_a_table);
    for (const Share& share : shares_) {
      if (share.family != nullptr)
        add(fmt::format("{}.bytes", share.id()), std::string(share.label()), share.bytes,
            share.family->area == question_.family ? Metric::Rank::headline : Metric::Rank::in_a_table);
    }
    if (!question_.family) report_.add(std::move(table));
    if (unattributed.count > 0)
      report_.gaps.push_back(
          gap(fmt::format("Which tables own {} of LOB segments?", format_bytes(unattributed)),
              TableId::lob_segments));
    if (question_.asked_for)
      report_.assumptions.emplace_back(
          "A size is not yet a gain: what could go is known only from the ages of the rows. A list of the "
          "largest "
          "tables is not the whole database.");
  }

  void add_treemap() {
    constexpr std::int64_t smallest_part = 300;
    Chart chart{{"database",
                 database_section,
                 say("Where the space is"),
                 {{"table", say("Table")},
                  {"bytes", size_label(), Unit::bytes},
                  {"family", say("Family")},
                  {"risk", say("Risk")},
                  {"id", say("id"), Unit::text, true}}},
                Chart::Kind::treemap};
    const Bytes whole = question_.family && !shares_.empty() ? shares_.front().bytes : total_;
    for (const Share& share : shares_) {
      Bytes rest = share.bytes;
      std::int64_t others = std::ssize(share.tables);
      for (const Entry* entry : share.tables) {
        if (others > 1 && entry->size->size.count < whole.count / smallest_part) break;
        chart.rows.push_back(
            {name_of(*entry), entry->size->size, share.label(), risk_labels[share.risk()], share.id()});
        rest.count -= entry->size->size.count;
        --others;
      }
      if (others > 0)
        chart.rows.push_back({fmt::format("({})", counted(others, "smaller table")), rest, share.label(),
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

  std::string largest_tables(const Share& share) const {
    constexpr std::size_t most = 4;
    std::vector<std::string> parts;
    for (const Entry* entry : std::span(share.tables).first(std::min(most, share.tables.size())))
      parts.push_back(fmt::format("{} ({})", name_of(*entry), format_bytes(entry->size->size)));
    return join(parts, ", ") +
           (share.tables.size() > most
                ? " and " + format_count(std::ssize(share.tables) - std::ssize(parts)) + " more"
                : "");
  }

  void explain(const Share& share, const CleanUpSign& clean_up, const std::string& next) {
    const TableFamily& family = *share.family;
    report_.findings.push_back(
        {.rule = rules::database_family,
         .severity = Severity::info,
         .subject = std::string(family.label),
         .summary = std::string(trim(fmt::format("{} {}, or {} of the list. {} {}", format_bytes(share.bytes),
                                                 lower(size_label()), share_of(share.bytes).display(),
                                                 family.what, family.why))),
         .evidence = {{"family", say("Family"), family.id},
                      {"bytes", size_label(), share.bytes},
                      {"tables", say("Tables"), largest_tables(share)},
                      {"risk", say("Risk"),
                       fmt::format("{}. {}", risk_labels[share.risk()], risk_meanings[share.risk()])},
                      {"clean_up", say("Its clean-up"), clean_up.text},
                      {"notes", say("SAP Notes"), family.notes},
                      {"avoid", say("To avoid the growth"), family.avoid},
                      {"unconfirmed", say("Unconfirmed"), family.unconfirmed}},
         .action = std::string(trim(fmt::format("{} Agree it with {}.{}", family.remedy, family.agree_with,
                                                next.empty() ? "" : " To learn what could go: " + next))),
         .impact = static_cast<double>(share.bytes.count)});
  }

  void check_clean_up(const Share& share, const CleanUpSign& clean_up) {
    constexpr Bytes notable{std::int64_t{10} << 30U};
    const TableFamily& family = *share.family;
    const bool is_audited = std::any_of(
        housekeeping_programs.begin(), housekeeping_programs.end(), [&](const HousekeepingProgram& each) {
          return std::count(family.programs.begin(), family.programs.end(), each.program) > 0;
        });
    if (!clean_up.is_missing || is_audited || family.risk != Risk::technical || share.bytes < notable) return;
    report_.findings.push_back(
        {.rule = rules::database_no_clean_up,
         .subject = std::string(family.label),
         .summary = fmt::format("These tables take {}, but {}.", format_bytes(share.bytes), clean_up.text),
         .evidence = {{"family", say("Family"), family.id},
                      {"bytes", size_label(), share.bytes},
                      {"tables", say("Tables"), largest_tables(share)}},
         .action = fmt::format("{} Agree the retention with {}. The retention plan gives the steps.",
                               family.remedy, family.agree_with),
         .impact = static_cast<double>(share.bytes.count)});
  }

  void add_families() {
    Table table{"database_families",
                database_section,
                say("By family"),
                {{"family", say("Family")},
                 {"bytes", size_label(), Unit::bytes},
                 {"share", say("Share"), Unit::share},
                 {"risk", say("Risk")},
                 {"tables", say("Largest tables")},
                 {"clean_up", say("Its clean-up")}}};
    for (const char* key : {"id", "what", "why", "remedy", "notes", "avoid", "agree_with", "next_export"})
      table.columns.push_back({key, key, Unit::text, true});
    const TableFamily none;
    for (const Share& share : shares_) {
      const TableFamily& family = share.family != nullptr ? *share.family : none;
      const CleanUpSign clean_up = clean_up_sign(context_, family);
      const std::optional<TableId> next = next_export(share);
      const Message how = next ? spec_of(*next).how : Message();
      table.rows.push_back({share.label(), share.bytes, share_of(share.bytes), risk_labels[share.risk()],
                            largest_tables(share), clean_up.text, family.id, family.what, family.why,
                            family.remedy, family.notes, family.avoid, family.agree_with, how});
      if (share.family == nullptr || (share.bytes.count < total_.count / 100 && !question_.family)) continue;
      check_clean_up(share, clean_up);
      if (question_.asked_for) explain(share, clean_up, how);
      if (next && (question_.asked_for || !family.has_own_code()))
        report_.gaps.push_back(gap(fmt::format("{} takes {}: how old are its rows, and where are they from?",
                                               family.label, format_bytes(share.bytes)),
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
                 {"bytes", size_label(), Unit::bytes},
                 {"memory_bytes", say("Memory"), Unit::bytes},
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
      table.rows.push_back({name_of(*entry), size.size,
                            when(size.memory.count > 0 && !size.is_memory, size.memory),
                            when(size.rows >= 0, size.rows), share->label(), risk_labels[share->risk()]});
    }
    report_.add(std::move(table));
  }

  const Context& context_;
  const DatabaseQuestion& question_;
  Report& report_;
  const DatabaseSizes& sizes_ = context_.facts.get<DatabaseSizes>();
  std::vector<Share> shares_;
  Bytes total_;
};

}  // namespace

void add_space(const Context& context, const DatabaseQuestion& question, Report& report) {
  SpaceWriter(context, question, report).write();
}

}  // namespace basiscope
