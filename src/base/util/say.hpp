#pragma once

#include <limits>
#include <type_traits>

#include "util/value.hpp"

/// Makes messages. scripts/translations finds all their English.
namespace basiscope {

/// What a sentence calls an option, a key of the config or a command.
struct SettingName {
  std::string_view typed;
  /// For documents and the web app.
  Phrase label;

  Message message() const;
};

/// The same, for a name that is no constant.
Message as_setting(std::string_view typed, Message label);

/// A string is the user's text, and comes out as it went in. A whole number is a count, so seconds must be
/// given as `Value::seconds`.
template <class Argument>
Value argument_of(const Argument& argument) {
  static_assert(!std::is_same_v<Argument, bool> && !std::is_same_v<Argument, char>);
  if constexpr (std::is_integral_v<Argument>) {
    return static_cast<std::int64_t>(argument);
  } else if constexpr (requires { argument.message(); }) {
    return argument.message();
  } else {
    return argument;
  }
}

/// say("{job} was cancelled {runs:once|# times}.", name, count). `Pattern` describes the braces.
template <class First, class... Others>
Message say(Pattern<1 + sizeof...(Others)> pattern, const First& first, const Others&... others) {
  return {Message::Kind::pattern, pattern.english, {argument_of(first), argument_of(others)...}};
}

/// A text that is not ours, such as a title from the user's file.
Message verbatim(std::string_view text);

/// For an English label that has another meaning elsewhere, and so needs a translation of its own. `context`
/// is a literal that only the translator reads, as in say_as("of spool", "Owner").
Message say_as(const char* context, Pattern<0> english);

/// A text of ours that is kept as data, such as in families.toml. Like a literal, it is translated.
Message translatable(std::string_view english);

/// Gives a literal to the translators, where `translatable` gets it only later.
constexpr const char* to_translate(const char* english) {
  return english;
}

/// One wording for the command line and for programs, and another for documents and the web app.
Message either(const Message& typed, Message labelled);

/// An id for programs, which people read as its label.
Message term(std::string_view id, const Message& label);

/// The parts that are not empty, with `separator` between them. It must be a literal without words.
Message joined(std::vector<Value> parts, const char* separator);

/// "a, b, c", or "a, b and 4 more".
Message listed(std::vector<Value> parts, std::size_t most = std::numeric_limits<std::size_t>::max());

template <class Parts>
Message listed(const Parts& parts, std::size_t most = std::numeric_limits<std::size_t>::max()) {
  return listed(std::vector<Value>(parts.begin(), parts.end()), most);
}

/// A remedy for a mistyped word: the nearest of `choices` if one is near, else all of them.
Message suggest(std::string_view word, const std::vector<std::string>& choices);

}  // namespace basiscope
