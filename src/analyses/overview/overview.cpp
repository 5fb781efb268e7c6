#include "overview/overview.hpp"

#include "changes/changes.hpp"
#include "facts/complete_runs.hpp"
#include "facts/database_sizes.hpp"
#include "facts/number_ranges.hpp"
#include "facts/stock.hpp"
#include "plan/memory_case.hpp"

#include "util/text.hpp"

namespace basiscope {
namespace {

/// The rows of the overview. The last is for all other families.
constexpr std::array<std::pair<std::string_view, Phrase>, 7> overview_areas{
    {{"jobs", say("Batch jobs")},
     {"spool", say("Spool")},
     {"idocs", say("IDocs")},
     {"messages", say("PI/PO messages")},
     {"buffering", say("Table buffering")},
     {"number_ranges", say("Number ranges")},
     {"", say("Rest of the database")}}};

std::size_t row_of(std::string_view area) {
  return static_cast<std::size_t>(std::find_if(overview_areas.begin(), overview_areas.end() - 1,
                                               [&](const auto& each) { return each.first == area; }) -
                                  overview_areas.begin());
}

/// It is found among the jobs, but it is the spool that suffers.
bool is_spool_clean_up(const Finding* finding) {
  return finding->area == "spool";
}

struct AreaSummary {
  bool is_exported = false;
  std::int64_t critical = 0;
  std::int64_t warnings = 0;
  Message top_issue;
  Gain gain;
  bool is_example = false;
  std::set<std::int64_t> days;

