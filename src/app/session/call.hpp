#pragma once

#include <nlohmann/json_fwd.hpp>

#include "commands/command.hpp"
#include "commands/formats.hpp"
#include "report/paging.hpp"

/// Commands for other programs, which ask in JSON and can name no path.
namespace basiscope {

using Json = nlohmann::ordered_json;

struct Call {
  const Command* command = nullptr;
  /// Its files are those that came within the call.
  Request request;
  std::string workspace;
  Format format = Format::json;
  /// For whom a JSON answer is worded.
  Audience audience = Audience::program;
  /// The most rows of each table in a JSON answer.
  std::optional<std::size_t> rows;
  /// If there is one, the answer is this page of that table.
  std::string paged_table;
  PageQuery page;
  /// The same for all calls that have the same outcome on the same files.
  std::string key;

  bool reads_exports() const;

  /// Adds the files that it may read beside its own. Throws `UsageError` if it needs some and there are none.
  void supply(const std::vector<Source>& exports);
};

/// Throws `UsageError` for a key or value that `call_schema` does not allow.
Call call_of(const Command& command, const Json& body);

/// Whether other programs may use it.
bool is_offered(const Command& command);
bool is_offered(const Option& option);

/// JSON Schema of a command's options, and of a whole call.
Json options_schema(const Command& command);
Json call_schema(const Command& command);

/// The outcome as the call wants it.
std::string answer_of(const Call& call, const Outcome& outcome);

/// The JSON with which a call is refused.
std::string error_text(const Diagnostic& why);

/// Invalid UTF-8 is replaced.
std::string json_text(const Json& json);

/// Throws `UsageError` for what is no JSON, or far larger than any call.
Json parse_call(const std::string& text);

}  // namespace basiscope
