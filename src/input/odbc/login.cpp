#include "odbc/login.hpp"

#include <fmt/core.h>

#include "options/options.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

std::string braced(std::string_view value) {
  std::string text = "{";
  for (const char c : value) text.append(c == '}' ? 2 : 1, c);
  return text + '}';
}

/// A plain value ends at a semicolon, loses its outer blanks, and cannot start with a brace.
bool needs_braces(std::string_view value, const DriverRules& driver) {
  return contains(value, ";") || value.starts_with('{') || trim(value) != value ||
         value.find_first_of(driver.decodes) != std::string_view::npos;
}

}  // namespace

std::string OdbcLogin::connection_string() const {
  std::string text = source;
  const auto add = [&](const char* key, const std::string& value, Phrase what) {
    if (value.empty()) return;
    const bool in_braces = needs_braces(value, dialect->driver);
    if (in_braces && !dialect->driver.takes_braces)
      throw UsageError(
          {.cause = say("{credential} has a semicolon, a leading brace or an outer blank, which this "
                        "database's driver cannot take in a connection string, so no login was tried",
                        what),
           .remedy = say("Give the name of a data source instead, or change {credential}.", what),
           .setting = options::dsn.message()});
    text += fmt::format("{}{}={}", text.ends_with(';') ? "" : ";", key, in_braces ? braced(value) : value);
  };
  add("UID", user, say("the user"));
  add("PWD", password, say("the password"));
  return text;
}

std::string OdbcLogin::masked(std::string message) const {
  if (password.empty()) return message;
  for (const std::string& secret : {braced(password), password}) {
    for (std::size_t at = 0; (at = message.find(secret, at)) != std::string::npos; at += 3)
      message.replace(at, secret.size(), "***");
  }
  return message;
}

}  // namespace basiscope
