#include "process/os_server.hpp"

#include <malloc.h>

#include <vector>

#include "util/diagnostic.hpp"
#include "util/windows/wide.hpp"

// It needs windows.h before it.
#include <shellapi.h>

namespace basiscope::os {
namespace {

/// The events that have come within `patience`.
int events_of(Socket socket, SHORT wanted, std::chrono::milliseconds patience) {
  WSAPOLLFD entry{static_cast<SOCKET>(socket), wanted, 0};
  return WSAPoll(&entry, 1, static_cast<int>(patience.count())) > 0 ? entry.revents : 0;
}

}  // namespace

std::string host_name() {
  return text_from([](wchar_t* name, DWORD size) {
    return GetComputerNameExW(ComputerNameDnsHostname, name, &size) != 0 ? size : 0;
  });
}

void open_in_browser(const std::string& address) {
  ShellExecuteW(nullptr, L"open", to_wide(address).c_str(), nullptr, nullptr, SW_SHOWNORMAL);
}

void lower_thread_priority() {
  SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}

void release_free_memory() {
  _heapmin();
}

void allow_rebinding(Socket listener) {
  const BOOL yes = TRUE;
  setsockopt(static_cast<SOCKET>(listener), SOL_SOCKET, SO_EXCLUSIVEADDRUSE,
             reinterpret_cast<const char*>(&yes), sizeof(yes));
}

void enlarge_backlog(Socket /*listener*/) {}

Connection::~Connection() {
  closesocket(static_cast<SOCKET>(socket_));
}

std::optional<std::ptrdiff_t> Connection::read(char* buffer, std::size_t size,
                                               std::chrono::milliseconds patience) const {
  if (events_of(socket_, POLLIN, patience) == 0) return std::nullopt;
  return recv(static_cast<SOCKET>(socket_), buffer, static_cast<int>(size), 0);
}

std::optional<std::ptrdiff_t> Connection::write(const char* data, std::size_t size,
                                                std::chrono::milliseconds patience) const {
  // A socket that is ready takes this much without blocking.
  constexpr std::size_t most = 64 << 10;
  if (events_of(socket_, POLLOUT, patience) == 0) return std::nullopt;
  return send(static_cast<SOCKET>(socket_), data, static_cast<int>(std::min(size, most)), 0);
}

bool Connection::peer_has_left() const {
  return (events_of(socket_, POLLIN, {}) & (POLLHUP | POLLERR)) != 0;
}

void Connection::finish_writing() const {
  shutdown(static_cast<SOCKET>(socket_), SD_SEND);
}

}  // namespace basiscope::os
