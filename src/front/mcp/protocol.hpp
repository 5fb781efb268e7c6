#pragma once

#include "mcp/tools.hpp"

namespace basiscope {

enum class RpcError {
  not_json = -32700,
  invalid_request = -32600,
  unknown_method = -32601,
  invalid_params = -32602,
  internal = -32603,
  unsupported_revision = -32022
};

/// A whole JSON-RPC reply. An `id` that is not known is left out, since MCP allows no null there.
Json error_reply(const Json& id, RpcError code, const std::string& message);

/// What each message of the Model Context Protocol is answered with. Up to revision 2025-11-25 a client
/// agrees on the revision in `initialize`. From 2026-07-28 on, each request names it. This serves both kinds.
class McpProtocol {
 public:
  explicit McpProtocol(McpTools& tools) : tools_(tools) {}

  /// Null for a notification, a response and a call that was cancelled. One thread may answer `tools/call`
  /// while another answers the rest.
  Json reply_to(const Json& message);

  /// Whether the agreed revision is the one that has batches.
  bool takes_batches() const { return agreed_revision_ == "2025-03-26"; }

 private:
  Json result_after_handshake(const std::string& method, const Json& params);
  Json stateless_result(const std::string& method, const Json& params);
  Json tools_result(const std::string& method, const Json& params);

  McpTools& tools_;
  std::string agreed_revision_;
};

}  // namespace basiscope
