#include "render/document/outline.hpp"

#include <cmath>

#include <fmt/core.h>
#include <algorithm>
#include <map>
#include <utility>

#include "render/document/grid.hpp"
#include "render/document/parts.hpp"
#include "render/phrases.hpp"
#include "report/abridge.hpp"
#include "report/annex.hpp"
#include "util/text.hpp"
#include "util/translation.hpp"
#include "util/utf8.hpp"

namespace basiscope {
namespace {

class Outliner {
 public:
  explicit Outliner(const Report& report) : report_(report), parts_(report) {}

  std::vector<Block> blocks() && {
    add_head();
    if (report_.layout == Layout::paper) {
      add_tiles();
      add_comment();
      add_warnings();
      add_parts(report_.key_parts);
      parts_.add(styles::note, Message(report_.notice).add(size_convention));
    } else if (report_.layout == Layout::brief) {
      add_tiles();
      add_tables(overview_section);
      for (const std::string& id : report_.main_tables) {
        if (const Table* table = report_.table(id); table != nullptr && !table->rows.empty())
          parts_.add_table(*table);
      }
      if (is_of_several_systems()) add_warnings();
    } else if (report_.layout == Layout::figures) {
      add_estimate();
    } else {
      add_report();
    }
    if (const Message note = translation_note(); !note.empty()) parts_.add(styles::note, note);
    for (Block& block : parts_.blocks) {
      if (auto* grid = std::get_if<Grid>(&block)) continue_long_rows(*grid);
    }
    return std::move(parts_.blocks);
  }

 private:
  bool has_overview() const {
    return std::any_of(report_.tables.begin(), report_.tables.end(),
                       [](const Table& each) { return each.section == overview_section; });
  }

  bool is_of_several_systems() const { return report_.layout == Layout::brief && has_overview(); }

  void add_head() {
    const Letterhead& head = report_.letterhead;
    if (!head.logo.bytes.empty()) parts_.blocks.emplace_back(Logo{head.logo});
    parts_.add(styles::title, full_title(report_));
    Message about = head.provider.empty() ? Message() : say("From {provider}.", head.provider);
    if (report_.system.empty() && !is_of_several_systems() && !report_.inputs.empty() &&
        report_.layout != Layout::figures)
      about = say("The exports do not name their system.");
    if (report_.as_of) about.add(say("As of {time}.", as_of_phrase(report_)));
    parts_.add(styles::subtitle, about.add(say("Made with basiscope {version}.", report_.version)));
    if (!report_.verdict.empty())
      parts_.add(styles::verdict, report_.verdict, label_of(report_.rating)).tone =
          colours::of(report_.rating);
    if (!report_.selection.empty()) parts_.add(styles::body, say("Only {selection}.", report_.selection));
    // The morning of several systems has no other report to point to, and so ends with its warnings.
    if (report_.layout != Layout::paper && !is_of_several_systems()) add_doubts();
  }

  void add_comment() {
    if (!report_.letterhead.comment.empty()) parts_.add(styles::topic, say("Comment"));
    for (const std::string& paragraph : report_.letterhead.comment)
      parts_.add(styles::body, verbatim(paragraph));
  }

  void add_doubts() {
    const std::size_t warnings = report_.warnings.size() + report_.skipped_files.size();
    const std::size_t gaps = report_.gaps.size();
    if (warnings + gaps == 0) return;
    Message doubts = gaps == 0       ? say("{warnings:# warning|# warnings} about the input.", warnings)
                     : warnings == 0 ? say("{gaps:# open question|# open questions}.", gaps)
                                     : say("{warnings:# warning|# warnings} about the input and {gaps:# open "
                                           "question|# open questions}.",
                                           warnings, gaps);
    parts_.add(styles::body,
               doubts.add(report_.layout == Layout::brief ? say("See the job report.")
                                                          : say("See “Data and assumptions”.")),
               say("Please note:"));
  }

