#include "util/message.hpp"

#include <algorithm>

#include "util/say.hpp"
#include "util/text.hpp"
#include "util/translation.hpp"
#include "util/utf8.hpp"

namespace basiscope {
namespace {

/// A sentence has a time to the minute.
std::string in_sentence(const Value& value, Audience audience) {
  std::string text = value.display(audience);
  if (value.unit == Unit::time) text.erase(std::min(text.rfind(':'), text.size()));
  return text;
}

std::string with_capital(std::string_view text) {
  std::string_view rest = text;
  if (!rest.empty()) take_character(rest);
  return folded(text.substr(0, text.size() - rest.size())).append(rest);
}

/// `form` is what follows the colon in the argument's braces.
std::string in_form(const Value& value, std::string_view form, Audience audience) {
  if (form.size() == 2 && form[0] == '.' && is_digit(form[1]))
    return format_number(value.number().value_or(0), form[1] - '0');
  if (value.unit == Unit::time && value.empty()) return say("an unknown time").text();
  // A form has its own word for days, which some languages decline.
  std::string shown = value.unit == Unit::days && contains(form, "#")
                          ? format_significant(value.number().value_or(0), 1)
                          : in_sentence(value, audience);
  if (form.empty()) return shown;
  if (form == "lower") return lower(shown);
  if (form == "capital") return with_capital(shown);
  const std::vector<std::string_view> forms = split(form, '|');
  std::string chosen(shown == "1" || value.number() == 1 ? forms.front() : forms.back());
  if (const std::size_t mark = chosen.find('#'); mark != std::string::npos) chosen.replace(mark, 1, shown);
  return chosen;
}

/// Calls `on_text` with each character outside an argument's braces, and `on_argument` with each name and
/// form.
template <class OnText, class OnArgument>
void go_through(std::string_view pattern, OnText on_text, OnArgument on_argument) {
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    const char c = pattern[at];
    const bool is_doubled = (c == '{' || c == '}') && at + 1 < pattern.size() && pattern[at + 1] == c;
    if (c != '{' || is_doubled) {
      on_text(pattern[is_doubled ? ++at : at]);
      continue;
    }
    const std::string_view field = pattern.substr(at + 1, pattern.find('}', at) - at - 1);
    const std::string_view name = field.substr(0, field.find(':'));
    on_argument(name, field.substr(std::min(name.size() + 1, field.size())));
    at += field.size() + 1;
  }
}

std::string filled_in(std::string_view english, std::span<const Value> arguments, Audience audience) {
  const std::vector<std::string_view> names = argument_names(english);
  const Translation& translation = LanguageScope::current();
  const bool is_english = translation.code() == "en";
  std::string text;
  // An abbreviation such as "Min." may end a sentence.
  bool has_full_stop = false;
  go_through(
      translation.of(english),
      [&](char c) {
        if (!std::exchange(has_full_stop, false) || c != '.') text += c;
      },
      [&](std::string_view name, std::string_view form) {
        const auto index =
            static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin());
        if (index < std::min(names.size(), arguments.size()))
          text += in_form(arguments[index], form, audience);
        has_full_stop = !is_english && text.ends_with('.');
      });
  return text;
}

}  // namespace

std::vector<std::string_view> argument_names(std::string_view pattern) {
  std::vector<std::string_view> names;
  go_through(
      pattern, [](char /*text*/) {},
      [&](std::string_view name, std::string_view /*form*/) {
        if (std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
      });
  return names;
}

std::string Phrase::text() const {
  return Message(*this).text();
}

Message::Message(Phrase phrase) : text_(phrase.english) {}

Message::Message(Kind kind, const char* text, std::vector<Value> arguments)
    : kind_(kind),
      text_(text),
      arguments_(std::make_shared<const std::vector<Value>>(std::move(arguments))) {}

Message Message::owning(Kind kind, std::string_view text, std::vector<Value> arguments) {
  // As an id, it is safe from what changes the user's texts.
  Value& own = arguments.emplace_back();
  own.unit = Unit::id;
  own.data = std::string(text);
  return {kind, nullptr, std::move(arguments)};
}

std::string_view Message::pattern() const {
  return text_ != nullptr ? std::string_view(text_) : std::get<std::string>(arguments_->back().data);
}

std::span<const Value> Message::arguments() const {
  if (!arguments_) return {};
  return std::span(*arguments_).first(arguments_->size() - (text_ == nullptr ? 1 : 0));
}

std::string Message::text(Audience audience) const {
  if (kind_ == Kind::pattern) return filled_in(pattern(), arguments(), audience);
  if (kind_ == Kind::by_audience) return arguments()[static_cast<std::size_t>(audience)].display(audience);
  std::vector<std::string> parts;
  for (const Value& part : arguments()) {
    if (std::string shown = in_sentence(part, audience); !shown.empty()) parts.push_back(std::move(shown));
  }
  return join(parts, pattern());
}

std::string Message::english() const {
  const LanguageScope scope(nullptr);
  return text();
}

Message& Message::add(Message sentence) {
  return *this = joined({*this, std::move(sentence)}, " ");
}

Message Message::with_users_text(const std::function<std::string(const std::string&)>& change) const {
  if (!arguments_) return *this;
  std::vector<Value> changed = *arguments_;
  for (Value& argument : changed) argument.change_users_text(change);
  return {kind_, text_, std::move(changed)};
}

}  // namespace basiscope
