#include "plan/change_request.hpp"

#include <fmt/format.h>

#include <utility>

#include "facts/cut_offs.hpp"
#include "plan/idle_patterns.hpp"
#include "plan/recipes.hpp"
#include "report/annex.hpp"
#include "rules/analysis.hpp"
#include "rules/plan.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

constexpr Phrase request_section = say("Change request");

/// It writes an archive, where the others only delete.
bool archives(const Recipe& recipe) {
  const TableFamily& family = family_of(recipe.decision->stock->area);
  return family.archives && family.area != Area::messages;
}

/// A document shortens a very long cell, which would drop names that a step excludes. So such a step goes on
/// in further rows.
void add_step(std::string place, std::string_view text, Table& table) {
  constexpr std::size_t longest = 1200;
  while (!text.empty()) {
    const std::size_t end = text.size() > longest ? text.rfind(' ', longest) : std::string_view::npos;
    table.rows.push_back({std::exchange(place, "..."), text.substr(0, end)});
    text = end == std::string_view::npos ? "" : text.substr(end + 1);
  }
}

class RequestWriter {
 public:
  RequestWriter(const Context& context, const ChangeRequestSettings& settings, Report& report)
      : context_(context),
        settings_(settings),
        report_(report),
        decisions_(context.facts.get<Plan>().decisions),
        recipes_(recipes_for(decisions_, context.facts)),
        idle_(idle_patterns(context.facts)) {
    for (const IdlePattern& idle : idle_) {
      if (!idle.meant.empty()) throw Failure(idle.diagnostic());
    }
    if (std::erase_if(recipes_, [](const Recipe& each) { return each.decision->example; }) > 0 &&
        recipes_.empty())
      throw Failure({.cause = say("a change request cannot rest on example retentions"),
                     .remedy = say("Choose a retention or a budget first.")});
    if (recipes_.empty())
      throw Failure({.cause = say("these retentions remove nothing, so there is no change to request"),
                     .remedy = say("Look at the plan, which says what stays and why.")});
    for (const Finding& finding : report.findings) {
      if (finding.rule.id == rules::plan_no_fit.id)
        throw Failure({.cause = say("no allowed retentions fit the budget"),
                       .remedy = say("Raise it, or choose the retentions yourself.")});
    }
    std::stable_sort(recipes_.begin(), recipes_.end(),
                     [](const Recipe& a, const Recipe& b) { return a.removed.bytes() > b.removed.bytes(); });
  }

  void write() {
    report_.title = say("Change request for a clean-up");
    report_.is_paper = true;
    report_.key_parts.clear();
    report_.charts.clear();
    report_.metrics.clear();
    Table open_points = open_points_table();
    report_.tables.clear();
    Table idle = idle_patterns_table();
    add_request();
    if (const std::int64_t points =
            std::ssize(open_points.rows) + std::ssize(idle.rows) + std::ssize(report_.warnings);
        points > 0)
      report_.verdict +=
          fmt::format(" First clear up the {} below.",
                      points == 1 ? "point or warning" : std::to_string(points) + " points and warnings");
    add(std::move(open_points));
    add(std::move(idle));
    add_scope();
    add_what_stays();
    add_risks();
    add_approvers();
    add_steps();
    add_checks();
    report_.main_tables = report_.key_parts;
    report_.findings.clear();
    report_.rating = Rating::unrated;
  }

 private:
  void add(Table table) {
    if (table.rows.empty()) return;
    if (table.section.empty()) table.section = request_section;
    table.printed_rows = table.rows.size();
    report_.key_parts.push_back(table.id);
    report_.add(std::move(table));
  }

  std::string field(const char* key) const {
    return settings_.fields.contains(key) ? settings_.fields.at(key) : blank_field;
  }

