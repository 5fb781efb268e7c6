#include "config/memory_file.hpp"

#include <algorithm>

#include "calc/quantity.hpp"
#include "config/parse.hpp"
#include "read/values/date.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

Result<SizeOrShare> parse_size_or_share(std::string_view text) {
  if (const Result<Bytes> size = parse_size(text)) return SizeOrShare{*size};
  const double share = contains(text, "%") ? parse_quantity(text, Unit::share).value_or(0) : 0;
  if (share > 0 && share <= 1) return SizeOrShare{.share = share};
  return fail({.value = std::string(text),
               .cause = say("this is not a size, or a share of the memory limit"),
               .remedy = say("Write it with its unit, such as 500GB, 1.5TB or 80%.")});
}

Result<Memory> parse_memory(std::string_view text) {
  const Result<Bytes> size = parse_size(text);
  if (size && size->count == 0)
    return fail(
        {.value = std::string(text), .cause = say("it must be above 0"), .remedy = say("Leave it out.")});
  return size.map([](Bytes bytes) { return Memory{bytes.count}; });
}

/// The currency is one word, before or after the number, so that "5 EUR a month" is not taken for a year's.
Result<MemoryPrice> parse_price(std::string_view text) {
  const std::size_t first = std::min(text.find_first_of("-0123456789"), text.size());
  const std::string_view digits = text.substr(first, text.find_last_of("0123456789") + 1 - first);
  const std::string currency(trim(std::string(text).erase(first, digits.size())));
  const double amount = parse_quantity(digits, Unit::number).value_or(0);
  const std::string word = lower(currency);
  const bool is_a_unit = word == "k" || word == "m" || word == "mio" || parse_size("1" + currency);
  if (amount > 0 && amount < 1e9 && !is_a_unit && currency.find_first_of(" /%") == std::string::npos)
    return MemoryPrice{amount, currency};
  return fail({.value = std::string(text),
               .cause = say("this is not a price"),
               .remedy = say("Write what a GB costs in a year, as in \"60 EUR\" or \"1200.50 CZK\".")});
}

std::optional<std::int64_t> last_day_of(std::string_view text) {
  const std::string month = text.size() == 4 ? std::string(text) + "-12" : std::string(text);
  for (const char* day : {"", "-31", "-30", "-29", "-28"}) {
    if (const DateValue date = read_date(month + day, DateOrder::unknown);
        date.reading == Reading::valid && date.day < LocalTime::max().day())
      return date.day;
  }
  return std::nullopt;
}

}  // namespace

std::vector<ConfigKey> memory_keys() {
  using enum ConfigKey::Type;
  return {
      {named::memory_limit, text, R"("1982GB")", say("Without it, M_HOST_RESOURCE_UTILIZATION gives it")},
      {named::memory_used, text, R"("88%")", say("A share of the limit, or a size")},
      {named::memory_price, text, R"("60 EUR")", say("For a GB and a year")},
      {named::memory_growth, text, R"("20GB")", say("In a month. Without it, earlier size lists give it")},
      {{"memory_physical", say("Physical memory")}, text, R"("2TB")", say("Gives HANA's default limit")},
      {{"memory_sizes", say("Sizes of machine")},
       list,
       R"(["2TB", "3TB", "4TB"])",
       say("Those that you can get")}};
}

void read_memory_keys(const ConfigEntry& entry, MemorySettings& memory) {
  const auto read = [&](auto& setting, std::string_view key, auto parse) {
    const toml::node* const node = entry.table.get(key);
    if (node == nullptr) return;
    const std::string typed =
        node->is_number() ? Value(node->value_or(0.0)).exact() : entry.file.text(*node, key);
    setting = entry.file.accept(*node, parse(typed));
  };
  read(memory.limit, named::memory_limit.typed, parse_memory);
  read(memory.used, named::memory_used.typed, parse_size_or_share);
  read(memory.price, named::memory_price.typed, parse_price);
  read(memory.monthly_growth, named::memory_growth.typed, [](std::string_view text) {
    return parse_size(text).map([](Bytes size) { return Memory{size.count}; });
  });
  read(memory.physical, "memory_physical", parse_memory);
  if (const toml::node* sizes = entry.table.get("memory_sizes")) {
    memory.machines.clear();
    for (const std::string& size : entry.file.texts(*sizes, "memory_sizes"))
      memory.machines.push_back(entry.file.accept(*sizes, parse_memory(size)));
    std::sort(memory.machines.begin(), memory.machines.end());
  }
}

Result<Budget> parse_budget(std::string_view text) {
  constexpr std::array<std::string_view, 8> filling{"stay", "under", "below", "in",
                                                    "of",   "the",   "end",   "limit"};
  Budget budget;
  std::string amount;
  std::optional<std::string> date;
  const std::string words = lower(text);
  for (const std::string_view word : split(words, ' ')) {
    if (word == "memory")
      budget.is_of_used_memory = true;
    else if (word == "until" && !date)
      date.emplace();
    else if (std::count(filling.begin(), filling.end(), word) == 0)
      (date ? *date : amount).append(word).append(" ");
  }
  const Result<SizeOrShare> most = parse_size_or_share(trim(amount));
  if (most && date) budget.until = last_day_of(trim(*date));
  if (!most || (date && !budget.until))
    return fail(
        {.value = std::string(text),
         .cause =
             most ? say("this is not a date") : say("this is not a size, or a share of the memory limit"),
         .remedy = say("Write it as in 500GB, 80%, \"1.5TB in memory\" or \"80% until 2028-12-31\".")});
  budget.most = *most;
  budget.is_of_used_memory = budget.is_of_used_memory || most->share;
  return budget;
}

}  // namespace basiscope
