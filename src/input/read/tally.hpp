#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "util/diagnostic.hpp"

namespace basiscope {

/// Accounts for rows: each is used, skipped (a title, a total) or rejected. Blank lines and frames are no
/// rows.
struct Tally {
  /// By the English of each reason, which is its key in JSON.
  using Reasons = std::map<std::string, std::int64_t>;

  std::int64_t used = 0;
  Reasons skipped;
  Reasons rejected;
  /// The first few rejected rows, by line.
  std::vector<Diagnostic> examples;

  void skip(Phrase reason, std::int64_t rows = 1) { skipped[reason.english] += rows; }
  /// Counts the row under its `cause`, which therefore must not hold the value.
  void reject(Diagnostic fault);
  /// Adds a later part of the file, whose lines were counted from `lines_before`.
  void add(const Tally& part, std::int64_t lines_before);
};

std::int64_t total(const Tally::Reasons& reasons);

}  // namespace basiscope