  /// A step that several classes share is written once.
  void add_steps() {
    std::map<std::string, std::string> written;
    for (std::size_t number = 1; const Recipe& recipe : recipes_) {
      Table table{fmt::format("request_steps:{}", number),
                  annex_section,
                  fmt::format("Annex {}: Steps for {}", number, recipe.label),
                  {{"step", say("Step")}, {"next", say("What to do")}}};
      for (std::size_t nth = 1; const std::string& step : recipe.steps) {
        const std::string place = fmt::format("{}.{}", number, nth++);
        const auto [first, is_new] = written.try_emplace(step, place);
        add_step(place, is_new || step.size() < 120 ? step : "As in step " + first->second + '.', table);
      }
      add(std::move(table));
      ++number;
    }
  }

  /// It has all of them, and so takes the place of their warnings.
  Table idle_patterns_table() {
    Table table{"request_idle_patterns",
                {},
                say("Patterns that protect nothing"),
                {{"class", say("Class")}, {"pattern", say("Pattern")}, {"why", say("Why")}},
                say("Check that these are written as SAP writes them.")};
    for (const IdlePattern& idle : idle_) {
      const std::string cause = idle.diagnostic().cause;
      std::erase_if(report_.warnings, [&](const Diagnostic& each) { return each.cause.text() == cause; });
      table.rows.push_back(
          {idle.rule->name, idle.pattern,
           fmt::format("{}: {}", family_of(idle.rule->area).label,
                       idle.is_area_exported ? "no exported row matches it."
                                             : "not exported, and not part of this change.")});
    }
    return table;
  }

  Table open_points_table() const {
    constexpr std::size_t most = 6;
    Table table{"request_open_points",
                {},
                say("To clear up before the change"),
                {{"point", say("Point")}, {"next", say("Detail")}}};
    for (const Finding& finding : report_.findings) {
      if (finding.rule.id == rules::plan_action.id || finding.rule.id == rules::growth_limit.id) continue;
      if (table.rows.size() < most)
        table.rows.push_back({fmt::format("{}: {}", finding.rule.title.text(), finding.subject),
                              finding.summary + ' ' + finding.action});
      else
        table.note = fmt::format("The retention plan has {} more.", ++table.left_out);
    }
    table.left_out = 0;
    return table;
  }

  void add_request() {
    Gain gain;
    bool is_assumed = false;
    bool has_all_sizes = true;
    std::int64_t younger = 0;
    for (const Recipe& recipe : recipes_) {
      gain.add(*recipe.decision->stock, recipe.removed);
      younger += recipe.also_removed_rows;
      is_assumed = is_assumed || recipe.decision->stock->assumed;
      has_all_sizes = has_all_sizes && recipe.decision->stock->sized;
    }
    const Value bytes = when(gain.mass.bytes().count > 0, gain.bytes());
    report_.verdict = fmt::format(
        "We ask to remove {}{}. After that, the same steps remove each row when it has passed its "
        "retention.{}",
        say("{rows:# row|# rows}", gain.rows()),
        bytes.empty() ? ""
                      : fmt::format(", which frees {}{}", is_assumed && !bytes.is_bound ? "about " : "",
                                    bytes.display()),
        has_all_sizes ? "" : " The gain leaves out the rows whose size was not exported.");
    if (younger > 0)
      report_.verdict += fmt::format(
          " The Delete job goes by each message's own expiry, so this includes {} younger than the "
          "retention.",
          counted(younger, "message that is", "messages that are"));
    report_.metrics = {{{"request.rows", say("Rows to remove"), gain.rows()}, {}, Metric::Rank::in_a_table},
                       {{"request.bytes", say("Gain"), bytes}, {}, Metric::Rank::in_a_table}};
    std::string reason = fmt::format(
        "These rows are older than their retention{}. They take space in the database and in each backup.",
        younger > 0 ? ", or have expired" : "");
    for (const Finding& finding : report_.findings) {
      if (finding.rule.id == rules::growth_limit.id && !context_.facts.settings.budget)
        reason += ' ' + finding.summary;
    }
    Table table{
        "request",
        {},
        say("The request"),
        {{"field", say("Field")}, {"value", say("Value")}},
        {},
        {{"System", report_.system.empty() ? blank_field : report_.system}, {"Technical reason", reason}}};
    for (const auto& [key, label] : ChangeRequestSettings::keys) {
      if (std::string_view(key) != "archive" || std::any_of(recipes_.begin(), recipes_.end(), archives))
        table.rows.push_back({label, field(key)});
    }
    add(std::move(table));
  }

