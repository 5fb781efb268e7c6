#include "mcp/serve.hpp"

#include <cstdio>
#include <nlohmann/json.hpp>

#include "commands/run/settings_of.hpp"
#include "mcp/call_queue.hpp"
#include "mcp/protocol.hpp"
#include "util/os.hpp"

namespace basiscope {
namespace {

constexpr std::size_t longest_message = 4 << 20;

/// What goes beyond the longest message is dropped. False at the end.
bool read_message(std::string& line) {
  line.clear();
  int c = 0;
  while ((c = std::getchar()) != EOF && c != '\n') {
    if (line.size() <= longest_message) line += static_cast<char>(c);
  }
  return c != EOF || !line.empty();
}

/// Null unless `message` is an object that has it.
Json member_of(const Json& message, const char* key) {
  return message.contains(key) ? message.at(key) : Json();
}

/// Answers lines on standard output: calls of tools in their turn, and everything else at once.
class McpConnection {
 public:
  explicit McpConnection(McpTools& tools) : protocol_(tools) {}

  void receive(const std::string& line) {
    if (line.size() > longest_message)
      return refuse(RpcError::invalid_request, "a message may have up to 4 MB");
    Json parsed;
    try {
      parsed = parse_call(line);
    } catch (const UsageError& error) {
      return refuse(RpcError::not_json, error.what());
    }
    if (!parsed.is_array()) return answer(Json::array({parsed}), Sent::alone);
    if (!protocol_.takes_batches())
      return refuse(RpcError::invalid_request,
                    "only revision 2025-03-26 has batches; send one message to a line");
    if (parsed.empty()) return refuse(RpcError::invalid_request, "the batch is empty");
    answer(parsed, Sent::in_batch);
  }

  /// Waits until every call has its answer.
  void finish() { calls_.finish(); }

 private:
  enum class Sent { alone, in_batch };

  /// The replies to one line go out together, in one line.
  void answer(const Json& messages, Sent sent) {
    const auto replies = std::make_shared<Json>(Json::array());
    const auto add_reply = [this, replies](const Json& message) {
      if (Json reply = protocol_.reply_to(message); !reply.is_null()) replies->push_back(std::move(reply));
    };
    const auto send_replies = [this, replies, sent] {
      if (!replies->empty()) send(sent == Sent::in_batch ? *replies : replies->front());
    };
    std::vector<Json> calls;
    std::vector<Json> cancelled_ids;
    for (const Json& message : messages) {
      const Json method = member_of(message, "method");
      if (method == "notifications/cancelled")
        cancelled_ids.push_back(member_of(member_of(message, "params"), "requestId"));
      if (method == "tools/call") {
        calls.push_back(message);
      } else if (method == "initialize" && sent == Sent::in_batch) {
        replies->push_back(error_reply(member_of(message, "id"), RpcError::invalid_request,
                                       "initialize cannot be in a batch"));
      } else {
        add_reply(message);
      }
    }
    for (const Json& call : calls)
      calls_.add(json_text(member_of(call, "id")), [add_reply, call] { add_reply(call); });
    for (const Json& id : cancelled_ids) calls_.cancel(json_text(id));
    if (calls.empty()) return send_replies();
    calls_.add("", send_replies);
  }

  void refuse(RpcError code, const std::string& why) { send(error_reply(nullptr, code, why)); }

  void send(const Json& reply) {
    const std::lock_guard lock(printing_);
    os::print(json_text(reply) + '\n');
    os::finish_printing();
  }

  McpProtocol protocol_;
  std::mutex printing_;
  CallQueue calls_;
};

}  // namespace

Outcome run_mcp(const Request& request) {
  // A fault in the config shows now, and not in the first answer.
  settings_of(request);
  McpTools tools(request);
  McpConnection connection(tools);
  for (std::string line; read_message(line);) {
    if (!trim(line).empty()) connection.receive(line);
  }
  connection.finish();
  return {std::string()};
}

}  // namespace basiscope
