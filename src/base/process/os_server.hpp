#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

/// What a server needs of the operating system.
namespace basiscope::os {

std::string host_name();

/// Asks the desktop, if there is one, and does not wait.
void open_in_browser(const std::string& address);

/// Lets other work go before that of this thread and, on Linux, of the threads that it starts.
void lower_thread_priority();

/// Gives memory that has been freed back to the system.
void release_free_memory();

using Socket = std::intptr_t;

/// The port can be bound again right after an exit, but not by two programs at once.
void allow_rebinding(Socket listener);

/// Lets as many connections wait as the system allows. On Windows it does nothing, since there only the first
/// `listen` counts.
void enlarge_backlog(Socket listener);

/// An accepted socket, which it closes.
class Connection {
 public:
  explicit Connection(Socket socket) : socket_(socket) {}
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  Socket socket() const { return socket_; }

  /// The bytes moved; 0 at the end of the input; negative on an error. Nothing if the time has passed first.
  std::optional<std::ptrdiff_t> read(char* buffer, std::size_t size,
                                     std::chrono::milliseconds patience) const;
  std::optional<std::ptrdiff_t> write(const char* data, std::size_t size,
                                      std::chrono::milliseconds patience) const;

  bool peer_has_left() const;

  /// Tells the peer that nothing more comes.
  void finish_writing() const;

 private:
  Socket socket_;
};

}  // namespace basiscope::os
