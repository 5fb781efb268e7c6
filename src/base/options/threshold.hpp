#pragma once

#include <map>
#include <string_view>

#include "util/message.hpp"

namespace basiscope {

/// A key of [thresholds] in the config. It is declared beside the code that uses it, and listed by the rules
/// that depend on it.
struct Threshold {
  std::string_view key;
  double usual = 0;
  double least = 0;
  double most = 0;
  Phrase help;
};

/// The values in force.
class Thresholds {
 public:
  void set(const Threshold& threshold, double value) { chosen_[threshold.key] = value; }

  double operator[](const Threshold& threshold) const {
    const auto chosen = chosen_.find(threshold.key);
    return chosen == chosen_.end() ? threshold.usual : chosen->second;
  }

 private:
  std::map<std::string_view, double> chosen_;
};

}  // namespace basiscope
