#pragma once

#include "sap/import/import.hpp"

namespace basiscope {

PumpResult import_idocs(const Import& in);
PumpResult import_idoc_statuses(const Import& in);
PumpResult import_idoc_segments(const Import& in);
PumpResult import_status_rules(const Import& in);

PumpResult import_message_copies(const Import& in, MessageCopy::Kind kind);
PumpResult import_traffic(const Import& in);

/// Orders these records, and keeps the later of those that share a key.
void merge_volumes(Snapshot& snapshot);

}  // namespace basiscope
