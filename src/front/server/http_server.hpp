#pragma once

#include "server/http_library.hpp"

#include "util/diagnostic.hpp"

namespace basiscope {

/// cpp-httplib, with one request per connection, limits on its head, no compression, errors as JSON, and a
/// way to learn that a client has left.
class HttpServer : public httplib::Server {
 public:
  HttpServer();

  /// Returns the port, which is a free one for 0. Throws `Failure`.
  int bind(const std::string& host, int port);

  /// For a handler: whether its client has left, or the server is stopping.
  bool is_abandoned() const;

  static void refuse(httplib::Response& response, int status, const Diagnostic& why);

 private:
  bool process_and_close_socket(socket_t socket) override;
};

}  // namespace basiscope
