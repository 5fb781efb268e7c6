#include "session/call.hpp"

#include <fmt/core.h>

#include <mutex>
#include <nlohmann/json.hpp>

#include "commands/own_output.hpp"
#include "options/options.hpp"
#include "read/bytes/left_out.hpp"
#include "render/json.hpp"
#include "report/abridge.hpp"
#include "report/for_document.hpp"
#include "util/say.hpp"
#include "util/text.hpp"
#include "util/translation.hpp"
#include "util/utf8.hpp"

namespace basiscope {
namespace {

constexpr std::size_t most_rows_at_once = 10'000;

[[noreturn]] void refuse_key(std::string_view key, Message cause,
                             Message remedy = say("See /api/v1/openapi.json.")) {
  throw UsageError({.value = std::string(key), .cause = std::move(cause), .remedy = std::move(remedy)});
}

void check_object(const Json& json, std::string_view name, const Json& schema) {
  if (!json.is_object()) refuse_key(name, say("this must be an object"));
  std::vector<std::string> known;
  for (const auto& property : schema.at("properties").items()) known.push_back(property.key());
  for (const auto& member : json.items()) {
    if (std::count(known.begin(), known.end(), member.key()) == 0)
      refuse_key(member.key(), say("this is not a key of {object}", name), suggest(member.key(), known));
  }
}

std::string text_in(const Json& json, std::string_view key) {
  if (!json.is_string() && !json.is_number()) refuse_key(key, say("this must be text"));
  return json.is_string() ? json.get<std::string>() : json.dump();
}

std::vector<std::string> texts_in(const Json& json, std::string_view key) {
  if (!json.is_array()) return {text_in(json, key)};
  std::vector<std::string> texts;
  for (const Json& each : json) texts.push_back(text_in(each, key));
  return texts;
}

bool flag_in(const Json& json, std::string_view key) {
  if (!json.is_boolean()) refuse_key(key, say("this must be true or false"));
  return json.get<bool>();
}

std::size_t count_in(const Json& json, std::string_view key, std::size_t most) {
  if (!json.is_number_unsigned() || json.get<std::uint64_t>() > most)
    refuse_key(key, say("this must be a whole number from 0 to {most}", most));
  return json.get<std::size_t>();
}

/// It stands for the exports at hand.
bool is_from(const Option& option) {
  return option.name == options::from.name;
}

void read_options(const Json& given, const Command& command, Request& request) {
  check_object(given, "options", options_schema(command));
  for (const Option& option : command.options) {
    const auto value = given.find(option.name);
    if (value == given.end()) continue;
    if (option.value.empty() || is_from(option)) {
      if (flag_in(*value, option.name)) request.arguments.add(option, "");
    } else if (option.attaches) {
      request.arguments.add(option, "");
      request.attachments[option.name] =
          memory_source(std::string(option.name), text_in(*value, option.name));
    } else {
      for (std::string& text : texts_in(*value, option.name)) request.arguments.add(option, std::move(text));
    }
  }
}

void read_own_files(const Json& given, const Json& schema, Request& request) {
  if (!given.is_array()) refuse_key("files", say("this must be a list"));
  for (const Json& file : given) {
    check_object(file, "a file", schema.at("items"));
    request.files.push_back(memory_source(text_in(file.value("name", Json("input")), "name"),
                                          text_in(file.value("text", Json()), "text")));
    request.files.back().named_directly = true;
  }
}

void read_page(const Json& given, const Json& schema, Call& call) {
  check_object(given, "page", schema);
  call.paged_table = text_in(given.value("table", Json()), "table");
  call.page = {text_in(given.value("search", Json("")), "search"),
               text_in(given.value("sort", Json("")), "sort"),
               flag_in(given.value("descending", Json(false)), "descending"),
               count_in(given.value("offset", Json(0U)), "offset", 1'000'000'000),
               count_in(given.value("limit", Json(100U)), "limit", most_rows_at_once)};
}

Json typed(const char* type, std::string_view description) {
  return {{"type", type}, {"description", description}};
}

Json object_of(Json properties) {
  return {{"type", "object"}, {"properties", std::move(properties)}, {"additionalProperties", false}};
}

/// A name stands for one file, or for those under it; "." for all.
std::vector<Source> files_named(const std::vector<Source>& all, const std::string& name) {
  std::vector<Source> found;
  for (const Source& file : all) {
    if (name == "." || file.name == name || file.name.ends_with('/' + name) ||
        file.name.starts_with(name + '/'))
      found.push_back(file);
  }
  if (found.empty())
    throw Failure({.value = name,
                   .cause = say("none of the given files has this name"),
                   .remedy = say("Add it first.")});
  return found;
}

Report page_report(const Report& report, const Call& call) {
  const Table* const table = report.table(call.paged_table);
  if (table == nullptr)
    refuse_key(call.paged_table, say("this report has no such table"),
               say("Take its id from the whole report."));
  Page page = page_of(*table, call.page, call.audience);
  return {.title = report.title,
          .version = report.version,
          .as_of = report.as_of,
          .metrics = {{{"page.matches", say("Rows that match"), page.matches}}},
          .tables = {std::move(page.table)}};
}

}  // namespace

bool is_offered(const Command& command) {
  return command.reach == Command::Reach::anywhere;
}

bool is_offered(const Option& option) {
  return !option.writes && option.name != options::threads.name;
}

bool Call::reads_exports() const {
  return command->takes_files() || request.arguments.has(options::from);
}

void Call::supply(const std::vector<Source>& exports) {
  const bool reaches_the_disk = request.find_beside != nullptr;

  std::vector<Source> all = request.files;
  all.insert(all.end(), exports.begin(), exports.end());
  // A history that lies in a folder is left out.
  if (command->name != "inspect") std::transform(all.begin(), all.end(), all.begin(), unless_stray_history);
  if (!reaches_the_disk)
    request.find_beside = [all](const Source& within, const std::string& name) {
      std::vector<Source> others = all;
      std::erase_if(others, [&](const Source& file) { return file.name == within.name; });
      return files_named(others, name);
    };
  if (command->operands == Command::Operands::optional_file) {
    request.files.resize(std::min<std::size_t>(request.files.size(), 1));
  } else if (command->operands == Command::Operands::file && !reaches_the_disk) {
    std::erase_if(all, [](const Source& file) { return why_left_out(file) != nullptr; });
    request.files = request.words.empty() ? all : files_named(all, request.words.front());
    if (request.files.size() != 1)
      refuse_key("words", say("this command takes one file"), say("Name it in words."));
  } else if (reads_exports()) {
    request.files = std::move(all);
    if (request.files.empty() && !reaches_the_disk)
      refuse_key("workspace", say("there are no files to read"), say("Add exports first."));
  }
}

Json options_schema(const Command& command) {
  Json properties = Json::object();
  for (const Option& option : command.options) {
    if (!is_offered(option)) continue;
    Json& property = properties[std::string(option.name)];
    if (option.value.empty() || is_from(option)) {
      property = typed("boolean", option.help);
    } else {
      property = typed("string", fmt::format("{} ({})", option.help,
                                             option.attaches ? "the text of the file" : option.value));
      if (option.repeatable)
        property.update({{"type", {"string", "array"}}, {"items", {{"type", "string"}}}});
    }
  }
  return object_of(std::move(properties));
}

Json call_schema(const Command& command) {
  Json formats = Json::array();
  for (const FormatInfo& info : format_infos) formats.push_back(info.extension.substr(1));
  Json schema = object_of(
      {{"workspace", typed("string", "The id of the workspace whose files are read")},
       {"words",
        {{"type", "array"},
         {"items", {{"type", "string"}}},
         {"description", "The operands that are no files, such as a calculator and its KEY=VALUE"}}},
       {"options", options_schema(command)},
       {"files",
        {{"type", "array"},
         {"description", "Small files within the call, such as a scenario or source code"},
         {"items", object_of({{"name", {{"type", "string"}}}, {"text", {{"type", "string"}}}})}}},
       {"format", {{"enum", formats}, {"default", "json"}}},
       {"labels",
        typed("boolean", "Word a JSON answer for people: labels in place of ids, flags and config keys")},
       {"rows", typed("integer", "The most rows of each table in a JSON answer")},
       {"page",
        object_of(
            {{"table", typed("string", "Answers with a page of this table, and the metric page.matches")},
             {"search", {{"type", "string"}}},
             {"sort", typed("string", "The key of a column")},
             {"descending", {{"type", "boolean"}}},
             {"offset", {{"type", "integer"}}},
             {"limit", {{"type", "integer"}, {"default", 100}, {"maximum", most_rows_at_once}}}})}});
  return schema;
}

Call call_of(const Command& command, const Json& body) {
  const Json schema = call_schema(command);
  check_object(body, "the call", schema);
  Call call{&command};
  Request& request = call.request;
  if (body.contains("workspace")) call.workspace = text_in(body.at("workspace"), "workspace");
  if (body.contains("words")) request.words = texts_in(body.at("words"), "words");
  if (body.contains("options")) read_options(body.at("options"), command, request);
  if (body.contains("files")) read_own_files(body.at("files"), schema.at("properties").at("files"), request);
  if (body.contains("format"))
    call.format = format_of_file('.' + text_in(body.at("format"), "format"), command);
  if (flag_in(body.value("labels", Json(false)), "labels")) call.audience = Audience::document;
  if (body.contains("rows")) call.rows = count_in(body.at("rows"), "rows", most_rows_at_once);
  if (body.contains("page")) read_page(body.at("page"), schema.at("properties").at("page"), call);
  if (!request.words.empty() && command.takes_files() && command.operands != Command::Operands::file)
    refuse_key(request.words.front(), say("a call cannot name a path"),
               say("Put the file into a workspace, or its text into files."));
  request.is_config_found = true;
  request.wants_workbook = call.format == Format::xlsx;
  request.wants_all_rows = request.wants_workbook || call.format == Format::csv || call.format == Format::ics;
  call.key = json_text({command.name, request.wants_workbook, request.wants_all_rows, request.words,
                        body.value("options", Json()), body.value("files", Json())});
  return call;
}

std::string answer_of(const Call& call, const Outcome& outcome) {
  std::string answer;
  const Sink sink = [&](std::string_view part) { answer += part; };
  const auto* const report = std::get_if<Report>(&outcome.result);
  const bool wants_labels = call.audience == Audience::document;
  if (report != nullptr && call.format == Format::json &&
      (call.rows || wants_labels || !call.paged_table.empty())) {
    constexpr std::size_t most_findings = 2000;
    const LanguageScope scope(report->language);
    Report part = !call.paged_table.empty() ? page_report(*report, call)
                  : call.rows ? abridge(*report, {*call.rows, most_findings, most_findings, 4000, 200'000})
                              : *report;
    write_json(wants_labels ? for_document(std::move(part)) : std::move(part), call.audience, sink);
    return answer;
  }
  // Neither Cairo's fonts nor libxlsxwriter promise to work on two threads.
  static std::mutex documents;
  std::unique_lock lock(documents, std::defer_lock);
  if (call.format >= Format::pdf) lock.lock();
  std::vector<Diagnostic> warnings;
  render(outcome, call.format, {.height = 0}, sink, warnings);
  return answer;
}

std::string error_text(const Diagnostic& why) {
  const Diagnostic unplaced{.value = why.value, .cause = why.cause, .remedy = why.remedy};
  const Json error{{"message", describe(why)},
                   {"label", describe(why, Audience::document)},
                   {"cause", why.cause.text()},
                   {"remedy", why.remedy.text()},
                   {"file", joined({why.file, why.setting}, ", ").text()},
                   {"line", why.line},
                   {"label_without_place", describe(unplaced, Audience::document)}};
  return json_text({{"error", error}});
}

std::string json_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json parse_call(const std::string& text) try {
  constexpr int deepest = 8;
  constexpr int most_parts = 10'000;
  return Json::parse(text, [parts = 0](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) mutable {
    if (depth > deepest || ++parts > most_parts)
      refuse_key("", say("the JSON is nested too deeply, or has too many parts"));
    return true;
  });
} catch (const Json::exception& error) {
  refuse_key("", say("the body is not valid JSON ({fault})", shorten(error.what(), 200)),
             say("Send one JSON object."));
}

}  // namespace basiscope