  void add_scope() {
    Table table{
        "request_scope",
        {},
        say("Scope, and the gain"),
        {{"class", say("Data")},
         {"keep_days", say("Keep (days)"), Unit::count},
         {"rows", say("Rows to remove"), Unit::count},
         {"also_removed_rows", say("Of those, younger"), Unit::count},
         {"bytes", say("Gain"), Unit::bytes},
         {"method", say("How")},
         {"basis", say("Basis of the gain")}},
        say("The annex has the steps, in this order. The figures are those of the export. A step that "
            "counts days takes more on a later day, and "
            "the jobs that the steps schedule go on deleting each day. The database usually frees the "
            "space only after a reorganisation, which is not part of this change.")};
    for (const Recipe& recipe : recipes_) {
      const Stock& stock = *recipe.decision->stock;
      std::string basis = !stock.sized    ? "No sizes were exported"
                          : stock.assumed ? "Usual row lengths"
                                          : "Exported sizes";
      if (stock.has_bound_sizes)
        basis += "; " + (!stock.has_bound_rows ? "the export may not be whole" : why_fewer_go(stock).text());
      table.rows.push_back(
          {recipe.label, recipe.decision->days().value_or(0), recipe.gain().rows(),
           when(recipe.also_removed_rows > 0, recipe.also_removed_rows), recipe.gain().bytes(),
           fmt::format("{} ({})", archives(recipe) ? "Archive" : "Delete", recipe.program), basis});
    }
    add(std::move(table));
  }

  bool is_requested(const Decision& decision) const {
    return std::any_of(recipes_.begin(), recipes_.end(), [&](const Recipe& each) {
      return each.decision == &decision ||
             (each.decision->stock == decision.stock && family_of(decision.stock->area).has_one_retention());
    });
  }

  /// It has steps, or the user has chosen a retention for it.
  bool is_concerned(const Stock& stock) const {
    return std::any_of(decisions_.begin(), decisions_.end(), [&](const Decision& each) {
      return each.stock == &stock && ((each.wanted_days && !each.example) || is_requested(each));
    });
  }

  void add_what_stays() {
    Table table{"request_stays",
                {},
                say("What stays, and why"),
                {{"class", say("Data")}, {"rows", say("Rows that stay"), Unit::count}, {"why", say("Why")}}};
    for (const Decision& each : decisions_) {
      if (!is_concerned(*each.stock)) continue;
      const RetentionClass& rule = each.its->rule;
      const std::int64_t rows = each.its->total().rows - (is_requested(each) ? each.removed().rows : 0);
      const std::int64_t younger = rows - each.blocked_rows() - each.protected_rows();
      std::vector<std::string> why;
      if (rule.hold) {
        why.emplace_back("It is under a hold.");
      } else if (!is_requested(each) && (each.example || !each.wanted_days)) {
        why.emplace_back("They are not part of this change.");
      } else {
        if (younger > 0)
          why.push_back(fmt::format("{} within the retention{}.", counted(younger, "is", "are"),
                                    each.stock->area == Area::jobs ? ", or not ended"
                                    : each.due().rows > each.removed().rows
                                        ? ", or of the day on which it ends"
                                        : ""));
        if (each.blocked_rows() > 0)
          why.push_back(fmt::format("{} older, but not removable because of status or expiry.",
                                    counted(each.blocked_rows(), "is", "are")));
        if (each.protected_rows() > 0)
          why.push_back(fmt::format("{} protected by a minimum or a hold.",
                                    counted(each.protected_rows(), "is", "are")));
      }
      if (!rule.hold && rule.least_days() > 0)
        why.push_back(fmt::format("Their minimum is {}.", counted(rule.least_days(), "day")));
      if (!rule.reason.empty()) why.push_back("Reason: " + rule.reason);
      table.rows.push_back({label_of(each), rows, join(why, " ")});
    }
    table.note = say("No other area is touched.");
    add(std::move(table));
  }

