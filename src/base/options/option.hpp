#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "util/diagnostic.hpp"
#include "util/say.hpp"

namespace basiscope {

struct Option {
  /// Without its dashes.
  std::string_view name;
  /// What the web app calls its field.
  Phrase label;
  /// What its value is called in the help. Empty for a switch.
  std::string_view value;
  std::string_view help;
  std::string_view group;
  bool repeatable = false;
  /// It names a place to write to, so only the command line has it.
  bool writes = false;
  /// It names a file to read, which the request then carries.
  bool attaches = false;
  /// Its short form on the command line, if it has one, such as "-t".
  std::string_view short_flag = {};

  /// As the argument of a sentence: "--tz", or in a document "the setting “Time zone”".
  Message message() const;
};

/// What the user gave for the options of a command, still as text.
class Arguments {
 public:
  void add(const Option& option, std::string value) { values_[option.name].push_back(std::move(value)); }
  void remove(const Option& option) { values_.erase(option.name); }
  bool empty() const { return values_.empty(); }
  bool has(const Option& option) const { return values_.contains(option.name); }
  std::vector<std::string> all(const Option& option) const {
    return has(option) ? values_.at(option.name) : std::vector<std::string>();
  }
  /// Empty if it was not given.
  std::string text(const Option& option) const {
    return has(option) ? values_.at(option.name).back() : std::string();
  }

  /// What `parse` makes of the value, if there is one. Its failure is thrown as a `UsageError`.
  template <class Parse>
  auto parsed(const Option& option, Parse parse) const {
    return has(option) ? std::optional(accept(option, parse(text(option)))) : std::nullopt;
  }

  template <class T>
  static T accept(const Option& option, Result<T> result) {
    if (!result) result.error().setting = option.message();
    return value_or_throw<UsageError>(std::move(result));
  }

 private:
  std::map<std::string_view, std::vector<std::string>> values_;
};

}  // namespace basiscope
