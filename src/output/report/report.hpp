#pragma once

#include <map>
#include <string>
#include <vector>

#include "report/rule.hpp"
#include "util/diagnostic.hpp"
#include "util/say.hpp"

/// What an analysis found, complete and free of any output format.
namespace basiscope {

class Translation;

struct NamedValue {
  std::string key;
  Message label;
  Value value;
};

/// "Runs: 1,200".
Message labelled(const Message& label, const Value& value);

struct Metric : NamedValue {
  enum class Basis { measured, assumed, calculated };
  /// One that is `in_a_table` is not shown again, and has no section.
  enum class Rank { detail, headline, in_a_table };

  Message section;
  Rank rank = Rank::detail;
  Basis basis = Basis::measured;
};

enum class Severity { info, warning, critical };
std::string_view id_of(Severity severity);
/// "warning", for the cell of a table.
Message severity_term(Severity severity);

struct TimeSpan {
  LocalTime from;
  LocalTime to;
};

/// What the list of the morning check says of a finding.
struct ToDo {
  /// These two are empty where the rule's own word and the finding's summary serve.
  Message what;
  Message why;
  LocalTime when;
  /// As the config names them.
  Value owner;
  /// The jobs that cannot start because of it.
  Message waiting;
  /// "new" or "worse", if it is so since the last state of a history.
  Message change;
};

struct Finding {
  Rule rule;
  Severity severity = Severity::warning;
  std::string subject;
  Message summary;
  std::vector<NamedValue> evidence;
  /// The next step, in SAP's terms.
  Message action;
  /// Orders the findings of one rule and severity; larger comes first.
  double impact = 0;
  /// The id of a chart that shows it, if any.
  std::string chart;
  /// The time to look at in that chart, if any.
  TimeSpan focus;
  /// Why the user has accepted it, if so.
  Message accepted;
  /// If the action is a recipe: its steps, for a format that can list them.
  std::vector<Message> steps;
  /// Orders the findings on jobs that have one severity, whatever their rule; larger comes first.
  int importance = 0;
  /// The `key` of the finding that has the same cause and stands for both.
  std::string under;
  /// When it began, for the rules whose findings are grouped by that.
  LocalTime since;
  /// The exact form of a subject that is rounded. Acceptances match it too.
  std::string exact_subject;
  /// The id of the family that it concerns, where the rule does not say so.
  std::string_view area;
  /// The id of the family that its link opens, if that is not its area.
  std::string_view linked_area;
  /// Who should take the action.
  Message owner;
  ToDo to_do;
  /// The id of a rule whose `impact` has the same measure. It is then ordered among that rule's findings.
  std::string_view ranked_with;
  /// The `key` under which another rule reports the very same fault. To accept either is to accept both.
  std::string same_as;
  /// Only in a report on several systems.
  std::string system;
  /// For a subject that is no name of the user's but a label or a date: what people read in its place.
  Message subject_words;

  /// Its English becomes the `subject`, which keys and acceptances go by.
  void word_subject(Message words) {
    subject = words.english();
    subject_words = std::move(words);
  }
  Value shown_subject() const { return subject_words.empty() ? Value(subject) : subject_words; }

  /// It counts for the rating, where one cause counts once.
  bool counts() const { return severity > Severity::info && under.empty(); }
  std::string key() const {
    return (system.empty() ? "" : system + '/') + std::string(rule.id) + ':' + subject;
  }
  /// "Job is failing: Z_EDI_POLL".
  Message heading() const {
    const Message what = say("{rule}: {subject}", rule.title, shown_subject());
    return system.empty() || system == subject ? what : say("{system}: {finding}", system, what);
  }
};

struct TableColumn {
  std::string key;
  Message label;
  Unit unit = Unit::text;
  /// Only JSON and CSV have it.
  bool for_programs = false;
};

/// What a cell of a table is in a workbook that recalculates.
struct LiveCell {
  /// What the user may type into an input.
  struct Entry {
    double least = 0;
    double most = 0;
    bool whole = false;
    std::vector<std::string> words;
  };
  /// By which formulas anywhere refer to it.
  std::string name;
  /// In Excel's syntax, without the "=".
  std::string formula;
  std::optional<Entry> entry;
  /// For a cell beyond the table's columns, which is a hidden step of a calculation.
  Value hidden_value;

