#pragma once

#include <functional>
#include <memory>

#include "collect/statements.hpp"
#include "odbc/login.hpp"

namespace basiscope {

/// One statement has failed, and the connection can go on.
class StatementFailure : public Failure {
 public:
  using Failure::Failure;
};

/// A table that the database says it does not have.
class NoSuchTable : public StatementFailure {
 public:
  using StatementFailure::StatementFailure;
};

/// A read-only connection. The ODBC library is loaded only now, so the program starts without it. Every step
/// throws a `Failure`, which never holds the password.
class OdbcConnection {
 public:
  explicit OdbcConnection(const OdbcLogin& login);

  using TakeRow = std::function<void(const std::vector<std::string>&)>;

  /// Gives `take` the names of the columns, and then each row as UTF-8. NULL is empty.
  void select(const CollectStatement& statement, const TakeRow& take);

 private:
  class Session;
  std::shared_ptr<Session> session_;
};

}  // namespace basiscope
