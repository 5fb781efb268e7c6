#include "server/http_server.hpp"

#include <fmt/core.h>

#include "process/os_server.hpp"
#include "server/refusal.hpp"
#include "session/call.hpp"
#include "util/cancel.hpp"
#include "util/os.hpp"

namespace basiscope {
namespace {

using ServerClock = std::chrono::steady_clock;
using namespace std::chrono_literals;

/// A connection, as cpp-httplib reads and writes it.
class GuardedStream final : public httplib::Stream {
 public:
  GuardedStream(socket_t socket, std::function<bool()> stopping)
      : connection_(socket), stopping_(std::move(stopping)) {}

  bool is_readable() const override { return true; }
  bool is_writable() const override { return true; }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  socket_t socket() const override { return static_cast<socket_t>(connection_.socket()); }

  ssize_t read(char* data, std::size_t size) override {
    constexpr std::size_t longest_head = 32 << 10;
    if (in_head && taken_in_all_ > longest_head) fault = 431;
    if (fault != 0) return -1;
    if (waiting_.empty()) {
      const std::ptrdiff_t got = patiently(in_head ? head_deadline_ : ServerClock::now() + patience, [&] {
        return connection_.read(buffer_.data(), buffer_.size(), glance_time);
      });
      if (got <= 0) return got;
      waiting_ = {buffer_.data(), static_cast<std::size_t>(got)};
    }
    const std::size_t count = waiting_.copy(data, size);
    waiting_.remove_prefix(count);
    taken_in_all_ += count;
    return static_cast<ssize_t>(count);
  }

  ssize_t write(const char* data, std::size_t size) override {
    has_written = true;
    return patiently(ServerClock::now() + patience,
                     [&] { return connection_.write(data, size, glance_time); });
  }

  bool has_read() const { return taken_in_all_ > 0; }
  bool peer_has_left() const { return connection_.peer_has_left(); }

  /// Closing with input unread would reset the connection, and the client would lose the answer.
  void drain() {
    connection_.finish_writing();
    const ServerClock::time_point deadline = ServerClock::now() + 2s;
    while (ServerClock::now() < deadline &&
           patiently(deadline,
                     [&] { return connection_.read(buffer_.data(), buffer_.size(), glance_time); }) > 0) {
    }
  }

  bool in_head = true;
  bool has_written = false;
  /// The status for why it stopped reading.
  int fault = 0;

 private:
  static constexpr auto patience = 15s;
  static constexpr auto glance_time = 100ms;

  template <class Move>
  std::ptrdiff_t patiently(ServerClock::time_point deadline, Move move) {
    do {
      if (const std::optional<std::ptrdiff_t> moved = move()) return *moved;
    } while (!stopping_() && ServerClock::now() < deadline);
    fault = 408;
    return -1;
  }

  os::Connection connection_;
  std::function<bool()> stopping_;
  ServerClock::time_point head_deadline_ = ServerClock::now() + 10s;
  std::array<char, 64 << 10> buffer_;
  std::string_view waiting_;
  std::size_t taken_in_all_ = 0;
};

thread_local const GuardedStream* current_stream = nullptr;

Diagnostic meaning_of_status(int status) {
  if (status == 404)
    return {.cause = say("there is nothing at this address for this method"),
            .remedy = say("See /api/v1/openapi.json.")};
  if (status == 408) return {.cause = say("the request stopped coming"), .remedy = say("Send it again.")};
  if (status == 414 || status == 431)
    return {.cause = say("the address or the head of the request is too long"),
            .remedy = say("Keep to 8 KB a line, and 32 KB in all.")};
  return {.cause = say("the request is not valid HTTP"), .remedy = say("Send it again.")};
}

void answer_exception(const httplib::Request& /*request*/, httplib::Response& response,
                      const std::exception_ptr& thrown) try {
  std::rethrow_exception(thrown);
} catch (const Refusal& refusal) {
  HttpServer::refuse(response, refusal.status, refusal.diagnostic());
} catch (const UsageError& error) {
  HttpServer::refuse(response, 400, error.diagnostic());
} catch (const Failure& failure) {
  HttpServer::refuse(response, 422, failure.diagnostic());
} catch (const Cancelled&) {
  HttpServer::refuse(response, 409, {.cause = say("the work was cancelled")});
} catch (const std::bad_alloc& error) {
  HttpServer::refuse(response, 413, diagnosis_of(error));
} catch (const std::exception& error) {
  HttpServer::refuse(response, 500, diagnosis_of(error));
}

}  // namespace

HttpServer::HttpServer() {
  // More than can wait for an analysis, so that calculators always find a thread.
  new_task_queue = [] { return new httplib::ThreadPool(128); };
  set_tcp_nodelay(true);
  set_socket_options([](socket_t socket) { os::allow_rebinding(socket); });
  set_exception_handler(answer_exception);
  set_error_handler([](const httplib::Request& /*request*/, httplib::Response& response) {
    const int status = current_stream->fault != 0 ? current_stream->fault : response.status;
    if (response.body.empty() || current_stream->fault != 0)
      refuse(response, status, meaning_of_status(status));
  });
}

int HttpServer::bind(const std::string& host, int port) {
  const int bound = port == 0 ? bind_to_any_port(host) : bind_to_port(host, port) ? port : -1;
  if (bound < 0)
    throw Failure({.value = fmt::format("{}:{}", host, port),
                   .cause = say("this address cannot be listened on ({reason})", os::last_error()),
                   .remedy = say("Choose another --port or --host.")});
  // A cpp-httplib that the distribution has compiled has listened with its own backlog.
  os::enlarge_backlog(svr_sock_);
  return bound;
}

bool HttpServer::is_abandoned() const {
  return svr_sock_ == INVALID_SOCKET || current_stream->peer_has_left();
}

void HttpServer::refuse(httplib::Response& response, int status, const Diagnostic& why) {
  response.status = status;
  response.headers.erase("Content-Disposition");
  response.set_content(error_text(why), "application/json");
}

bool HttpServer::process_and_close_socket(socket_t socket) {
  GuardedStream stream(socket, [this] { return svr_sock_ == INVALID_SOCKET; });
  current_stream = &stream;
  bool closed = false;
  const bool served = process_request(stream, true, closed, [&](httplib::Request& request) {
    stream.in_head = false;
    // Compressing would take longer than sending does, and every body is taken as it comes.
    for (const char* header : {"Accept-Encoding", "Content-Type", "Range"}) request.headers.erase(header);
    request.ranges.clear();
    if (!request.has_header("Content-Length")) request.set_header("Content-Length", "0");
  });
  if (stream.has_read() && !stream.has_written) {
    httplib::Response response;
    const int status = stream.fault != 0 ? stream.fault : 400;
    refuse(response, status, meaning_of_status(status));
    const std::string text = fmt::format(
        "HTTP/1.1 {} Refused\r\nContent-Type: application/json\r\nContent-Length: {}\r\nConnection: "
        "close\r\n\r\n{}",
        status, response.body.size(), response.body);
    stream.write(text.data(), text.size());
  }
  stream.drain();
  current_stream = nullptr;
  return served;
}

}  // namespace basiscope
