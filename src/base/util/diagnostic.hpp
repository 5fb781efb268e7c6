#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <tl/expected.hpp>
#include <utility>

namespace basiscope {

/// What went wrong, where, and what the user can do about it. Only `cause` is required.
struct Diagnostic {
  std::string file;
  std::int64_t line = 0;
  std::string column;
  std::string value;
  std::string cause;
  std::string remedy;
};

/// One line of text. Control characters from the user's data are escaped, so it is safe on a terminal.
std::string describe(const Diagnostic& diagnostic);

template <class T>
using Result = tl::expected<T, Diagnostic>;

inline tl::unexpected<Diagnostic> fail(Diagnostic diagnostic) {
  return tl::unexpected(std::move(diagnostic));
}

/// Ends work that cannot go on, such as a stream that breaks off. Parsers of single values return a
/// `Result` instead.
class Failure : public std::exception {
 public:
  explicit Failure(Diagnostic diagnostic) : diagnostic_(std::move(diagnostic)) {}
  const char* what() const noexcept override { return diagnostic_.cause.c_str(); }
  const Diagnostic& diagnostic() const { return diagnostic_; }

 private:
  Diagnostic diagnostic_;
};

/// The request is wrong, not the data.
class UsageError : public Failure {
 public:
  using Failure::Failure;
};

/// What to tell the user of any exception.
Diagnostic diagnosis_of(const std::exception& error);

/// The value of `result`. Throws its diagnostic as an `Error` if it has none.
template <class Error = Failure, class T>
T value_or_throw(Result<T> result) {
  if (!result) throw Error(std::move(result.error()));
  return std::move(*result);
}

}  // namespace basiscope
