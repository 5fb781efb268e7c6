#include "process/os_server.hpp"

#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>
#include <vector>

#include "util/diagnostic.hpp"
#include "util/os.hpp"

namespace basiscope::os {
namespace {

bool becomes_ready(Socket socket, short events, std::chrono::milliseconds patience) {
  pollfd wanted{static_cast<int>(socket), events, 0};
  return poll(&wanted, 1, static_cast<int>(patience.count())) > 0;
}

}  // namespace

std::string host_name() {
  std::array<char, 256> name{};
  return gethostname(name.data(), name.size() - 1) == 0 ? name.data() : "";
}

void open_in_browser(const std::string& address) {
  if (std::getenv("DISPLAY") == nullptr && std::getenv("WAYLAND_DISPLAY") == nullptr) return;
  std::array<std::string, 2> words{"xdg-open", address};
  std::array<char*, 3> arguments{words[0].data(), words[1].data(), nullptr};
  // The browser must neither hold our signals back nor end with our Ctrl-C.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const int stream : {0, 1, 2}) posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
  if (pid_t child = 0;
      posix_spawnp(&child, arguments[0], &files, &attributes, arguments.data(), environ) == 0)
    std::thread([child] { waitpid(child, nullptr, 0); }).detach();
  posix_spawn_file_actions_destroy(&files);
  posix_spawnattr_destroy(&attributes);
}

void lower_thread_priority() {
  constexpr int niceness = 10;
  setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), niceness);
}

void release_free_memory() {
  malloc_trim(0);
}

void allow_rebinding(Socket listener) {
  const int yes = 1;
  setsockopt(static_cast<int>(listener), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
}

void enlarge_backlog(Socket listener) {
  listen(static_cast<int>(listener), SOMAXCONN);
}

Connection::~Connection() {
  close(static_cast<int>(socket_));
}

std::optional<std::ptrdiff_t> Connection::read(char* buffer, std::size_t size,
                                               std::chrono::milliseconds patience) const {
  if (!becomes_ready(socket_, POLLIN, patience)) return std::nullopt;
  return recv(static_cast<int>(socket_), buffer, size, 0);
}

std::optional<std::ptrdiff_t> Connection::write(const char* data, std::size_t size,
                                                std::chrono::milliseconds patience) const {
  if (!becomes_ready(socket_, POLLOUT, patience)) return std::nullopt;
  return send(static_cast<int>(socket_), data, size, MSG_NOSIGNAL | MSG_DONTWAIT);
}

bool Connection::peer_has_left() const {
  return becomes_ready(socket_, POLLRDHUP, {});
}

void Connection::finish_writing() const {
  shutdown(static_cast<int>(socket_), SHUT_WR);
}

}  // namespace basiscope::os
