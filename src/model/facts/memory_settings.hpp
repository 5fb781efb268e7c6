#pragma once

#include <optional>
#include <string>
#include <vector>

#include "util/space.hpp"

namespace basiscope {

/// "1.5TB", or "88%" of HANA's allocation limit.
struct SizeOrShare {
  Bytes size;
  std::optional<double> share;

  /// Nothing for a share of a limit that is not known.
  std::optional<Memory> of(std::optional<Memory> limit) const {
    if (!share) return Memory{size.count};
    if (!limit) return std::nullopt;
    return Memory{static_cast<std::int64_t>(*share * static_cast<double>(limit->count))};
  }
  Value value() const { return share ? Value::share(*share) : size; }
};

/// What a GB of memory costs in a year.
struct MemoryPrice {
  double amount = 0;
  /// As the user wrote it, if at all.
  std::string currency;

  Value of(Memory memory) const {
    return Value::of(amount * static_cast<double>(memory.count) / 0x1p30, Unit::count);
  }
  /// "2,514 EUR".
  Message with_currency(const Value& money) const { return joined({money, currency}, " "); }
  /// "Saving a year (EUR)".
  Message heading(Phrase label) const {
    return currency.empty() ? label : say("{label} ({currency})", label, currency);
  }
};

/// What the user says of HANA's memory. It goes before what the exports say.
struct MemorySettings {
  std::optional<Memory> limit;
  /// Gives the default limit, where nothing else gives one.
  std::optional<Memory> physical;
  std::optional<SizeOrShare> used;
  std::optional<Memory> monthly_growth;
  std::optional<MemoryPrice> price;
  /// The sizes of machine that can be had, the smallest first. Empty for the usual ones of the clouds.
  std::vector<Memory> machines;
};

}  // namespace basiscope