  void add_risks() {
    Table table{"request_risks",
                {},
                say("Risk, fallback and archive space"),
                {{"program", say("Program")},
                 {"risk", say("Risk")},
                 {"fallback", say("Fallback")},
                 {"archive_bytes", say("Archive space"), Unit::bytes}},
                say("Until its test or count has been checked, a step can be stopped without any loss.")};
    std::map<std::string_view, std::pair<const Recipe*, Gain>> programs;
    for (const Recipe& recipe : recipes_)
      programs.try_emplace(recipe.program, &recipe, Gain())
          .first->second.second.add(*recipe.decision->stock, recipe.removed);
    for (const auto& [program, entry] : programs) {
      const Recipe& recipe = *entry.first;
      const Area area = recipe.decision->stock->area;
      table.rows.push_back(
          {program,
           std::string(archives(recipe)
                           ? "The rows leave the database, and are then only in the archive files."
                           : "The rows are deleted for good.") +
               (area == Area::jobs       ? " The jobs' logs go too, and their spool requests may."
                : area == Area::messages ? " The setting holds for all interfaces."
                                         : "") +
               " A wrong variant removes other rows.",
           archives(recipe)
               ? "Before the delete run, nothing is lost. After it, the data is read from the archive files."
               : "Stop the job. Deleted rows come back only from a backup of the database.",
           when(archives(recipe), entry.second.bytes())});
    }
    table.note += std::any_of(recipes_.begin(), recipes_.end(), archives)
                      ? " The archive space is the size of the rows in the database. The real size of the "
                        "files is known only after the first run."
                      : " No archive space is needed.";
    add(std::move(table));
  }

  void add_checks() {
    Table table{
        "request_checks",
        annex_section,
        say("How to verify it afterwards"),
        {{"class", say("Data")}, {"next", say("Expected")}, {"checked", say("Checked by")}},
        say("Export the same tables again, and make the plan with the same retentions. A history that "
            "has both exports shows what was really freed.")};
    for (const Recipe& recipe : recipes_) {
      table.rows.push_back(
          {recipe.label,
           fmt::format(
               "The log of the run shows {}{}. No removable row from before {} is left.{}",
               recipe.gain().has_bound_rows ? "" : "about ", say("{rows:# row|# rows}", recipe.gain().rows()),
               format_day(
                   context_.data
                       .local(CutOffs(recipe.table, context_.facts).at(recipe.decision->days().value_or(0)))
                       .day()),
               recipe.blocked_rows == 0
                   ? ""
                   : fmt::format(" The {} are still there.", counted(recipe.blocked_rows, "blocked row"))),
           blank_field});
    }
    add(std::move(table));
  }

  void add_approvers() {
    std::vector<std::string> roles = settings_.approvers;
    if (roles.empty()) roles.emplace_back("Basis");
    for (const Recipe& recipe :
         settings_.approvers.empty() ? std::span<const Recipe>(recipes_) : std::span<const Recipe>()) {
      std::string role(recipe.agree_with.substr(0, recipe.agree_with.find(", since")));
      if (!role.empty()) role.front() = to_upper(role.front());
      if (!role.empty() && !contains(role, "Basis") && std::count(roles.begin(), roles.end(), role) == 0)
        roles.push_back(role);
    }
    Table table{"request_approvers",
                {},
                say("Approval"),
                {{"role", say("Approver")},
                 {"name", say("Name")},
                 {"date", say("Date")},
                 {"signature", say("Signature")}}};
    for (const std::string& role : roles) table.rows.push_back({role, blank_field, blank_field, blank_field});
    add(std::move(table));
  }

  const Context& context_;
  const ChangeRequestSettings& settings_;
  Report& report_;
  const std::vector<Decision>& decisions_;
  std::vector<Recipe> recipes_;
  std::vector<IdlePattern> idle_;
};

}  // namespace

void make_change_request(const Context& context, const ChangeRequestSettings& settings, Report& report) {
  RequestWriter(context, settings, report).write();
}

}  // namespace basiscope
