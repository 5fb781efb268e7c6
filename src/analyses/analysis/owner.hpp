#pragma once

#include "sap/table_family.hpp"
#include "util/say.hpp"

namespace basiscope {

/// Who should act on a finding about the family's rows.
inline Message owner_of(const TableFamily& family) {
  if (family.resolve_with.empty()) return say("Basis");
  return say("Basis, with {others}", family.resolve_with);
}

}  // namespace basiscope
