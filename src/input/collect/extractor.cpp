#include "collect/extractor.hpp"

#include <fmt/format.h>

#include "collect/queries.hpp"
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

bool names_a_user(const TableQuery& query, std::string_view field) {
  if (field == "SDLUNAME" || field == "AUTHCKNAM" || field == "RQOWNER") return true;
  for (const HeaderTable& header :
       query.family == nullptr ? std::span<const HeaderTable>() : query.family->headers) {
    for (const Cause& cause : header.causes) {
      if (cause.field == field && cause.kind == Cause::Kind::person) return true;
    }
  }
  return false;
}

/// A parameter whose text is cut into literals that fit the 72 columns of the old editor.
std::string text_parameter(const char* name, const std::vector<std::string>& words) {
  constexpr std::size_t widest = 50;
  std::vector<std::string> lines{""};
  for (const std::string& word : words) {
    if (!lines.back().empty()) lines.back() += ' ';
    if (lines.back().size() + word.size() > widest) lines.emplace_back();
    lines.back() += word;
  }
  return fmt::format("\n        {} = `{}`", name, join(lines, "`\n          && `"));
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

std::string call_of(const TableQuery& query, const std::string& more = "") {
  std::vector<std::string> columns;
  for (const QueryColumn& column : query.columns)
    columns.push_back(checked_name(column.name) + (column.length > 0 ? fmt::format(":{}", column.length)
                                                   : names_a_user(query, column.name) ? ":user"
                                                                                      : ""));
  std::string call = fmt::format("      add_table( tab = `{}`{}{}", checked_name(query.table),
                                 query.is_counted ? " counted = abap_true" : "", more);
  call += text_parameter("columns", columns);
  if (!query.summed.empty()) call += text_parameter("summed", {checked_name(query.summed)});
  if (!query.twin.empty()) call += text_parameter("twin", {checked_name(query.twin)});
  if (!query.only.field.empty()) call += text_parameter("only", condition_words(query.only));
  return call + " ).\n";
}

std::string_view switch_of(std::string_view area) {
  return area == "jobs" || area == "spool" || area == "idocs" ? area
         : area == "buffering"                                ? "buffer"
                                                              : "other";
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
  std::string calls =
      "    DATA runs TYPE string.\n"
      "    IF p_since IS NOT INITIAL.\n"
      "      runs = `( STATUS <> 'F' AND STATUS <> 'A' ) OR `\n"
      "        && |ENDDATE >= '{ p_since }' OR |\n"
      "        && |( STATUS = 'A' AND ENDDATE >= '{ recent }' )|.\n";
  std::string_view open;
  for (const TableQuery& query : abap_queries(families)) {
    if (switch_of(query.area) != open) {
      if (open == "jobs")
        calls += "      read_logs( ).\n    ENDIF.\n    IF p_jobs = abap_true AND p_since IS NOT INITIAL.\n" +
                 call_of(runs_present_query(), " name = `RUNS`");
      open = switch_of(query.area);
      calls += fmt::format("    ENDIF.\n    IF p_{} = abap_true.\n{}", open,
                           open == "jobs" ? "      read_processes( ).\n" : "");
    }
    calls += call_of(query, query.period == TableQuery::Period::ended_runs ? " only = runs" : "");
  }
  constexpr std::string_view placeholder = "@QUERIES@";
  std::string source(embedded::extractor());
  return source.replace(source.find(placeholder), placeholder.size(), calls + "    ENDIF.");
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
