#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Text that stays a value until an output words it. util/say.hpp has the functions that make it.
namespace basiscope {

struct Value;

/// Who reads an output.
enum class Audience : std::uint8_t {
  /// JSON and CSV have ids, and name settings as they are typed.
  program,
  /// It has labels in place of ids.
  terminal,
  /// Documents and the web app also name settings by their labels.
  document
};

/// The English of a message with so many arguments. Each has a name in braces, and they are given in the
/// order in which their names first come. A pattern that names more or fewer does not compile.
///
///     {job}                  as its type is shown: a count is grouped, and a size has its unit
///     {runs:# run|# runs}    the form for one, and for any other number; # is the number
///     {factor:.1}            with at most so many decimals
///     {label:lower}          in small letters; with `capital`, it begins with a capital
///     {{ and }}              a brace
template <std::size_t Arguments>
struct Pattern {
  consteval Pattern(const char* text) : english(text) {  // NOLINT(google-explicit-constructor)
    std::array<std::string_view, Arguments + 1> names;
    std::size_t known = 0;
    for (const char* at = text; *at != '\0'; ++at) {
      if (*at != '{' || *++at == '{') continue;
      const char* const start = at;
      while (*at != '}' && *at != ':') ++at;
      names[known] = {start, static_cast<std::size_t>(at - start)};
      if (at == start) an_argument_needs_a_name();
      std::size_t first = 0;
      while (names[first] != names[known]) ++first;
      if (first == known && ++known > Arguments) names_and_arguments_differ_in_number();
    }
    if (known != Arguments) names_and_arguments_differ_in_number();
  }

  const char* english;

 private:
  /// They are not constant, so the compiler's error has their name.
  static void an_argument_needs_a_name() {}
  static void names_and_arguments_differ_in_number() {}
};

/// In the order in which they first come.
std::vector<std::string_view> argument_names(std::string_view pattern);

/// A message without arguments, such as a label. It can be a constant.
struct Phrase {
  constexpr Phrase() = default;
  constexpr explicit Phrase(Pattern<0> pattern) : english(pattern.english) {}

  constexpr bool empty() const { return *english == '\0'; }
  std::string text() const;

  const char* english = "";
};

constexpr Phrase say(Pattern<0> english) {
  return Phrase(english);
}

/// A sentence or label with its arguments, or several in a row. A copy is cheap.
class Message {
 public:
  enum class Kind : std::uint8_t { pattern, joined, by_audience };

  Message() = default;
  Message(Phrase phrase);  // NOLINT(google-explicit-constructor)
  /// `text` is the pattern, or what stands between the arguments. It must be a literal.
  Message(Kind kind, const char* text, std::vector<Value> arguments);

  /// The same with a copy of `text`, which is no literal.
  static Message owning(Kind kind, std::string_view text, std::vector<Value> arguments);

  bool empty() const { return !arguments_ && *text_ == '\0'; }
  /// In the language of the `LanguageScope`.
  std::string text(Audience audience = Audience::program) const;
  /// The same in any scope, and so fit for a key.
  std::string english() const;

  Kind kind() const { return kind_; }
  std::string_view pattern() const;
  std::span<const Value> arguments() const;

  /// Appends a sentence, if it is not empty.
  Message& add(Message sentence);

  /// The same, with `change` applied to each text of the user's in it.
  Message with_users_text(const std::function<std::string(const std::string&)>& change) const;

  friend bool operator==(const Message& a, const Message& b) { return a.english() == b.english(); }

 private:
  Kind kind_ = Kind::pattern;
  /// Null if the text is the last of `arguments_`.
  const char* text_ = "";
  std::shared_ptr<const std::vector<Value>> arguments_;
};

}  // namespace basiscope
