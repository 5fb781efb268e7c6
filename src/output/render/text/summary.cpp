#include "render/text/summary.hpp"

#include <fmt/core.h>

#include <array>
#include <span>

#include "render/phrases.hpp"
#include "render/text/lines.hpp"
#include "util/text.hpp"
#include "util/translation.hpp"
#include "util/utf8.hpp"

namespace basiscope {
namespace {

constexpr std::string_view bold = "1";
constexpr std::string_view dim = "2";
constexpr std::array<std::string_view, 3> severity_colours{"36", "1;33", "1;31"};
constexpr std::array<std::string_view, 4> rating_colours{"1", "1;32", "1;33", "1;31"};

void append(Lines& lines, const Lines& more) {
  lines.insert(lines.end(), more.begin(), more.end());
}

/// What stands before a paragraph, after so many blanks.
std::string lead_of(Phrase label, std::size_t indent = 0) {
  return std::string(indent, ' ') + shown(label) + ' ';
}

class Summary {
 public:
  Summary(const Report& report, const Screen& screen) : report_(report), screen_(screen) {}

  Lines lines() const {
    Lines all = head();
    // A paper is handed on, so it has its warnings in it.
    for (const Diagnostic& warning : report_.warnings) {
      if (report_.layout == Layout::paper)
        append(all, wrap(lead_of(say("Warning:")), message_of(warning), screen_.width));
    }
    const Lines last = foot();
    // A calculation is short, and of no use in part.
    std::size_t room = everything() || report_.layout == Layout::figures || report_.layout == Layout::paper
                           ? std::numeric_limits<std::size_t>::max() / 2
                           : screen_.height - std::min(screen_.height, all.size() + last.size());
    for (const Table& each : report_.tables) {
      if (report_.layout != Layout::brief || each.section != overview_section) continue;
      // No system is left out, and the list keeps half of the screen.
      const Lines whole = table(each.id, std::numeric_limits<std::size_t>::max());
      append(all, whole);
      room -= std::min(room / 2, whole.size());
    }
    const std::size_t for_findings = report_.findings.empty() || report_.layout == Layout::brief
                                         ? 0
                                         : std::min(report_.findings.size() + 1, room / 4 + 1);
    for (std::size_t i = 0; i < report_.main_tables.size(); ++i) {
      const Table* const list =
          report_.layout == Layout::brief ? report_.table(report_.main_tables[i]) : nullptr;
      const bool has_entries =
          list != nullptr && (list->id == brief_table || list->id == excused_table) && !list->rows.empty();
      // The excuses keep a few lines, however many findings there are.
      const Lines some = has_entries ? entries(*list, i + 1 < report_.main_tables.size()
                                                          ? room - std::min<std::size_t>(room, 4)
                                                          : room)
                                     : table(report_.main_tables[i], (room - std::min(room, for_findings)) /
                                                                         (report_.main_tables.size() - i));
      append(all, some);
      room -= std::min(room, some.size());
    }
    if (report_.layout != Layout::brief || everything()) append(all, findings(room));
    append(all, last);
    return all;
  }

 private:
  bool everything() const { return screen_.height == 0; }

  std::string paint(std::string_view colour, const std::string& text) const {
    return screen_.colour ? fmt::format("\x1B[{}m{}\x1B[0m", colour, text) : text;
  }

  Lines paragraph(std::string_view colour, const Message& text, std::string_view lead = "") const {
    Lines lines = wrap(lead, text, screen_.width);
    for (std::string& line : lines) line = paint(colour, line);
    return lines;
  }

  Lines head() const {
    Lines lines = paragraph(
        bold, report_.as_of ? say("{title}, as of {time}", full_title(report_), time_and_zone(report_))
                            : full_title(report_));
    if (!report_.selection.empty())
      append(lines, wrap(lead_of(say("Only")), report_.selection, screen_.width));
    if (!report_.verdict.empty()) {
      const std::string rating =
          report_.rating == Rating::unrated ? "" : shown(label_of(report_.rating)) + "  ";
      append(lines,
             paragraph(rating_colours[static_cast<std::size_t>(report_.rating)], report_.verdict, rating));
    }
    Lines figures;
    for (const Metric& metric : report_.metrics) {
      const bool is_shown =
          metric.rank == Metric::Rank::headline || (metric.rank == Metric::Rank::detail && everything());
      if (metric.value.empty() || !is_shown) continue;
      const std::string figure = shown(with_basis(labelled(metric.label, metric.value), metric));
      if (figures.empty() || display_width(figures.back()) + 3 + display_width(figure) > screen_.width) {
        figures.push_back(figure);
      } else {
        figures.back() += "   " + figure;
      }
    }
    append(lines, figures);
    for (const std::string& comment : report_.letterhead.comment)
      append(lines, wrap("", verbatim(comment), screen_.width));
    return lines;
  }

