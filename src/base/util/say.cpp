#include "util/say.hpp"

#include <numeric>

#include "util/text.hpp"
#include "util/translation.hpp"

namespace basiscope {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char c : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (to_lower(c) == to_lower(b[j - 1]) ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

Message SettingName::message() const {
  return as_setting(typed, label);
}

Message as_setting(std::string_view typed, Message label) {
  const Value name = Value::of(typed, Unit::id);
  return {Message::Kind::by_audience, "", {name, name, std::move(label)}};
}

Message verbatim(std::string_view text) {
  return joined({text}, "");
}

Message say_as(const char* context, Pattern<0> english) {
  return Message::owning(Message::Kind::pattern, std::string(context) + end_of_context + english.english, {});
}

Message translatable(std::string_view english) {
  if (english.find_first_of("{}") != std::string_view::npos || english.empty()) return verbatim(english);
  return Message::owning(Message::Kind::pattern, english, {});
}

Message either(const Message& typed, Message labelled) {
  return {Message::Kind::by_audience, "", {typed, typed, std::move(labelled)}};
}

Message term(std::string_view id, const Message& label) {
  return {Message::Kind::by_audience, "", {Value::of(id, Unit::id), label, label}};
}

Message joined(std::vector<Value> parts, const char* separator) {
  std::erase_if(parts, [](const Value& part) { return part.empty(); });
  return parts.empty() ? Message() : Message(Message::Kind::joined, separator, std::move(parts));
}

Message listed(std::vector<Value> parts, std::size_t most) {
  if (parts.size() <= most) return joined(std::move(parts), ", ");
  const std::size_t others = parts.size() - most;
  parts.resize(most);
  return say("{first} and {others} more", joined(std::move(parts), ", "), others);
}

Message suggest(std::string_view word, const std::vector<std::string>& choices) {
  constexpr std::size_t most_listed = 25;
  const std::string* nearest = nullptr;
  std::size_t best = std::max<std::size_t>(1, word.size() / 3) + 1;
  for (const std::string& choice : choices) {
    if (const std::size_t distance = edit_distance(word, choice); distance < best) {
      best = distance;
      nearest = &choice;
    }
  }
  return nearest != nullptr ? say("Did you mean {nearest}?", *nearest)
                            : say("Choose from {choices}.", listed(choices, most_listed));
}

}  // namespace basiscope
