#include "calc/quantity.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "util/number.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

enum class Dimension { amount, size, time, share };

struct Suffix {
  /// Separated by blanks, in small letters. Messages show the first.
  std::string_view spellings;
  Dimension dimension;
  double factor;
  /// The unit in which it has the factor 1.
  Unit unit = Unit::text;
};

constexpr auto suffixes = std::to_array<Suffix>({
    {"k tsd", Dimension::amount, 1e3},
    {"m mio million", Dimension::amount, 1e6},
    {"bn mrd billion", Dimension::amount, 1e9},
    {"b byte bytes", Dimension::size, 1, Unit::bytes},
    {"kb k kib", Dimension::size, 0x1p10, Unit::kilobytes},
    {"mb m mib", Dimension::size, 0x1p20, Unit::megabytes},
    {"gb g gib", Dimension::size, 0x1p30, Unit::gigabytes},
    {"tb t tib", Dimension::size, 0x1p40, Unit::terabytes},
    {"ms", Dimension::time, 1e-3},
    {"s sec sek second seconds", Dimension::time, 1, Unit::seconds},
    {"min minute minutes", Dimension::time, 60, Unit::minutes},
    {"h std hour hours", Dimension::time, 3600, Unit::hours},
    {"d day days tag tage", Dimension::time, 86'400, Unit::days},
    {"w week weeks woche wochen", Dimension::time, 7 * 86'400},
    {"mo month months monat monate", Dimension::time, 30 * 86'400},
    {"y year years jahr jahre", Dimension::time, 365 * 86'400, Unit::years},
    {"% percent", Dimension::share, 1, Unit::share},
});

Suffix own_suffix(Unit unit) {
  const auto found =
      std::find_if(suffixes.begin(), suffixes.end(), [&](const Suffix& each) { return each.unit == unit; });
  return found == suffixes.end() ? Suffix{"", Dimension::amount, 1} : *found;
}

double as_double(const std::string& number) {
  return plain_double(number).value_or(std::numeric_limits<double>::infinity());
}

double without_noise(double number) {
  return as_double(fmt::format("{:.14g}", number)) + 0.0;
}

std::string_view suffix_of(std::string_view text) {
  return trim(text.substr(text.find_last_of("0123456789") + 1));
}

Result<double> parse_digits(std::string_view digits, std::string_view suffix, bool is_whole) {
  std::string text(trim(digits));
  std::erase(text, '_');
  if (text.starts_with('.') || text.starts_with(',')) text.insert(0, "0");
  if (const std::size_t e = text.find_first_of("eE"); e != std::string::npos && is_digit(text[e + 1]))
    text.insert(e + 1, "+");
  if (const std::optional<std::string> number = read_number(text, DecimalMark::unknown))
    return as_double(*number);
  const std::optional<std::int64_t> whole = read_integer(text, DecimalMark::unknown);
  if (!whole)
    return fail({.cause = say("this is not a number"), .remedy = say("Write it as in 25, 1.5 or 0,5.")});
  if (is_whole) return static_cast<double>(*whole);
  return fail({.cause = say("its mark may be a decimal mark or group thousands, so it is ambiguous"),
               .remedy = say("Write {whole}{unit}, or {fraction}{unit} for the fraction.", Value::id(*whole),
                             suffix, text + '0')});
}

Result<double> parse_one(std::string_view text, const CalcInput& input) {
  const auto word = std::find(input.words.begin(), input.words.end(), lower(trim(text)));
  if (word != input.words.end()) return static_cast<double>(word - input.words.begin());
  const Result<double> number = input.words.empty() ? parse_quantity(text, input.unit) : -1;
  if (!number) return number;
  const bool fractional = input.role == CalcInput::Role::whole && *number != std::floor(*number);
  if (*number >= input.allowed.least && *number <= input.allowed.most && !fractional) return number;
  const Message allowed = describe_bounds(input.allowed, input);
  return fail({.cause = fractional ? say("it must be a whole number") : say("it is out of range"),
               .remedy = input.words.empty() ? say("Choose from {range}.", allowed)
                                             : say("Choose {choices}.", allowed)});
}

}  // namespace

Result<double> parse_quantity(std::string_view text, Unit unit) {
  text = trim(text);
  const std::string_view typed = suffix_of(text);
  const Suffix own = own_suffix(unit);
  const bool is_whole = typed.empty() && groups_thousands(unit);
  const Result<double> number = parse_digits(text.substr(0, text.size() - typed.size()), typed, is_whole);
  if (!number) return number;
  const double value = *number / (unit == Unit::share ? 100 : 1);
  if (typed.empty()) return without_noise(value);
  std::vector<std::string> known;
  for (const Suffix& suffix : suffixes) {
    if (suffix.dimension != own.dimension) continue;
    const std::vector<std::string_view> spellings = split(suffix.spellings, ' ');
    if (std::count(spellings.begin(), spellings.end(), lower(typed)) > 0)
      return without_noise(value * suffix.factor / own.factor);
    known.push_back(own.dimension == Dimension::size ? upper(spellings.front())
                                                     : std::string(spellings.front()));
  }
  return fail({.cause = say("its unit does not fit"), .remedy = say("Use none, or {units}.", listed(known))});
}

std::optional<Diagnostic> doubt_about_share(std::string_view text, double value, Unit unit) {
  if (unit != Unit::share || contains(text, "%") || value <= 0 || value >= 0.01) return std::nullopt;
  return Diagnostic{.value = std::string(text),
                    .cause = say("a share is a percentage, so this is {share}", quantity(value, unit)),
                    .remedy = say("Write it with % to confirm that.")};
}

Result<Bounds> parse_input(std::string_view text, const CalcInput& input) {
  const auto explained = [&](Diagnostic fault) {
    fault.value = text;
    fault.cause =
        say("{input} cannot take this value; {fault}", key_or_label(input.key, input.label), fault.cause);
    return fail(std::move(fault));
  };
  const std::size_t dots = input.words.empty() ? text.find("..") : std::string_view::npos;
  const std::string_view high_text = dots == std::string_view::npos ? text : text.substr(dots + 2);
  const Result<double> high = parse_one(high_text, input);
  if (!high) return explained(high.error());
  if (dots == std::string_view::npos) return Bounds{*high, *high};

  // "1..2MB" is from 1 MB, but "500..2MB" from 500 of the input's own unit.
  const std::string low_text(text.substr(0, dots));
  Result<double> low = parse_one(low_text + std::string(suffix_of(high_text)), input);
  if (!low || *low >= *high || !suffix_of(low_text).empty()) low = parse_one(low_text, input);
  if (!low) return explained(low.error());
  if (*low > *high)
    return explained({.cause = say("the range runs backwards"), .remedy = say("Put the lower end first.")});
  return Bounds{*low, *high};
}

std::string spell_input(Bounds bounds, const CalcInput& input) {
  if (!input.words.empty()) return std::string(input.words[static_cast<std::size_t>(bounds.least)]);
  const auto spell = [&](double value) {
    std::string text = fmt::format("{}", without_noise(value * (input.unit == Unit::share ? 100 : 1)));
    if (!read_number(text, DecimalMark::unknown) && !contains(text, "e")) text += '0';
    const std::string_view symbol = symbol_of(input.unit);
    return symbol.empty() ? text : fmt::format("{} {}", text, symbol);
  };
  return spell(bounds.least) + (bounds.least == bounds.most ? "" : ".." + spell(bounds.most));
}

Value quantity(double number, Unit unit) {
  return Value::of(when(std::isfinite(number), without_noise(number)), unit);
}

Value quantity(double number, const CalcInput& input) {
  return input.words.empty() ? quantity(number, input.unit) : input.words[static_cast<std::size_t>(number)];
}

Value result_value(double number, Unit unit) {
  return std::isfinite(number) ? quantity(number, unit) : Value::of(never_word(unit), unit);
}

Message describe_bounds(Bounds bounds, const CalcInput& input) {
  if (input.words.empty())
    return say("{least} to {most}", quantity(bounds.least, input), quantity(bounds.most, input));
  return say("{others} or {last}", listed(std::span(input.words).first(input.words.size() - 1)),
             input.words.back());
}

}  // namespace basiscope