  Lines table(const std::string& id, std::size_t room) const {
    constexpr std::size_t frame = 3;
    const Table* const found = report_.table(id);
    if (found == nullptr) return {};
    if (found->rows.empty()) return {"", shown(say("{table}: none", found->title))};
    if (found->is_prose && (everything() || report_.layout == Layout::paper)) return in_prose(*found);
    const std::size_t rows = std::min(found->rows.size(), std::max(room, frame + 1) - frame);
    const std::int64_t all = std::ssize(found->rows) + found->left_out;
    const bool cut = static_cast<std::int64_t>(rows) < all;
    Lines lines{"", paint(bold, shown(cut ? say("{table} (first {shown} of {all})", found->title, rows, all)
                                          : found->title))};
    append(lines, align(*found, rows, screen_.width));
    lines[2] = paint(dim, lines[2]);
    return lines;
  }

  /// For a table whose cells must not be cut.
  Lines in_prose(const Table& table) const {
    Lines lines{"", paint(bold, shown(table.title))};
    for (const Row& row : table.rows) {
      std::vector<Value> parts;
      for (std::size_t column = 1; column < row.size(); ++column) {
        if (!row[column].empty() && !table.columns[column].for_programs)
          parts.push_back(row.size() > 2 ? labelled(table.columns[column].label, row[column]) : row[column]);
      }
      append(lines,
             wrap("  ", joined({row.front(), joined(std::move(parts), "  |  ")}, ": "), screen_.width));
    }
    if (!table.note.empty()) append(lines, paragraph(dim, table.note, "  "));
    return lines;
  }

  /// "CRITICAL S4P  cancelled: Z_EDI_POLL (Sales)  NEW". `cells` begin after the system.
  static std::string entry_line(const Value& system, std::span<const Value> cells) {
    const auto as = [](const char* before, const Value& value, const char* after) {
      return value.empty() ? "" : before + value.display() + after;
    };
    return fmt::format("{:8} {}{}: {}{}{}", folded(cells[0].display()), as("", system, "  "),
                       cells[1].display(), cells[2].display(), as(" (", cells[3], ")"),
                       folded(as("  ", cells.back(), "")));
  }

  /// A line for each row and, while there is room, a paragraph for the cells that it lacks.
  Lines entries(const Table& list, std::size_t room) const {
    const std::size_t first = list.columns.front().key == "system" ? 1 : 0;
    const std::size_t in_headline = first + 4;
    Lines lines{""};
    if (list.id == excused_table) lines.push_back(paint(bold, shown(list.title)));
    for (std::size_t i = 0; const Row& row : list.rows) {
      const std::size_t later = list.rows.size() - ++i;
      if (later > 0 && lines.size() + 1 >= room) {
        lines.push_back(shown(say("and {entries} more", later + 1)));
        break;
      }
      const std::string headline = entry_line(when(first > 0, row.front()), std::span(row).subspan(first));
      for (const std::string& line : everything() ? wrap("", verbatim(headline), screen_.width)
                                                  : Lines{shorten(printable(headline), screen_.width)})
        lines.push_back(list.id == brief_table ? paint(bold, line) : line);
      std::vector<Value> parts;
      for (std::size_t column = in_headline; column + 1 < row.size(); ++column) {
        if (!row[column].empty() && !list.columns[column].for_programs)
          parts.push_back(column == in_headline ? row[column]
                                                : labelled(list.columns[column].label, row[column]));
      }
      const Lines more = wrap("  ", joined(std::move(parts), "  |  "), screen_.width);
      if (lines.size() + more.size() + later <= room) append(lines, more);
    }
    return lines;
  }

  std::string headline(const Finding& finding) const {
    constexpr std::size_t label_width = 9;
    const std::string label =
        fmt::format("{:{}}", folded(shown(severity_term(finding.severity))), label_width);
    return paint(severity_colours[static_cast<std::size_t>(finding.severity)], label) +
           shorten(shown(finding.heading()), screen_.width - label_width);
  }

  Lines explanation(const Finding& finding) const {
    Lines lines = wrap("  ", finding.summary, screen_.width);
    if (everything()) {
      for (const NamedValue& fact : finding.evidence)
        append(lines, paragraph(dim, labelled(fact.label, fact.value), "    "));
    }
    if (finding.steps.empty()) append(lines, wrap(lead_of(say("Do:"), 2), finding.action, screen_.width));
    for (int number = 1; const Message& step : finding.steps)
      append(lines, wrap(fmt::format("  {}. ", number++), step, screen_.width));
    return lines;
  }

