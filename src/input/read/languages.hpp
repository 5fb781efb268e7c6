#pragma once

#include <span>
#include <string>
#include <vector>

/// The files of data/languages, whose README.md explains them.
namespace basiscope {

/// A text that SAP shows, and what it means: a field, a job status, or the role of a word.
struct Term {
  std::string text;
  std::string meaning;
  /// Only of a heading.
  std::string table;
  bool is_guessed = false;
};

struct Language {
  std::string name;
  std::string sample;
  std::vector<std::string> months;
  std::vector<Term> headings;
  std::vector<Term> statuses;
  std::vector<Term> words;
};

/// In the order of their names.
std::span<const Language> languages();

}  // namespace basiscope
