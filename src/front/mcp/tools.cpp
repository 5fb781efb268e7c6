#include "mcp/tools.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "mcp/digest.hpp"
#include "options/options.hpp"
#include "util/cancel.hpp"
#include "util/text.hpp"
#include "util/utf8.hpp"

namespace basiscope {
namespace {

/// A name that every client allows.
std::string tool_word(std::string_view name) {
  std::string word(name);
  std::replace(word.begin(), word.end(), ' ', '_');
  return word;
}

bool has_option(const Command& command, const Option& wanted) {
  return std::any_of(command.options.begin(), command.options.end(),
                     [&](const Option& option) { return option.name == wanted.name; });
}

/// Whoever starts the server settles these, and the assistant cannot.
bool is_settled_at_start(const Option& option) {
  using namespace options;
  static const std::vector<Option> settled = with_reading({zone, now, anonymize, limit, title, language});
  return option.attaches || std::any_of(settled.begin(), settled.end(),
                                        [&](const Option& each) { return each.name == option.name; });
}

Json tool_schema(const Command& command) {
  Json schema = options_schema(command);
  Json& properties = schema["properties"];
  for (const Option& option : command.options) {
    if (is_settled_at_start(option)) properties.erase(std::string(option.name));
  }
  const auto add = [&](const char* name, const char* type, const char* description) {
    properties[name] = {{"type", type}, {"description", description}};
  };
  if (!command.takes_files()) {
    add("words", "array", "The operands, as in the example");
    properties["words"]["items"] = {{"type", "string"}};
  }
  if (command.operands == Command::Operands::optional_file || has_option(command, options::buffered))
    add("text", "string",
        has_option(command, options::buffered) ? "ABAP or SQL to check"
                                               : "The TOML file; template=true gives one to start from");
  if (command.makes != Command::Makes::report) return schema;
  add("show", "string", "The id of the table to return; an answer lists them under other_tables");
  if (!properties.contains("search")) {
    add("search", "string", "Only the rows of that table that hold this text");
    add("sort", "string", "The key of the column to sort that table by");
    add("descending", "boolean", "The largest first");
    add("offset", "string", "Rows to pass over");
  }
  return schema;
}

/// The same call in the API's terms.
Json body_for(const Command& command, const Json& arguments) {
  const Json schema = tool_schema(command);
  Json body{{"options", Json::object()}};
  for (const auto& [key, value] : arguments.items()) {
    if (!schema.at("properties").contains(key))
      throw UsageError({.value = key,
                        .cause = say("this tool has no such argument"),
                        .remedy = say("See its input schema.")});
    if (key == "words") {
      body["words"] = value;
    } else if (key == "text") {
      body["files"] = Json::array({{{"name", "text"}, {"text", value}}});
      if (has_option(command, options::source) && !arguments.contains("source"))
        body["options"]["source"] = "text";
    } else if (has_option(command, {key})) {
      body["options"][key] = value;
    } else if (key == "offset") {
      body["page"][key] = value.is_string() ? Json::parse(value.get<std::string>(), nullptr, false) : value;
    } else {
      body["page"][key == "show" ? "table" : key] = value;
    }
  }
  if (body.contains("page") && !body["page"].contains("table")) body["page"]["table"] = "";
  return body;
}

}  // namespace

/// A listing may hold payloads. With --anonymize, a command that reads files must be able to hide names.
bool McpTools::offers(const Command& command) const {
  const bool may_show_names = start_.arguments.has(options::anonymize) && command.takes_files() &&
                              !has_option(command, options::anonymize) &&
                              command.operands != Command::Operands::optional_file;
  return is_offered(command) && command.makes != Command::Makes::listing &&
         command.operands != Command::Operands::none && !may_show_names;
}

Json McpTools::list() const {
  Json tools = Json::array();
  for (const Command& command : commands()) {
    if (!offers(command)) continue;
    tools.push_back(
        {{"name", tool_word(command.name)},
         {"description", fmt::format("{}. On the command line: {}", command.summary, command.example)},
         {"inputSchema", tool_schema(command)},
         {"annotations", {{"readOnlyHint", true}, {"openWorldHint", false}}}});
  }
  return {{"tools", tools}};
}

std::string McpTools::answer(const Command& command, const Json& arguments) {
  if (!arguments.is_object()) throw UsageError({.cause = say("the arguments must be an object")});
  Call call = call_of(command, body_for(command, arguments));
  Request& request = call.request;
  const bool hides_names = start_.arguments.has(options::anonymize);
  for (const Option& option : {options::user, options::partner, options::search}) {
    // It would match real names, and so find nothing for a stand-in, and confirm a guess.
    if (hides_names && request.arguments.has(option))
      throw UsageError({.value = std::string(option.name),
                        .cause = say("names are hidden, so they cannot be searched for"),
                        .remedy = say("Sort by that column, or filter by something else.")});
  }
  for (const Option& option : command.options) {
    if (!is_settled_at_start(option) && request.arguments.has(option)) continue;
    for (std::string& value : start_.arguments.all(option)) request.arguments.add(option, std::move(value));
  }
  request.attachments = start_.attachments;
  request.progress = [](double /*share*/, const std::string& /*file*/) { stop_if_cancelled(); };
  if (has_option(command, options::offset)) request.usual_row_limit = most_digest_rows;
  // A scenario could quote any of the files in its errors and notes.
  const bool withholds_files = hides_names && command.operands == Command::Operands::optional_file;
  session_.set_files(withholds_files ? std::vector<Source>() : start_.find_again());
  const Outcome outcome = session_.run(call);
  const auto* const report = std::get_if<Report>(&outcome.result);
  return report != nullptr ? digest_of(*report, call.paged_table, call.page)
                           : std::get<std::string>(outcome.result);
}

std::optional<Json> McpTools::call(const std::string& name, const Json& arguments) {
  const auto result = [](const std::string& text, bool is_error) {
    return Json{{"content", Json::array({{{"type", "text"}, {"text", text}}})}, {"isError", is_error}};
  };
  for (const Command& command : commands()) {
    if (!offers(command) || tool_word(command.name) != name) continue;
    try {
      return result(answer(command, arguments), false);
    } catch (const UsageError& error) {
      return result(shorten(describe(error.diagnostic()), 2000), true);
    } catch (const Failure& failure) {
      // Such a message may quote the data, and suggest names from it.
      const bool is_safe =
          !start_.arguments.has(options::anonymize) || command.operands == Command::Operands::optional_file;
      return result(is_safe ? shorten(describe(failure.diagnostic()), 2000)
                            : "The files cannot answer this: a filter names something that they lack, or "
                              "they lack a table. The reason may hold names, and so is not shown.",
                    true);
    }
  }
  return std::nullopt;
}

}  // namespace basiscope
