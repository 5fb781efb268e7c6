#pragma once

#include <tuple>

#include "sap/table_family.hpp"
#include "util/names.hpp"
#include "util/units.hpp"

namespace basiscope {

/// A row of any `HeaderTable`, by the roles of its fields. A day without a time is its last second.
struct HeaderRow {
  enum class Kept : std::uint8_t { no, until_expiry, for_good };

  /// A hash of its key. 0 if it has none.
  std::uint64_t id = 0;
  Bytes size;
  std::int64_t weight = 1;
  UtcTime time;
  UtcTime expires;
  Name subkey{};
  /// In the order of its table's causes.
  std::array<Name, most_causes> causes{};
  Name status{};
  /// The key as it was written, only of a row that is in error or counts errors.
  Name id_text{};
  /// Negative if it was not exported.
  std::int32_t errors = -1;
  TableId table{};
  std::uint16_t input = 0;
  RowState state = RowState::unknown;
  Kept kept = Kept::no;

  auto names() { return std::tie(subkey, causes[0], causes[1], causes[2], causes[3], status, id_text); }
  /// Applications write the last day of 2098 or 9999 for that.
  bool never_expires() const { return expires.day() >= day_number({2098, 12, 30}); }
};

/// Of a row of BC_MSG or SXMSPMAST.
inline Name interface_of(const HeaderRow& message) {
  return message.causes[0];
}
inline Name sender_of(const HeaderRow& message) {
  return message.causes[1];
}
inline Name receiver_of(const HeaderRow& message) {
  return message.causes[2];
}
inline bool is_on_abap(const HeaderRow& message) {
  return message.table == TableId::abap_messages;
}

}  // namespace basiscope