  void add_tiles() {
    Tiles tiles;
    for (const Metric& metric : report_.metrics) {
      if (metric.rank == Metric::Rank::headline && !metric.value.empty())
        tiles.tiles.push_back({printed(with_basis(metric.label, metric)), printed(metric.value)});
    }
    if (!tiles.tiles.empty()) parts_.blocks.emplace_back(std::move(tiles));
  }

  void add_parts(const std::vector<std::string>& ids) {
    bool is_in_annex = false;
    for (const std::string& id : ids) {
      if (const Chart* chart = report_.chart(id)) parts_.add_chart(*chart);
      const Table* const table = report_.table(id);
      if (table == nullptr) continue;
      if (table->section == annex_section && !std::exchange(is_in_annex, true))
        parts_.add(styles::section, annex_section).starts_page = true;
      parts_.add_table(*table);
    }
  }

  void add_warnings() {
    constexpr std::size_t most = 6;
    std::vector<Diagnostic> all = report_.warnings;
    all.insert(all.end(), report_.skipped_files.begin(), report_.skipped_files.end());
    if (!all.empty()) parts_.add(styles::topic, say("Warnings about the input"));
    for (const Diagnostic& each : std::span(all).first(std::min(most, all.size())))
      parts_.add(styles::bullet, message_of(each));
    if (all.size() > most)
      parts_.add(styles::note, say("The full report has {warnings} more.", all.size() - most));
  }

  void add_estimate() {
    add_tiles();
    for (const Finding& finding : report_.findings) add_finding(finding);
    if (!report_.charts.empty()) parts_.add_chart(report_.charts.front());
    for (const Message& section : sections()) {
      parts_.add(styles::section, section);
      add_figures(section);
      add_charts(section, 2);
      add_tables(section);
    }
    add_basis();
    if (!report_.inputs.empty()) parts_.add_table(inputs_);
  }

  void add_report() {
    if (has_overview())
      add_tables(overview_section);
    else
      add_tiles();
    add_first_actions();
    const std::size_t first_page = parts_.blocks.size();
    if (has_overview()) {
      parts_.add(styles::section, say("Main figures"));
      add_tiles();
    }
    if (!report_.main_tables.empty() && report_.rating == Rating::unrated) add_main_parts();
    add_findings();
    add_main_parts();
    add_basis();
    if (report_.layout == Layout::full) add_appendix();
    add_contents(first_page, has_overview() || !first_actions_.empty());
  }

  void add_contents(std::size_t place, bool starts_page) {
    constexpr std::size_t long_document = 40;
    Contents contents;
    for (const Block& block : std::span(parts_.blocks).subspan(place)) {
      if (const auto* heading = std::get_if<Paragraph>(&block);
          heading != nullptr && heading->style == &styles::section)
        contents.sections.push_back(heading->text);
    }
    if (parts_.blocks.size() < long_document) return;
    parts_.blocks.insert(
        parts_.blocks.begin() + static_cast<std::ptrdiff_t>(place),
        {Paragraph{.style = &styles::topic, .text = printed(say("Contents")), .starts_page = starts_page},
         std::move(contents)});
  }

  /// As many as leave the first page whole.
  void add_first_actions() {
    constexpr std::size_t most = 5;
    // For the heading, the verdict's frame and the footer, and since Word sets lines a little differently.
    constexpr double reserve = 75;
    constexpr double row_of_tiles = 55;
    const GridFitter fitter;
    double room = a4::height - 2 * a4::margin - reserve;
    for (const Block& block : parts_.blocks) {
      const auto* const tiles = std::get_if<Tiles>(&block);
      room -= tiles == nullptr ? fitter.height_of(block)
                               : std::ceil(static_cast<double>(tiles->tiles.size()) / 4) * row_of_tiles;
    }
    Grid grid{.columns = {{printed(say("No.")), 22},
                          {printed(say("Severity")), 46},
                          {printed(say("What")), 130},
                          {printed(say("Next step")), 205},
                          {printed(say("Owner")), a4::text_width - 403}}};
    for (const Finding& finding : report_.findings) {
      if (finding.severity == Severity::info || first_actions_.size() == most) break;
      if (!finding.under.empty()) continue;
      const std::string what = printed(finding.heading());
      const std::string action = printed(finding.action);
      const std::string owner = printed(finding.owner);
      const colours::Tone tone = colours::of(finding.severity);
      grid.rows.push_back({{std::to_string(first_actions_.size() + 1)},
                           {printed(label_of(finding.severity)), tone.paper, 1, tone.ink},
                           {what},
                           {action},
                           {owner}});
      if (fitter.height_of(grid) > room && !first_actions_.empty()) {
        grid.rows.pop_back();
        break;
      }
      first_actions_.push_back(&finding);
    }
    if (grid.rows.empty()) return;
    parts_.add(styles::topic, say("Do these first"));
    parts_.blocks.emplace_back(std::move(grid));
  }

