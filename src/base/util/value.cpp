#include "util/value.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "util/say.hpp"

namespace basiscope {
namespace {

struct UnitInfo {
  std::string_view id;
  std::string_view symbol = {};
};

const UnitInfo& family_of(Unit unit) {
  static constexpr auto all = std::to_array<UnitInfo>({{"text"},
                                                       {"count"},
                                                       {"id"},
                                                       {"number"},
                                                       {"seconds", "s"},
                                                       {"bytes", "bytes"},
                                                       {"days", "days"},
                                                       {"share", "%"},
                                                       {"time"},
                                                       {"date"},
                                                       {"clock"},
                                                       {"kilobytes", "KB"},
                                                       {"megabytes", "MB"},
                                                       {"gigabytes", "GB"},
                                                       {"terabytes", "TB"},
                                                       {"minutes", "min"},
                                                       {"hours", "h"},
                                                       {"years", "years"},
                                                       {"mixed"}});
  return all[static_cast<std::size_t>(unit)];
}

std::string display_fraction(double number, Unit unit) {
  const double shown = unit == Unit::share ? number * 100 : number;
  const bool coarse = unit == Unit::share || unit == Unit::days || unit == Unit::count;
  std::string text = format_significant(shown, coarse ? 1 : 2);
  if (unit == Unit::count && std::abs(shown) >= 100) text = format_number(shown, 0);
  std::string_view symbol = symbol_of(unit);
  if (text == "1" && symbol.size() > 1 && symbol.ends_with('s')) symbol.remove_suffix(1);
  return symbol.empty() ? text : text + ' ' + std::string(symbol);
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
  return family_of(unit).symbol;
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
    std::string shown = *text;
    if (unit == Unit::time) std::replace(shown.begin(), shown.end(), 'T', ' ');
    return shown;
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

void Value::change_users_text(const std::function<std::string(const std::string&)>& change) {
  if (auto* message = std::get_if<Message>(&data)) *message = message->with_users_text(change);
  if (auto* text = std::get_if<std::string>(&data); text != nullptr && unit == Unit::text)
    *text = change(*text);
}

}  // namespace basiscope