  Value basis() const {
    if (!gain.mass.has_size()) return {};
    const Message kept = days.size() == 1 ? say("{days:# day|# days}", *days.begin())
                                          : say("{least} to {most} days", *days.begin(), *days.rbegin());
    return joined({is_example ? say("{retention} (example)", kept) : kept,
                   when(gain.is_assumed, say("size estimated"))},
                  "; ");
  }
};

void add_areas(const Context& context, Report& report) {
  std::array<AreaSummary, overview_areas.size()> areas;
  for (const InputFile& input : context.data.inputs) {
    if (const std::optional<Area> area = area_of(input.table);
        area && main_table_of(input.table) == table_behind(input.table))
      areas[row_of(family_of(*area).id)].is_exported = true;
  }
  areas[row_of("buffering")].is_exported = context.data.has_buffer_monitors();
  areas[row_of("number_ranges")].is_exported = has_number_levels(context.data);
  areas.back().is_exported = areas.back().is_exported || !context.data.table_sizes.empty();
  for (const Finding& finding : report.findings) {
    if (!finding.counts()) continue;
    const std::vector<const Finding*> others = report.beneath(finding);
    AreaSummary& area = areas[row_of(is_spool_clean_up(&finding) ||
                                             std::any_of(others.begin(), others.end(), is_spool_clean_up)
                                         ? "spool"
                                         : area_of(finding))];
    ++(finding.severity == Severity::critical ? area.critical : area.warnings);
    if (area.top_issue.empty()) area.top_issue = finding.heading();
  }
  Gain all;
  for (const Decision& each : context.facts.get<Plan>().decisions) {
    if (!each.days() || !each.stock->sized()) continue;
    AreaSummary& area = areas[row_of(family_of(each.stock->area).id)];
    area.gain.add(*each.stock, each.removed());
    all.add(*each.stock, each.removed());
    if (each.removed().rows == 0) continue;
    area.days.insert(*each.days());
    area.is_example = area.is_example || each.example;
  }
  Table table{"areas",
              overview_section,
              say("Each area, and the space to gain"),
              {{"area", say("Area")},
               {"state", say("Rating")},
               {"critical", say("Critical"), Unit::count},
               {"warnings", say("Warnings"), Unit::count},
               {"top_issue", say("Top issue")},
               {"gain_bytes", say("Space to gain"), Unit::bytes, true},
               {"gain_memory_bytes", say("Memory to gain"), Unit::bytes},
               {"gain_disk_bytes", say("Disk to gain"), Unit::bytes},
               {"gain_basis", say("Retention")}}};
  const MemoryCase& memory = context.facts.get<MemoryCase>();
  if (all.mass.has_size()) {
    table.note = memory.applies()
                     ? memory.benefit().add(say("The retention plan has the steps."))
                     : say("In all, {sizes} could go; the retention plan has the steps.", all.sizes());
    if (std::any_of(areas.begin(), areas.end(), [](const AreaSummary& each) { return each.is_example; }))
      table.note.add(say("An example retention is not a recommendation."));
    if (!memory.applies())
      table.note.add(say("The database usually frees the space only after a reorganisation."));
  }
  Bytes unassessed;
  for (const DatabaseSizes::Entry& entry : context.facts.get<DatabaseSizes>().tables) {
    if (entry.area && entry.is_cleaned && !family_of(*entry.area).exports.empty() &&
        stock_of(context.facts, *entry.area) == nullptr)
      unassessed += context.facts.get<DatabaseSizes>().size_of(entry);
  }
  if (unassessed.count > 0)
    table.note.add(
        say("Another {size} of technical tables are not assessed, since the ages of their rows were not "
            "exported.",
            size_in(context.facts.get<DatabaseSizes>().space, unassessed)));
  const bool is_judged = report.scrutiny.allows_green();
  for (std::size_t i = 0; const AreaSummary& area : areas) {
    const bool has_findings = !area.top_issue.empty();
    table.rows.push_back({overview_areas[i++].second,
                          area.critical > 0   ? say("red")
                          : has_findings      ? say("yellow")
                          : !area.is_exported ? say("not exported")
                          : is_judged         ? say("green")
                                              : say("not rated"),
                          when(has_findings, area.critical), when(has_findings, area.warnings),
                          area.top_issue, area.gain.bytes(), area.gain.memory(), area.gain.disk(),
                          area.basis()});
  }
  report.add(std::move(table));
}

void add_growth(const Facts& facts, Table& changes) {
  Growth all;
  std::pair<Bytes, Name> most{};
  for (const DatabaseSizes::Entry& entry : facts.get<DatabaseSizes>().tables) {
    const std::optional<Growth> growth = facts.get<DatabaseSizes>().growth_of(*entry.size);
    if (!growth || facts.get<DatabaseSizes>().size_of(entry).count == 0) continue;
    all.bytes += growth->bytes;
    all.days = std::max(all.days, growth->days);
    most = std::max(most, std::pair(growth->bytes, entry.size->table));
  }
  if (all.days == 0) return;
  const Message change = size_in(facts.get<DatabaseSizes>().space, Bytes{std::abs(all.bytes.count)});
  Message text = all.bytes.count < 0
                     ? say("The listed tables shrank by {size} in {days:# day|# days}.", change, all.days)
                     : say("The listed tables grew by {size} in {days:# day|# days}.", change, all.days);
  if (most.first.count > 0)
    text.add(say("{table} grew most, by {size}.", facts.data.names[most.second], most.first));
  changes.rows.push_back({say("Size"), text});
}

void add_cancellations(const Context& context, Table& changes) {
  const std::int64_t days_before =
      std::min<Seconds>(7, (context.now - context.facts.get<runs_complete_from>()) / one_day - 1);
  if (!context.facts.get<runs_complete_from>() || days_before < 1 ||
      context.data.coverage(TableId::jobs).has_unsure_statuses)
    return;
  std::array<std::int64_t, 2> cancelled{};
  for (const JobRun& run : context.data.runs) {
    if (run.status != JobStatus::aborted) continue;
    if (const Seconds age = context.now - (run.end ? run.end : run.when());
        age >= 0 && age < (days_before + 1) * one_day)
      cancelled[age < one_day ? 0 : 1] += run.weight;
  }
  changes.rows.push_back(
      {say("Cancelled runs"),
       say("{cancelled} in the last 24 hours, against {usual:.1} a day in the {days:# day|# days} before.",
           cancelled[0], ratio(cancelled[1], days_before), days_before)});
}

}  // namespace

void add_overview(const Context& context, const std::vector<Source>& files,
                  std::span<const Acceptance> accepted, Report& report) {
  add_areas(context, report);
  Table changes{"changes",
                overview_section,
                say("What has changed"),
                {{"what", say("What")}, {"change", say("Change")}}};
  if (const auto history = std::find_if(files.begin(), files.end(), is_history); history != files.end()) {
    const HistoryStore store(*history);
    changes.rows = changes_in_findings({store, store.system(report.system), accepted, report});
  }
  if (changes.rows.empty())
    changes.note =
        say("New and resolved findings are shown once a history has an earlier state of this system.");
  add_cancellations(context.in(Area::jobs), changes);
  add_growth(context.facts, changes);
  if (changes.rows.empty())
    changes.rows.push_back({say("Not known"), say("There is no earlier state to compare with.")});
  report.add(std::move(changes));
}

}  // namespace basiscope
