#pragma once

#include <string>

namespace basiscope {

/// Who may talk to the server.
struct Gate {
  std::string token;
  /// The address that the server listens on.
  std::string host;

  /// What a request says of itself. Empty where it says nothing.
  struct Claims {
    std::string host;
    std::string origin;
    std::string token;
  };

  /// Throws `Refusal`. A foreign Host is a name that an attacker has pointed at this machine, and a foreign
  /// Origin another site's page.
  void check(const Claims& claims) const;

  bool is_loopback() const;
};

}  // namespace basiscope
