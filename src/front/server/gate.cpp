#include "server/gate.hpp"

#include "process/os_server.hpp"
#include "server/refusal.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// In a time that does not tell where they differ.
bool is_same_secret(std::string_view given, std::string_view secret) {
  unsigned difference = given.size() == secret.size() ? 0 : 1;
  for (std::size_t i = 0; i < std::min(given.size(), secret.size()); ++i)
    difference |= static_cast<unsigned char>(given[i] ^ secret[i]);
  return difference == 0;
}

bool is_loopback_name(std::string_view name) {
  return name == "127.0.0.1" || name == "localhost" || name == "::1" || name == "[::1]";
}

}  // namespace

bool Gate::is_loopback() const {
  return is_loopback_name(host);
}

void Gate::check(const Claims& claims) const {
  // Any port will do, since a tunnel may have another.
  const std::size_t colon = claims.host.rfind(':');
  const bool has_port =
      colon != std::string::npos && all_digits(std::string_view(claims.host).substr(colon + 1));
  const std::string name = lower(has_port ? claims.host.substr(0, colon) : claims.host);
  const bool is_address =
      !name.empty() && name.find_first_not_of(name.starts_with('[') ? "[]:0123456789abcdef"
                                                                    : "0123456789.") == std::string::npos;
  if (!is_loopback_name(name) &&
      (is_loopback() || !(is_address || name == lower(host) || name == lower(os::host_name()))))
    throw Refusal(403, say("the request is for another host"),
                  say("Use the address that basiscope serve printed."));
  if (!claims.origin.empty() && !equals_ignoring_case(claims.origin, "http://" + claims.host))
    throw Refusal(403, say("the request comes from another site's page"),
                  say("Use the address that basiscope serve printed."));
  if (!is_same_secret(claims.token, token)) {
    throw Refusal(
        401, say("the token is missing, or is that of an earlier start"),
        say("Open the address that basiscope serve printed. To follow an older link, add its part from "
            "the # on."));
  }
}

}  // namespace basiscope
