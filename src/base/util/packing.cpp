#include "util/packing.hpp"

#include <fmt/format.h>
#include <charconv>
#include <cmath>

#include "util/number.hpp"

namespace basiscope {
namespace {

/// A value is its unit, whether it is a bound, the letter of its type, and a text. A message goes on with its
/// kind and its arguments. Each number ends in a blank, and a text follows its length.
void pack(const Value& value, std::string& out) {
  constexpr std::string_view types = "-ifsm";
  const auto* const message = std::get_if<Message>(&value.data);
  const std::string text = message != nullptr ? std::string(message->pattern()) : value.exact();
  out += fmt::format("{} {:d} {}{} {}", static_cast<int>(value.unit), value.is_bound,
                     types[value.data.index()], text.size(), text);
  if (message == nullptr) return;
  out += fmt::format("{} {} ", static_cast<int>(message->kind()), message->arguments().size());
  for (const Value& argument : message->arguments()) pack(argument, out);
}

/// The text comes from a file, and may be anything.
class Unpacker {
 public:
  explicit Unpacker(std::string_view text) : rest_(text) {}

  bool has_more() const { return is_sound_ && !rest_.empty(); }
  bool is_sound() const { return is_sound_; }

  Value value(int depth) {
    constexpr int deepest = 200;
    Value value;
    value.unit = static_cast<Unit>(number(static_cast<std::size_t>(Unit::mixed)));
    value.is_bound = number(1) == 1;
    const std::string_view type = take(1);
    const std::string_view text = take(number(rest_.size()));
    if (type == "s") {
      value.data = std::string(text);
    } else if (std::int64_t whole = 0; type == "i") {
      expect(std::from_chars(text.data(), text.data() + text.size(), whole).ec == std::errc() &&
             whole > std::numeric_limits<std::int64_t>::min());
      value.data = whole;
    } else if (type == "f") {
      const double fraction = plain_double(std::string(text)).value_or(NAN);
      expect(std::isfinite(fraction));
      value.data = fraction;
    } else if (type == "m" && expect(depth < deepest)) {
      value.data = message(text, depth);
    } else {
      expect(type == "-");
    }
    return value;
  }

 private:
  bool expect(bool holds) { return is_sound_ = is_sound_ && holds; }

  std::string_view take(std::size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return expect(taken.size() == size) ? taken : "";
  }

  std::size_t number(std::size_t most) {
    const std::string_view digits = take(rest_.find(' '));
    take(1);
    std::size_t read = 0;
    const bool is_read =
        std::from_chars(digits.data(), digits.data() + digits.size(), read).ec == std::errc();
    return expect(is_read && read <= most) ? read : 0;
  }

  Message message(std::string_view pattern, int depth) {
    const auto kind =
        static_cast<Message::Kind>(number(static_cast<std::size_t>(Message::Kind::by_audience)));
    const std::size_t count = number(rest_.size());
    std::vector<Value> arguments;
    while (is_sound_ && arguments.size() < count) arguments.push_back(value(depth + 1));
    expect(kind != Message::Kind::by_audience || count == 3);
    return Message::owning(kind, pattern, std::move(arguments));
  }

  std::string_view rest_;
  bool is_sound_ = true;
};

}  // namespace

std::string packed(const std::vector<Message>& messages) {
  std::string text;
  for (const Message& message : messages) pack(message, text);
  return text;
}

std::vector<Message> unpacked(std::string_view text) {
  Unpacker unpacker(text);
  std::vector<Message> messages;
  while (unpacker.has_more()) {
    const Value value = unpacker.value(0);
    const auto* const message = std::get_if<Message>(&value.data);
    messages.push_back(message != nullptr ? *message : Message());
  }
  return unpacker.is_sound() ? messages : std::vector<Message>();
}

}  // namespace basiscope
