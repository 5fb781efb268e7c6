#include "util/value.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "util/say.hpp"
#include "util/translation.hpp"

namespace basiscope {
namespace {

struct UnitInfo {
  std::string_view id;
  Phrase symbol = {};
};

const UnitInfo& family_of(Unit unit) {
  static constexpr auto all = std::to_array<UnitInfo>({{"text"},
                                                       {"count"},
                                                       {"id"},
                                                       {"number"},
                                                       {"seconds", say("s")},
                                                       {"bytes", say("bytes")},
                                                       {"days", say("days")},
                                                       {"share", say("%")},
                                                       {"time"},
                                                       {"date"},
                                                       {"clock"},
                                                       {"kilobytes", say("KB")},
                                                       {"megabytes", say("MB")},
                                                       {"gigabytes", say("GB")},
                                                       {"terabytes", say("TB")},
                                                       {"minutes", say("min")},
                                                       {"hours", say("h")},
                                                       {"years", say("years")},
                                                       {"mixed"}});
  return all[static_cast<std::size_t>(unit)];
}

std::string display_fraction(double number, Unit unit) {
  const double shown = unit == Unit::share ? number * 100 : number;
  const bool coarse = unit == Unit::share || unit == Unit::days || unit == Unit::count;
  std::string text = format_significant(shown, coarse ? 1 : 2);
  if (unit == Unit::count && std::abs(shown) >= 100) text = format_number(shown, 0);
  if (unit == Unit::days) return say("{days:# day|# days}", text).text();
  if (unit == Unit::years) return say("{years:# year|# years}", text).text();
  if (unit == Unit::bytes) return say("{bytes:# byte|# bytes}", text).text();
  const std::string symbol(symbol_of(unit));
  return symbol.empty() ? text : text + ' ' + symbol;
}

/// `iso` is a date, and may go on with a time.
std::string display_date(std::string iso) {
  if (iso.size() < 10 || iso[4] != '-' || iso[7] != '-') return iso;
  if (iso.size() > 10) iso[10] = ' ';
  return written_date(iso.substr(0, 4), iso.substr(5, 2), iso.substr(8, 2)) + iso.substr(10);
}

std::string display_whole(std::int64_t number, Unit unit) {
  if (unit == Unit::seconds) return format_duration(number);
  if (unit == Unit::bytes) return format_bytes({number});
  return unit == Unit::id ? std::to_string(number) : format_count(number);
}

}  // namespace

std::string_view id_of(Unit unit) {
  return family_of(unit).id;
}

std::string_view symbol_of(Unit unit) {
  return LanguageScope::current().of(family_of(unit).symbol.english);
}

Value::Value(std::string text) {
  if (!text.empty()) data = std::move(text);
}

Value::Value(Message message) {
  if (!message.empty()) data = std::move(message);
}

Value::Value(LocalTime time) : unit(Unit::time) {
  if (time) data = format_iso(time);
}

std::optional<double> Value::number() const {
  if (const auto* whole = std::get_if<std::int64_t>(&data)) return static_cast<double>(*whole);
  const auto* const fraction = std::get_if<double>(&data);
  return fraction == nullptr ? std::nullopt : std::optional(*fraction);
}

std::string Value::display(Audience audience) const {
  if (const auto* message = std::get_if<Message>(&data)) return message->text(audience);
  if (const auto* text = std::get_if<std::string>(&data)) {
    return unit == Unit::time || unit == Unit::date ? display_date(*text) : *text;
  }
  if (empty()) return {};
  const auto* const whole = std::get_if<std::int64_t>(&data);
  const std::string figure =
      whole != nullptr ? display_whole(*whole, unit) : display_fraction(std::get<double>(data), unit);
  return is_bound ? say("at most {figure}", figure).text() : figure;
}

std::string Value::exact(Audience audience) const {
  if (const auto* message = std::get_if<Message>(&data)) return message->text(audience);
  if (const auto* whole = std::get_if<std::int64_t>(&data)) return std::to_string(*whole);
  if (const auto* fraction = std::get_if<double>(&data)) return fmt::format("{}", *fraction);
  return empty() ? std::string() : std::get<std::string>(data);
}

std::string Value::english() const {
  const auto* const message = std::get_if<Message>(&data);
  return message != nullptr ? message->english() : exact();
}

void Value::change_users_text(const std::function<std::string(const std::string&)>& change) {
  if (auto* message = std::get_if<Message>(&data)) *message = message->with_users_text(change);
  if (auto* text = std::get_if<std::string>(&data); text != nullptr && unit == Unit::text)
    *text = change(*text);
}

}  // namespace basiscope