  /// The findings that have the same cause: named, or else in full.
  Lines followers(const Finding& lead) const {
    const std::vector<const Finding*> others = report_.beneath(lead);
    if (others.empty()) return {};
    if (!everything()) return paragraph(dim, same_cause(lead, others, 3), lead_of(say("With it:"), 2));
    Lines lines;
    for (const Finding* other : others) {
      append(lines, wrap(lead_of(say("With it:"), 2), other->heading(), screen_.width));
      append(lines, explanation(*other));
    }
    return lines;
  }

  /// Explains the first ones for as long as a few more can still be named.
  Lines findings(std::size_t room) const {
    constexpr std::size_t least_named = 6;
    std::vector<const Finding*> all;
    for (const Finding& finding : report_.findings) {
      if (finding.under.empty()) all.push_back(&finding);
    }
    if (all.empty()) return {};
    room = std::max<std::size_t>(room, 3);
    Lines lines{""};
    bool explaining = true;
    for (std::size_t i = 0; i < all.size(); ++i) {
      const std::size_t later = all.size() - i - 1;
      if (later > 0 && lines.size() + 1 >= room) {
        lines.push_back(shown(say("and {findings:# more finding|# more findings}", later + 1)));
        break;
      }
      lines.push_back(headline(*all[i]));
      Lines more = explaining ? explanation(*all[i]) : Lines();
      if (explaining) append(more, followers(*all[i]));
      explaining = explaining && lines.size() + more.size() + std::min(later, least_named) <= room;
      if (explaining) append(lines, more);
    }
    return lines;
  }

  Lines foot() const {
    const Message config = report_.config.empty() ? Message() : say("The config is {file}.", report_.config);
    Lines lines{""};
    if (report_.inputs.empty() && (report_.assumptions.empty() || report_.layout == Layout::paper)) {
      append(lines, paragraph(dim, config));
      return config.empty() ? Lines() : lines;
    }
    if (everything() || report_.layout == Layout::figures) {
      const auto add = [&](Phrase label, const Message& text) {
        append(lines, wrap(lead_of(label), text, screen_.width));
      };
      for (const InputSummary& input : report_.inputs)
        add(say("Read:"), say("{file} as {table} ({format}, {rows:# row|# rows})", input.file, input.table,
                              translatable(input.format), input.rows));
      for (const Finding& finding : report_.accepted) add(say("Accepted:"), acceptance_of(finding));
      for (const Gap& gap : report_.gaps) add(say("Open:"), Message(gap.question).add(gap.how));
      for (const Message& assumption : report_.assumptions) add(say("Note:"), assumption);
      return lines;
    }
    std::vector<std::string> read;
    std::vector<std::string> lacking;
    const auto add_once = [](std::vector<std::string>& list, const std::string& name) {
      if (std::count(list.begin(), list.end(), name) == 0) list.push_back(name);
    };
    for (const InputSummary& input : report_.inputs) add_once(read, input.table);
    for (const Gap& gap : report_.gaps) add_once(lacking, gap.table);
    Message text = read.empty() ? Message() : say("Read {tables}.", listed(read, 4));
    if (!lacking.empty())
      text.add(
          say("Add or complete the exports of {tables} to answer {gaps:# open question|# open questions}.",
              listed(lacking, 4), report_.gaps.size()));
    if (!report_.accepted.empty())
      text.add(
          say("{findings:# finding is|# findings are} accepted in the config.", report_.accepted.size()));
    if (!config.empty()) text.add(config);
    append(lines, paragraph(dim, text.add(say("For everything, add --all or -o report.html."))));
    return lines;
  }

  const Report& report_;
  const Screen& screen_;
};

}  // namespace

void write_text(const Report& report, const Screen& screen, const Sink& sink) {
  Lines lines = Summary(report, screen).lines();
  if (screen.height == 0 && !translation_note().empty())
    append(lines, wrap("", translation_note(), screen.width));
  sink(join(lines, "\n") + '\n');
}

void write_text(const Listing& listing, const Sink& sink) {
  Lines cells;
  for (const TableColumn& column : listing.columns) cells.push_back(shown(column.label));
  sink(join(cells, "\t") + '\n');
  listing.for_each_row([&](const Row& row) {
    std::transform(row.begin(), row.end(), cells.begin(),
                   [](const Value& value) { return printable(value.exact()); });
    sink(join(cells, "\t") + '\n');
  });
}

}  // namespace basiscope
