#include "util/message.hpp"

#include <algorithm>

#include "util/say.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// A sentence has a time to the minute.
std::string in_sentence(const Value& value, Audience audience) {
  std::string text = value.display(audience);
  if (value.unit == Unit::time && !text.empty()) text.erase(text.rfind(':'));
  return text;
}

/// `form` is what follows the colon in the argument's braces.
std::string in_form(const Value& value, std::string_view form, Audience audience) {
  if (form.starts_with('.')) return format_number(value.number().value_or(0), form[1] - '0');
  if (value.unit == Unit::time && value.empty()) return say("an unknown time").text();
  std::string shown = in_sentence(value, audience);
  if (form.empty()) return shown;
  const std::vector<std::string_view> forms = split(form, '|');
  std::string chosen(shown == "1" || value.number() == 1 ? forms.front() : forms.back());
  if (const std::size_t mark = chosen.find('#'); mark != std::string::npos) chosen.replace(mark, 1, shown);
  return chosen;
}

std::string filled_in(std::string_view pattern, const Value* arguments, Audience audience) {
  std::string text;
  std::vector<std::string_view> names;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    const bool is_brace = pattern[at] == '{' || pattern[at] == '}';
    if (!is_brace || pattern[at] == pattern[at + 1]) {
      text += pattern[is_brace ? ++at : at];
      continue;
    }
    const std::string_view field = pattern.substr(at + 1, pattern.find('}', at) - at - 1);
    const std::string_view name = field.substr(0, field.find(':'));
    const auto index = std::find(names.begin(), names.end(), name) - names.begin();
    if (index == std::ssize(names)) names.push_back(name);
    text += in_form(arguments[index], field.substr(std::min(name.size() + 1, field.size())), audience);
    at += field.size() + 1;
  }
  return text;
}

}  // namespace

std::string Phrase::text() const {
  return Message(*this).text();
}

Message::Message(Phrase phrase) : text_(phrase.english) {}

Message::Message(Kind kind, const char* text, std::vector<Value> arguments)
    : kind_(kind),
      text_(text),
      arguments_(std::make_shared<const std::vector<Value>>(std::move(arguments))) {}

std::string Message::text(Audience audience) const {
  if (kind_ == Kind::pattern) return filled_in(text_, arguments_ ? arguments_->data() : nullptr, audience);
  if (kind_ == Kind::by_audience) return (*arguments_)[static_cast<std::size_t>(audience)].display(audience);
  std::vector<std::string> parts;
  for (const Value& part : *arguments_) {
    if (std::string shown = in_sentence(part, audience); !shown.empty()) parts.push_back(std::move(shown));
  }
  return join(parts, text_);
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