  void add_finding(const Finding& finding) {
    Paragraph& heading = parts_.add(styles::topic, finding.heading(), label_of(finding.severity));
    heading.lead = folded(heading.lead);
    heading.tone = colours::of(finding.severity);
    parts_.add(styles::body, finding.summary).stays_with_next = true;
    const auto action = std::find(first_actions_.begin(), first_actions_.end(), &finding);
    if (action != first_actions_.end())
      parts_.add(styles::body, say("See no. {number} on page 1.", action - first_actions_.begin() + 1),
                 say("Next step:"));
    else if (finding.steps.empty())
      parts_.add(styles::body, finding.action, say("Next step:"));
    for (int number = 1; const Message& step : finding.steps)
      parts_.add(styles::body, step, say("{number}.", number++));
    std::vector<NamedValue> facts = finding.evidence;
    if (!finding.owner.empty() &&
        std::none_of(facts.begin(), facts.end(), [&](const NamedValue& each) { return each.key == "owner"; }))
      facts.push_back({"", say("Owner"), finding.owner});
    if (const std::vector<const Finding*> others = report_.beneath(finding); !others.empty())
      facts.push_back({"", say("Same cause"), same_cause(finding, others, 12)});
    parts_.add_facts(facts);
  }

  /// Notes, and the later findings of a rule that has many, get a row each.
  void add_findings() {
    const int most_of_a_rule = report_.findings.size() > 20 ? 1 : 3;
    constexpr std::size_t most_in_full = 28;
    if (report_.findings.empty()) return;
    parts_.add(styles::section, say("Findings and their evidence"));
    std::map<std::string_view, int> of_rule;
    std::size_t in_full = 0;
    for (const Finding& finding : report_.findings) {
      if (!finding.under.empty()) continue;
      const int earlier = of_rule[finding.rule.id]++;
      const bool is_minor = finding.severity == Severity::info
                                ? report_.findings.size() > 3
                                : finding.severity == Severity::warning && earlier >= most_of_a_rule;
      if (finding.steps.empty() && (is_minor || in_full >= most_in_full) &&
          std::count(first_actions_.begin(), first_actions_.end(), &finding) == 0) {
        further_.rows.push_back(
            {label_of(finding.severity), finding.heading(), finding.summary, finding.action});
        continue;
      }
      ++in_full;
      add_finding(finding);
      if (const Chart* chart = report_.chart(finding.chart);
          chart != nullptr && earlier == 0 && finding.severity != Severity::info)
        parts_.add_chart(*chart);
    }
    further_.printed_rows = further_.rows.size();
    if (!further_.rows.empty()) parts_.add_table(further_);
    if (report_.findings_left_out > 0)
      parts_.add_note(say("These are the {shown} most urgent of {all}. The Excel workbook has all.",
                          report_.findings.size(), std::ssize(report_.findings) + report_.findings_left_out));
  }

