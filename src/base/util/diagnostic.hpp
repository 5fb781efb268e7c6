#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <tl/expected.hpp>
#include <utility>

#include "util/message.hpp"

namespace basiscope {

/// What went wrong, where, and what the user can do about it. Only `cause` is required.
struct Diagnostic {
  std::string file;
  std::int64_t line = 0;
  std::string column;
  std::string value;
  Message cause;
  Message remedy;
  /// In place of a file: the option whose value is wrong.
  Message setting;
  /// It says why a whole file was left out.
  bool is_of_a_skipped_file = false;
};

/// The warning that a file is skipped for this reason.
Diagnostic as_skipped(Diagnostic why);

/// Its place, cause, value and remedy together.
Message message_of(const Diagnostic& diagnostic);

/// That as one line of text. Control characters from the user's data are escaped, so it is safe on a
/// terminal.
std::string describe(const Diagnostic& diagnostic, Audience audience = Audience::terminal);

template <class T>
using Result = tl::expected<T, Diagnostic>;

inline tl::unexpected<Diagnostic> fail(Diagnostic diagnostic) {
  return tl::unexpected(std::move(diagnostic));
}

/// Ends work that cannot go on, such as a stream that breaks off. Parsers of single values return a
/// `Result` instead.
class Failure : public std::exception {
 public:
  explicit Failure(Diagnostic diagnostic)
      : diagnostic_(std::move(diagnostic)), cause_(diagnostic_.cause.text()) {}
  const char* what() const noexcept override { return cause_.c_str(); }
  const Diagnostic& diagnostic() const { return diagnostic_; }

 private:
  Diagnostic diagnostic_;
  std::string cause_;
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
