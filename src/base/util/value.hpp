#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "util/time.hpp"
#include "util/units.hpp"

namespace basiscope {

/// `clock` is a time of day. In a `mixed` column, each value has a unit of its own.
enum class Unit : std::uint8_t {
  text,
  count,
  id,
  number,
  seconds,
  bytes,
  days,
  share,
  time,
  date,
  clock,
  kilobytes,
  megabytes,
  gigabytes,
  terabytes,
  minutes,
  hours,
  years,
  mixed
};

constexpr bool is_numeric(Unit unit) {
  return unit != Unit::text && unit != Unit::time && unit != Unit::date && unit != Unit::clock;
}

std::string_view id_of(Unit unit);
/// "GB", in the language of the `LanguageScope`. Empty for what has none.
std::string_view symbol_of(Unit unit);

inline constexpr Phrase size_convention = say("Sizes are 1024-based, as in SAP: 1 KB is 1,024 bytes.");

/// A figure or a text of a report, or nothing. Times and dates are ISO text, and a share runs from 0 to 1.
struct Value {
  Value() = default;
  // Implicit, so that a row of a table can be written as a list. Empty text and unknown times are nothing.
  // NOLINTBEGIN(google-explicit-constructor)
  Value(std::string text);
  Value(std::string_view text) : Value(std::string(text)) {}
  Value(const char* text) : Value(std::string(text)) {}
  /// These two are `std::int64_t` and `std::ptrdiff_t`, whichever the system makes them.
  Value(long long count) : unit(Unit::count), data(std::int64_t{count}) {}
  Value(long count) : unit(Unit::count), data(std::int64_t{count}) {}
  Value(double number) : unit(Unit::number), data(number) {}
  Value(Bytes bytes) : unit(Unit::bytes), data(bytes.count) {}
  Value(Days days) : unit(Unit::days), data(days.count) {}
  Value(LocalTime time);
  Value(Message message);
  Value(Phrase phrase) : Value(Message(phrase)) {}
  // NOLINTEND(google-explicit-constructor)

  /// A number that names something, and so is not grouped.
  static Value id(std::int64_t number) { return Value(number).in(Unit::id); }
  static Value of(Value value, Unit unit) { return std::move(value).in(unit); }
  static Value seconds(Seconds seconds) { return Value(seconds).in(Unit::seconds); }
  static Value share(double share) { return Value(share).in(Unit::share); }
  static Value date(std::int64_t day) { return Value(format_day(day)).in(Unit::date); }
  /// "08:00".
  static Value clock(Seconds time_of_day) { return Value(format_hour_minute(time_of_day)).in(Unit::clock); }

  bool empty() const { return std::holds_alternative<std::monostate>(data); }
  std::optional<double> number() const;
  /// As people read it: "2 h 5 min". Empty for nothing.
  std::string display(Audience audience = Audience::terminal) const;
  /// As programs read it: "7500".
  std::string exact(Audience audience = Audience::program) const;
  /// The same in any `LanguageScope`, and so fit for a key.
  std::string english() const;
  /// Applies `change` to the text that it holds, or to the arguments of its message.
  void change_users_text(const std::function<std::string(const std::string&)>& change);

  Unit unit = Unit::text;
  std::variant<std::monostate, std::int64_t, double, std::string, Message> data;
  /// The true figure may be smaller, so people read "at most" before it.
  bool is_bound = false;

 private:
  Value in(Unit other) && {
    unit = other;
    return std::move(*this);
  }
};

/// `value` if it is known, else nothing.
inline Value when(bool known, Value value) {
  return known ? std::move(value) : Value();
}

}  // namespace basiscope
