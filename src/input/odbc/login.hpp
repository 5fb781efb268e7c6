#pragma once

#include "collect/dialects.hpp"
#include "util/time.hpp"

namespace basiscope {

struct OdbcLogin {
  const Dialect* dialect = nullptr;
  /// The name of a data source, or a connection string without a password.
  std::string source;
  std::string user;
  std::string password;
  /// For the login, and for each statement.
  Seconds timeout = 0;

  /// `source` with the user and the password, each in braces only if it must be. Throws `UsageError` if the
  /// driver would misread one, since failed logins lock the account.
  std::string connection_string() const;

  /// `message` with stars in place of the password.
  std::string masked(std::string message) const;
};

}  // namespace basiscope
