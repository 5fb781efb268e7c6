#pragma once

#include <string>
#include <vector>

#include "history/store.hpp"

/// NRIV and the archiving tables have tens of thousands of rows, of which few change from night to night. So
/// their exports share one copy of the rows, and each keeps only how it differs from that copy.
namespace basiscope {

/// `parts` are as in `PlainRows`. Returns the rows that the export must keep itself, as one such part.
std::string share_rows(const HistoryStore& store, std::int64_t export_id,
                       const std::vector<std::string>& parts);

/// The other rows, as one such part. Empty for an export that shares none.
std::string shared_rows_of(const HistoryStore& store, std::int64_t export_id);

/// Erases the copies that no export uses any more.
void erase_unshared_rows(const HistoryStore& store);

}  // namespace basiscope
