#pragma once

#include "support/scratch.hpp"

namespace basiscope::test {

/// A history of the system TST, in a folder of its own.
class TestHistory {
 public:
  Report add(const Files& files, const Texts& more = {}) const {
    Texts words{"history", "add", "--system", "TST", "--history", path()};
    words.insert(words.end(), more.begin(), more.end());
    return report_of(words, files);
  }
  /// `word` is the number of an entry, or a zone.
  Report edit(const char* command, const std::string& word) const {
    return report_of({"history", command, word, "--history", path()});
  }
  Report ask(const Texts& words, const Files& beside = {}) const {
    return report_of(words, beside, {path()});
  }
  double figure(const char* key) const { return number(ask({"report"}), key); }
  std::string path() const { return scratch_.path("h.db"); }

 private:
  Scratch scratch_;
};

}  // namespace basiscope::test
