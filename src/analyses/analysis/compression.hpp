#pragma once

#include "facts/table_sizes.hpp"
#include "util/say.hpp"

namespace basiscope {

/// A sentence for the report if the lengths that rows state add up to more than their table takes.
inline std::optional<Message> note_on_compression(const Snapshot& data, std::string_view table,
                                                  Bytes stated) {
  const std::optional<ListedSize> in_list = listed_size(data, table);
  if (!in_list || stated <= in_list->size) return std::nullopt;
  return say(
      "The rows state lengths of {stated}, but {table} takes {size} in the database. Lengths are shown as "
      "stated; the plan and the forecast go by the smaller figure.",
      stated, table, in_list->size);
}

}  // namespace basiscope