  /// What was asked for, by section. Where the report names no key parts, those are its main tables with the
  /// charts of their sections.
  void add_main_parts() {
    for (const Message& section : sections()) {
      const std::size_t before = parts_.blocks.size();
      parts_.add(styles::section, section);
      const bool has_main_table =
          std::any_of(report_.tables.begin(), report_.tables.end(),
                      [&](const Table& each) { return each.section == section && report_.is_key(each); });
      for (const Chart& chart : report_.charts) {
        if (chart.section == section &&
            (report_.is_key(chart) || (chart.kind == Chart::Kind::timeline && !report_.main_tables.empty())))
          parts_.add_chart(chart);
      }
      if (has_main_table && report_.key_parts.empty()) add_charts(section, 0);
      for (const Table& table : report_.tables) {
        if (table.section == section && report_.is_key(table)) parts_.add_table(table);
      }
      if (parts_.blocks.size() == before + 1) parts_.blocks.pop_back();
    }
  }

  void add_appendix() {
    bool is_first = true;
    for (const Message& section : sections()) {
      const std::size_t before = parts_.blocks.size();
      parts_.add(styles::section, say("Appendix: {section}", section)).starts_page = is_first && before > 40;
      add_figures(section);
      add_tables(section);
      if (parts_.blocks.size() == before + 1)
        parts_.blocks.pop_back();
      else
        is_first = false;
    }
    if (report_.inputs.empty()) return;
    parts_.add(styles::section, say("Appendix: Inputs"));
    inputs_.printed_rows = inputs_.rows.size();
    parts_.add_table(inputs_);
  }

  std::vector<Message> sections() const {
    std::vector<Message> all;
    const auto note = [&](const auto& parts) {
      for (const auto& part : parts) {
        if (!part.section.empty() && std::count(all.begin(), all.end(), part.section) == 0)
          all.push_back(part.section);
      }
    };
    note(report_.metrics);
    note(report_.tables);
    note(report_.charts);
    return all;
  }

  void add_figures(const Message& section) {
    std::vector<NamedValue> figures;
    for (const Metric& metric : report_.metrics) {
      if (metric.section == section && !metric.value.empty() && metric.rank != Metric::Rank::headline)
        figures.push_back({"", metric.label, with_basis(metric.value, metric)});
    }
    parts_.add_facts(figures);
  }

  /// Of a group of alternatives, it takes the only one, or so many.
  void add_charts(const Message& section, std::ptrdiff_t most_of_a_group) {
    for (auto chart = report_.charts.begin(); chart != report_.charts.end(); ++chart) {
      const auto is_alike = [&](const Chart& other) { return other.group == chart->group; };
      if (chart->section == section &&
          (chart->group.empty() || std::count_if(report_.charts.begin(), chart, is_alike) < most_of_a_group ||
           std::count_if(report_.charts.begin(), report_.charts.end(), is_alike) == 1))
        parts_.add_chart(*chart);
    }
  }

  void add_tables(const Message& section) {
    for (const Table& table : report_.tables) {
      if (table.section == section) parts_.add_table(table);
    }
  }

  void add_basis() {
    const std::vector<TitledList> lists = basis_lists(report_);
    if (!lists.empty()) parts_.add(styles::section, say("Data and assumptions"));
    for (const TitledList& list : lists) {
      parts_.add(styles::topic, list.title);
      for (const Message& item : list.items) parts_.add(styles::bullet, item);
    }
  }

  const Report& report_;
  PartWriter parts_;
  std::vector<const Finding*> first_actions_;
  Table inputs_ = input_files_table(report_);
  Table further_{.title = say("Further findings"),
                 .columns = {{"severity", say("Severity")},
                             {"what", say("What")},
                             {"summary", say("Detail")},
                             {"action", say("Next step")}}};
};

}  // namespace

Document outline(const Report& report) {
  constexpr Abridgement most{.rows = 2000,
                             .findings = 60,
                             .entries = 40,
                             .text = 1500,
                             .chart_cells = std::numeric_limits<std::size_t>::max()};
  const std::string title = printed(full_title(report));
  return {title, fmt::format("basiscope {}  ·  {}", report.version, shorten(title, 70)),
          Outliner(abridge(report, most)).blocks()};
}

}  // namespace basiscope
