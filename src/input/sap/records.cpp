#include "sap/records.hpp"

#include <functional>

#include "util/text.hpp"

namespace basiscope {

std::optional<JobCount> JobCount::parse(std::string_view text) {
  constexpr std::size_t length = sizeof(packed_);
  if (text.size() > length) return std::nullopt;
  JobCount count;
  const auto push = [&count](char c) { count.packed_ = count.packed_ << 8U | static_cast<unsigned char>(c); };
  if (text.size() < length && all_digits(text)) {
    for (std::size_t i = text.size(); i < length; ++i) push('0');
  }
  for (const char c : text) push(to_upper(c));
  return count;
}

std::string JobCount::text() const {
  std::string result;
  for (std::uint64_t rest = packed_; rest != 0; rest >>= 8U)
    result.insert(result.begin(), static_cast<char>(rest));
  return result;
}

std::string_view host_of(std::string_view server) {
  constexpr std::size_t suffix = 7;
  if (server.size() <= suffix) return server;
  const std::string_view end = server.substr(server.size() - suffix);
  return end[0] == '_' && end[4] == '_' && all_digits(end.substr(5))
             ? server.substr(0, server.size() - suffix)
             : server;
}

std::string system_of(std::string_view server) {
  const std::size_t host = host_of(server).size();
  return host < server.size() && is_letter(server[host + 1]) ? upper(server.substr(host + 1, 3)) : "";
}

}  // namespace basiscope
