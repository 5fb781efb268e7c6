#include "fuzz/targets.hpp"

#include <nlohmann/json.hpp>

#include "calc/expression.hpp"
#include "calc/quantity.hpp"
#include "config/parse.hpp"
#include "demo/exports.hpp"
#include "options/options.hpp"
#include "read/markup/xlsx.hpp"
#include "read/markup/xml_pieces.hpp"
#include "read/pump.hpp"
#include "session/call.hpp"
#include "support/table_forms.hpp"
#include "util/text.hpp"

namespace basiscope::test {
namespace {

using Given = std::vector<std::pair<Option, std::string>>;

/// As `outcome_of`, without the time that a command line takes.
Outcome run_directly(std::string_view name, const std::string& input, const Given& given = {},
                     const std::string& beside = "") {
  Request request;
  request.files.emplace_back(memory_source(name == "buffer sql" ? "input.sql" : "input", input))
      .named_directly = true;
  request.find_beside = [&](const Source& /*within*/, const std::string& path) {
    return std::vector{memory_source(path, beside)};
  };
  request.arguments.add(options::threads, "1");
  for (const auto& [option, value] : given) {
    request.arguments.add(option, value);
    if (option.attaches) request.attachments[option.name] = memory_source("attached", value);
  }
  const auto all = commands();
  return std::find_if(all.begin(), all.end(), [&](const Command& each) { return each.name == name; })
      ->run(request);
}

void read_cells(const std::vector<TableSource>& tables) {
  constexpr std::size_t small_chunk = 512;
  for (const TableSource& table : tables) {
    visit_rows(*table.open({.chunk_size = small_chunk}),
               [](const RowView& /*row*/, std::int64_t /*line*/) { return true; });
  }
}

/// Without recognising the table, which takes most of the time of `parse_export`.
void parse_cells(const std::string& input) {
  read_cells(find_tables({memory_source("input", input)}));
}

void parse_export(const std::string& input) {
  std::get<Listing>(run_directly("convert", input).result).for_each_row([](const Row& /*row*/) {});
  run_directly("report", input, {{options::now, "2026-03-12T08:00"}});
}

/// The first lines of each export of the sample system.
Texts sample_heads() {
  constexpr int lines = 12;
  Texts heads;
  for (const auto& [name, content] : sample_exports(1)) {
    std::string_view rest = content;
    for (int line = 0; line < lines; ++line) take_line(rest);
    heads.push_back(content.substr(0, content.size() - rest.size()));
  }
  return heads;
}

const Grid seed_grid{{"JOBNAME", "JOBCOUNT", "STATUS", "STRTDATE"},
                     {"Z_<Ä>", "08000001", "F", "02.03.2026"},
                     {"Z_B", "08000002", "A", "03.03.2026"}};

Texts markup_seeds() {
  const std::string list =
      "<html><nobr id=l0001000>Job     Status</nobr><br>"
      "<nobr id=l0002000>Z_A&nbsp;&nbsp;&nbsp;&nbsp; F</nobr><br>"
      "<table><tr><td colspan=2 x:num=\"1.5\">1,5</td></tr></table></html>";
  const std::string statistics =
      "<MessageStatisticsQueryResults><Component>c</Component><ColumnNames><Column>A</Column></ColumnNames>"
      "<Row><Entry>1</Entry></Row></MessageStatisticsQueryResults>";
  const std::string table =
      "<abapGit><DD02V><TABNAME>ZT</TABNAME></DD02V>"
      "<DD09L><TABNAME>ZT</TABNAME><PUFFERUNG>X</PUFFERUNG><BUFALLOW>X</BUFALLOW></DD09L>"
      "<DD03P_TABLE><DD03P><FIELDNAME>MANDT</FIELDNAME><KEYFLAG>X</KEYFLAG></DD03P></DD03P_TABLE></abapGit>";
  return {as_html(seed_grid),
          as_mhtml(seed_grid, false),
          as_mhtml(seed_grid, true),
          as_spreadsheetml(seed_grid),
          as_utf16(as_html(seed_grid), false),
          list,
          statistics,
          table};
}

/// The input is the parts of a workbook, with zero bytes between them, since no fuzzer gets a zip's checksums
/// right.
void parse_workbook(const std::string& input) {
  const Files names = workbook_parts(seed_grid, true);
  const std::vector<std::string_view> contents = split(input, '\0');
  std::vector<Source> parts;
  for (std::size_t i = 0; i < std::min(names.size(), contents.size()); ++i)
    parts.push_back(memory_source(names[i].first, std::string(contents[i])));
  read_cells(xlsx_sheets(memory_source("book", ""), parts));
  // So small a sheet would not be cut.
  for (const Source& part : parts) {
    XmlPieces pieces(open_text(part.open), {"worksheet", "sheetData", "row"});
    for (std::string piece; pieces.cut(piece, 40);)
      pieces.for_each_item(piece, [](pugi::xml_node /*row*/) {});
  }
}

Texts workbook_seeds() {
  Texts seeds;
  for (const bool shared : {false, true}) {
    std::string& seed = seeds.emplace_back();
    for (auto [name, content] : workbook_parts(seed_grid, shared)) {
      if (const std::size_t end = content.find("</sheetData>"); end != std::string::npos)
        content.insert(
            end,
            R"(<row r="9" outlineLevel="1"><c r="A9" s="1"><v>46083.5</v></c><c s="2"><f>A1</f><v>7</v></c></row>)");
      seed += content + '\0';
    }
  }
  return seeds;
}

void parse_values(const std::string& input) {
  for (const DateOrder order : {DateOrder::unknown, DateOrder::day_first, DateOrder::month_first}) {
    read_date_field(input, order);
    static_cast<void>(parse_moment_or_age(input, {}, order));
  }
  read_time_field(input);
  for (const DecimalMark mark : {DecimalMark::unknown, DecimalMark::point, DecimalMark::comma}) {
    read_decimal(input, mark);
    read_integer(input, mark);
  }
  for (const Unit unit : {Unit::count, Unit::bytes, Unit::seconds, Unit::days, Unit::share, Unit::number})
    static_cast<void>(parse_quantity(input, unit));
  static_cast<void>(parse_size(input));
  static_cast<void>(parse_retention(input));
  try {
    const Expression formula(input.substr(0, 100), {});
  } catch (const std::logic_error&) {
    // Formulas are part of the program, so this is how a wrong one is refused.
    return;
  }
}

Texts value_seeds() {
  return {"17.03.2026 08:15:00",
          "2026-03-17T08:15:00+01:00",
          "03/17/2026",
          "20260317081500",
          "46083.25",
          "8:15 PM",
          "1.234,50-",
          "(1,200)",
          "1.5E+3",
          "500GB",
          "0,5%",
          "2 weeks",
          "if(1 > 2, max(3, 4) ^ 2, never)"};
}

void parse_statements(const std::string& input) {
  run_directly("buffer sql", input,
               {{options::buffered, "ZT=generic2:MANDT,A,B"}, {options::buffered, "ZU=single:MANDT,A"}});
}

Texts statement_seeds() {
  return {
      "* note\nSELECT SINGLE a, b FROM zt WHERE a = @x AND ( b = 'y' OR b IN @r ) INTO @DATA(w). \"note\n"
      "SELECT * FROM zu BYPASSING BUFFER FOR ALL ENTRIES IN t WHERE a = t-a ORDER BY PRIMARY KEY. "
      "ENDSELECT.\n"
      "UPDATE: zt SET b = |{ x }| WHERE a = `1`, zu FROM w. DELETE FROM zt. EXEC SQL. SELECT 1 FROM zt "
      "ENDEXEC.",
      "SELECT COUNT( * ) FROM zt AS t INNER JOIN zu ON t~a = zu~a WHERE EXISTS ( SELECT a FROM (name) ) "
      "GROUP BY a UNION SELECT a FROM zu.",
      "SELECT /* FDA */ \"A\" FROM \"ZT\" WHERE \"MANDT\" = ? AND \"A\" = :A0;\nUPDATE ZU SET A = 1"};
}

void parse_extract(const std::string& input) {
  run_directly("report", input);
}

Texts extract_seeds() {
  return {read_file(BASISCOPE_SOURCE "/tests/input/read/extract_version_1.txt"),
          read_file(BASISCOPE_SOURCE "/tests/input/read/extract_version_2.txt")};
}

void parse_trace(const std::string& input) {
  run_directly("buffer simulate",
               "[system]\nservers = 2\n[[table]]\nname = 'T'\nbuffering = 'single'\nkey_fields = "
               "3\n[workload]\ntrace = 't'\n",
               {{options::compare_types, ""}}, input);
}

Texts trace_seeds() {
  return {
      "time_s,server,op,table,key,commit_s,rollback_s\n1,1,read,T,1/a/1,,\n2,2,write,T,1/a/"
      "1,3.5,\n4,1,read_missing,T,1/b/1,,\n"
      "5,1,write_where,T,1/a,,6\n130,2,read_bypass,T,1,,\n131,2,write_native,T,1/a,,\n"};
}

/// The first character says what the rest is.
void parse_settings(const std::string& input) {
  const std::string text = input.substr(std::min<std::size_t>(1, input.size()));
  if (input.starts_with('c'))
    run_directly("report", as_csv(seed_grid, ',', "\n", false), {{options::config, text}});
  if (input.starts_with('d')) run_directly("buffer design", text);
  if (input.starts_with('s')) run_directly("calc", "", {{options::scenario, text}});
  if (input.starts_with('j')) call_of(commands().front(), parse_call(text));
}

Texts settings_seeds() {
  const auto printed = [](const Texts& words) { return std::get<std::string>(outcome_of(words).result); };
  return {"c[thresholds]\noverdue_minutes = 5\n[columns.TBTCO]\nJOBNAME = 'JOBNAME'\n",
          'c' + printed({"config"}), 'd' + printed({"buffer", "design", "--template"}),
          's' + read_file(BASISCOPE_SOURCE "/tests/analyses/calc/scenario_version_1.toml"),
          R"(j{"options": {"tz": "UTC", "table": ["TBTCO"], "anonymize": true}, "format": "json"})"};
}

}  // namespace

bool FuzzTarget::accepts(const std::string& input) const try {
  parse(input);
  return true;
} catch (const Failure&) {
  return false;
}

std::span<const FuzzTarget> fuzz_targets() {
  static const std::vector<FuzzTarget> all{
      {"text", parse_cells, sample_heads},         {"markup", parse_cells, markup_seeds},
      {"tables", parse_export, sample_heads},      {"workbook", parse_workbook, workbook_seeds},
      {"values", parse_values, value_seeds},       {"statements", parse_statements, statement_seeds},
      {"trace", parse_trace, trace_seeds},         {"extract", parse_extract, extract_seeds},
      {"settings", parse_settings, settings_seeds}};
  return all;
}

}  // namespace basiscope::test
