#include "collect/extractor.hpp"

#include <fmt/format.h>

#include <set>

#include "collect/queries.hpp"
#include "sap/extracts.hpp"
#include "sap/housekeeping_programs.hpp"
#include "sap/idoc_status.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace embedded {
/// extractor.abap.
std::string_view extractor();
}  // namespace embedded
namespace {

std::string checked_name(std::string_view name) {
  if (name.size() > 30 || !std::all_of(name.begin(), name.end(), [](char c) {
        return is_letter(c) || is_digit(c) || c == '_' || c == '/';
      }))
    throw Failure({.value = std::string(name),
                   .cause = say("this cannot be the name of an SAP table or field"),
                   .remedy = say("Correct it in the config.")});
  return upper(name);
}

/// How the report is told to cut the column, or to hide it.
std::string rule_of(const QueryColumn& column, const HeaderTable& header) {
  constexpr int day_length = 8;
  if (column.length > 0) return column.length == day_length ? ":day" : fmt::format(":{}", column.length);
  const bool is_user = std::any_of(header.causes.begin(), header.causes.end(), [&](const Cause& cause) {
    return cause.field == column.name && cause.kind == Cause::Kind::person;
  });
  return is_user ? ":user" : "";
}

/// The words as one text, in literals that fit the 72 columns of the old editor.
std::string literal_of(const std::vector<std::string>& words) {
  constexpr std::size_t widest = 50;
  std::vector<std::string> lines{""};
  for (const std::string& word : words) {
    if (!lines.back().empty()) lines.back() += ' ';
    if (lines.back().size() + word.size() > widest) lines.emplace_back();
    lines.back() += word;
  }
  return fmt::format("`{}`", join(lines, "`\n          && `"));
}

std::string text_parameter(const char* name, const std::vector<std::string>& words) {
  return fmt::format("\n        {} = {}", name, literal_of(words));
}

std::vector<std::string> condition_words(const Condition& only) {
  std::vector<std::string> words;
  for (const std::string& value : only.values) {
    if (std::any_of(value.begin(), value.end(), [](char c) { return c == '\'' || c == '`' || c < ' '; }))
      throw Failure({.value = value,
                     .cause = say("the extractor cannot select by this value"),
                     .remedy = say("Leave out its quotation marks.")});
    words.push_back(fmt::format("{}{} = '{}'", words.empty() ? "" : "OR ", checked_name(only.field), value));
  }
  return words;
}

std::string call_of(const HeaderTable& header) {
  const TableQuery query = count_query(header);
  std::vector<std::string> columns;
  columns.reserve(query.columns.size());
  for (const QueryColumn& column : query.columns)
    columns.push_back(checked_name(column.name) + rule_of(column, header));
  std::string call =
      fmt::format("      add( tab = `{}`\n        counted = abap_true{}", checked_name(query.table),
                  is_counted_weekly(header.spec.id) ? " weekly = abap_true" : "");
  call += text_parameter("columns", columns);
  if (!query.summed.empty()) call += text_parameter("summed", {checked_name(query.summed)});
  if (!query.twin.empty()) call += text_parameter("twin", {checked_name(query.twin)});
  if (!query.only.field.empty()) call += text_parameter("only", condition_words(query.only));
  return call + " ).";
}

std::string header_calls(const std::vector<const TableFamily*>& families, bool weekly) {
  std::vector<std::string> calls;
  for (const TableFamily* family : families) {
    for (const HeaderTable& header : family->headers) {
      // That one is on the Java stack.
      if (header.spec.id != TableId::messages && is_counted_weekly(header.spec.id) == weekly)
        calls.push_back(call_of(header));
    }
  }
  return join(calls, "\n");
}

std::string idoc_statuses_of(IdocStatusInfo::Class kind) {
  constexpr std::uint32_t codes = 100;
  std::vector<std::string> statuses;
  for (std::uint32_t code = 1; code < codes; ++code) {
    if (idoc_status(code).kind == kind) statuses.push_back(fmt::format("{:02}", code));
  }
  return "        " + literal_of(statuses);
}

/// As a list in SQL. A config cannot add to them, so that no other program's variants are ever read.
std::string clean_up_programs() {
  std::set<std::string> programs;
  for (const HousekeepingProgram& each : housekeeping_programs) {
    programs.emplace(each.program);
    if (!each.alternative.empty()) programs.emplace(each.alternative);
  }
  for (const TableFamily& family : built_in_families())
    programs.insert(family.programs.begin(), family.programs.end());
  std::vector<std::string> words;
  words.reserve(programs.size());
  for (const std::string& program : programs) words.push_back(fmt::format("'{}',", checked_name(program)));
  words.back().pop_back();
  return "        " + literal_of(words);
}

std::string abap_xml(const std::string& values, const std::string& serializer = "") {
  const std::string document =
      R"(<asx:abap xmlns:asx="http://www.sap.com/abapxml" version="1.0"><asx:values>)" + values +
      "</asx:values></asx:abap>";
  return "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n" +
         (serializer.empty()
              ? document
              : fmt::format(
                    R"(<abapGit version="v1.0.0" serializer="LCL_OBJECT_{}" serializer_version="v1.0.0">{}</abapGit>)",
                    serializer, document)) +
         '\n';
}

}  // namespace

std::string extractor_source(const std::vector<const TableFamily*>& families) {
  std::string source(embedded::extractor());
  const auto fill = [&](std::string_view placeholder, const std::string& text) {
    source.replace(source.find(placeholder), placeholder.size(), text);
  };
  fill("@DAILY@", header_calls(families, false));
  fill("@WEEKLY@", header_calls(families, true));
  fill("@ERRORS@", idoc_statuses_of(IdocStatusInfo::Class::error));
  fill("@WAITING@", idoc_statuses_of(IdocStatusInfo::Class::pending));
  fill("@PROGRAMS@", clean_up_programs());
  return source;
}

std::vector<std::pair<std::string, std::string>> abapgit_files(const std::string& source) {
  const std::string program = fmt::format("src/{}.prog", extractor_name);
  return {{".abapgit.xml", abap_xml("<DATA><MASTER_LANGUAGE>E</MASTER_LANGUAGE><STARTING_FOLDER>/src/</"
                                    "STARTING_FOLDER><FOLDER_LOGIC>PREFIX</FOLDER_LOGIC></DATA>")},
          {"src/package.devc.xml", abap_xml("<DEVC><CTEXT>basiscope</CTEXT></DEVC>", "DEVC")},
          {program + ".abap", source},
          {program + ".xml", abap_xml(fmt::format("<PROGDIR><NAME>{}</NAME><SUBC>1</SUBC><RLOAD>E</"
                                                  "RLOAD><FIXPT>X</FIXPT><UCCHECK>X</UCCHECK></PROGDIR>"
                                                  "<TPOOL><item><ID>R</ID><ENTRY>Extract for "
                                                  "basiscope</ENTRY><LENGTH>21</LENGTH></item></TPOOL>",
                                                  upper(extractor_name)),
                                      "PROG")}};
}

}  // namespace basiscope
