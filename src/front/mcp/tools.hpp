#pragma once

#include "session/session.hpp"

namespace basiscope {

/// The commands that only read, as tools of the Model Context Protocol, on the files and options of one
/// start.
class McpTools {
 public:
  /// Its files are listed anew for each call, so that a new export counts.
  explicit McpTools(Request start) : start_(std::move(start)) {}

  Json list() const;

  /// A failure is a result with `isError`, so that the assistant can correct itself. Nothing if there is no
  /// such tool.
  std::optional<Json> call(const std::string& name, const Json& arguments);

 private:
  bool offers(const Command& command) const;
  std::string answer(const Command& command, const Json& arguments);

  Request start_;
  Session session_;
};

}  // namespace basiscope