  /// How a formula refers to a cell of its own row.
  static std::string column(std::size_t index) { return '{' + std::to_string(index) + '}'; }
};

using Row = std::vector<Value>;

/// Rows come in order of importance, so that a format may show only the first.
struct Table {
  std::string id;
  Message section;
  Message title;
  std::vector<TableColumn> columns;
  Message note;
  std::vector<Row> rows;
  /// Rows that exist beyond `rows`.
  std::int64_t left_out = 0;
  /// Empty, or one list per row.
  std::vector<std::vector<LiveCell>> live;
  /// The rows that a document should show, if more than its usual few.
  std::size_t printed_rows = 0;
  /// Its cells are sentences, so a terminal that shows everything gives each row as a paragraph.
  bool is_prose = false;
};

/// The first column of a chart is its axis, and each further one a series. A timeline has the columns
/// lane, start, runtime, job, status and delay. A tornado has two series of changes, which lie sideways.
/// A chart of states has a row for each moment at which one changes, and its series hold words. A treemap has
/// the columns table, bytes, family, risk and the family's id.
struct Chart : Table {
  enum class Kind { bars, steps, points, heatmap, timeline, lines, tornado, states, treemap };

  Kind kind = Kind::bars;
  /// Charts of one group are alternatives, of which one is shown at a time.
  Message group;
  /// For a timeline: the time for which it is complete, and the times to mark.
  TimeSpan span;
  std::vector<TimeSpan> bands;
  /// The place on the axis that the user has chosen, if any.
  Value mark;
  /// Where the axis of the values ends, if outliers go beyond it.
  std::optional<double> ceiling;
};
std::string_view id_of(Chart::Kind kind);

struct InputSummary {
  std::string file;
  std::string table;
  std::string format;
  std::string encoding;
  std::int64_t rows = 0;
  std::map<std::string, std::int64_t> skipped;
  std::map<std::string, std::int64_t> rejected;
  /// Of all files of its table: "whole", "selection" or "unknown", and why. Empty for a table of settings.
  std::string coverage;
  Message coverage_reason;

  std::int64_t rejected_rows() const;
};

/// A question that the inputs cannot answer, and the export that would.
struct Gap {
  Message question;
  std::string table;
  Message how;
  /// It is why there is no green.
  bool hides_failures = false;
};

/// Without data there is no rating, and with gaps the absence of findings is no clean bill of health.
enum class Rating { unrated, green, yellow, red };
std::string_view id_of(Rating rating);
/// "red" or "not rated", for the cell of a table.
Phrase word_of(Rating rating);

/// The id of the table that a brief report shows in place of its findings.
inline constexpr const char* brief_table = "morning";

/// The one beneath it, which has the same columns.
inline constexpr const char* excused_table = "excused";
/// Two more of a brief report: the findings that have gone, and those on interfaces that are no news.
inline constexpr const char* resolved_table = "resolved";
inline constexpr const char* backlog_table = "morning_backlog";

/// The tables of this section stand on the first page.
inline constexpr Phrase overview_section = say("Overview");
/// A cell that is to be filled in by hand.
inline constexpr const char* blank_field = "________________";

/// How the terminal and the documents arrange a report.
enum class Layout {
  /// A first page to act on, the findings, the key parts, and all else in an appendix.
  full,
  without_appendix,
  /// It fits one screen or page, and its `brief_table` stands for the findings.
  brief,
  /// Nothing but the key parts and the warnings, as in a change request.
  paper,
  /// All figures and tables in their order, as a calculator's. It rates no system.
  figures
};

/// How far the analyses could look, which decides whether the lack of findings is green. Each analysis can
/// only add to it.
class Scrutiny {
 public:
  /// Some rule had the data that it needs.
  void note_check(bool happened) { is_checked_ = is_checked_ || happened; }
  /// Failures may be left out of an export, or have a status that is not understood.
  void note_blind_spot(bool exists) { has_blind_spot_ = has_blind_spot_ || exists; }
  /// So many rows passed the filters.
  void note_matches(std::int64_t rows) { has_matches_ = has_matches_ || rows > 0; }

  bool allows_green() const { return is_checked_ && !has_blind_spot_; }
  bool has_matches() const { return has_matches_; }

 private:
  bool is_checked_ = false;
  bool has_blind_spot_ = false;
  bool has_matches_ = false;
};

/// A PNG or JPEG file, and its size in pixels.
struct Picture {
  std::string bytes;
  int width = 0;
  int height = 0;

  std::string_view format() const { return bytes.starts_with("\x89PNG") ? "png" : "jpeg"; }
};

/// What a provider puts at the head of a report for a customer. Each part may be empty.
struct Letterhead {
  std::string provider;
  Picture logo;
  /// Its paragraphs.
  std::vector<std::string> comment;
};

/// The addresses of a report as a mail, as the user has typed them. Each may be empty.
struct Envelope {
  std::string from;
  std::string to;
};

struct Report {
  Message title;
  /// The SID, if it is known.
  std::string system;
  std::string version;
  /// The config file that it was made with, if any.
  std::string config;
  LocalTime as_of;
  /// By the name of a main table. They differ where the exports are of different ages.
  std::map<std::string, LocalTime> as_of_by_table;
  /// Empty if times are taken as they stand.
  std::string zone;
  Rating rating = Rating::unrated;
  Message verdict;
  /// What even the shortest document must say. It is also among the assumptions.
  Message notice;

  std::vector<InputSummary> inputs;
  std::vector<Diagnostic> skipped_files;
  std::vector<Diagnostic> warnings;
  std::vector<Metric> metrics;
  std::vector<Finding> findings;
  /// Those that an abridged report lacks.
  std::int64_t findings_left_out = 0;
  std::vector<Finding> accepted;
  std::vector<Table> tables;
  std::vector<Chart> charts;
  std::vector<Gap> gaps;
  std::vector<Message> assumptions;
  /// The filters that were applied, in words.
  Message selection;
  /// The tables that the terminal shows. CSV holds the first, or the findings if there is none.
  std::vector<std::string> main_tables;
  /// The ids of the tables and charts that a document has in its main part, in their order.
  std::vector<std::string> key_parts;
  Layout layout = Layout::full;
  Envelope envelope;
  Scrutiny scrutiny;
  Letterhead letterhead;
  /// Into which its outputs translate it. Null for English.
  const Translation* language = nullptr;

  /// The findings of that severity that count for the rating.
  std::int64_t count(Severity severity) const;
  /// Null if there is none.
  const Table* table(std::string_view id) const;
  const Chart* chart(std::string_view id) const;
  const Metric* metric(std::string_view key) const;
  /// Whether a table or chart is in the overview, a main table or a key part.
  bool is_key(const Table& part) const;
  /// The findings that are `under` this one.
  std::vector<const Finding*> beneath(const Finding& lead) const;

  /// Adds the table if it has rows or is a main one.
  void add(Table table);
  void add(Chart chart);
  /// Appends what an analysis has put into a report of its own.
  void add(Report part);
};

/// The id of a family, "buffering", or "growth" for what concerns several families.
std::string_view area_of(const Finding& finding);

/// The area whose export shows the finding. The jobs show a clean-up that fails, whatever it should clean.
std::string_view area_that_shows(const Finding& finding);

/// The findings as a table, for the formats that have nothing else.
Table findings_table(const Report& report);

}  // namespace basiscope
