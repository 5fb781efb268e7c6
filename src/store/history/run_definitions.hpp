#pragma once

#include <map>
#include <unordered_map>

#include "history/store.hpp"
#include "sap/snapshot.hpp"

/// What many runs have in common is stored once, as a row of `run_definition`: how the job was scheduled, and
/// the server on which it ran. The view `job_run` joins that to the table `run_row`.
namespace basiscope {

/// Stores the definitions of the runs of `exports`.
class DefinitionWriter {
 public:
  /// While it lives, `merged(old, new, wins)` in SQL gives the definition of a run that comes again. What the
  /// winner lacks is kept. Where the export `hides_users`, its names replace none.
  DefinitionWriter(const HistoryStore& store, const StoredSystem& system, const Snapshot& exports,
                   bool hides_users);

  std::int64_t id_of(const JobRun& run);

 private:
  const StoredSystem& system_;
  const Snapshot& exports_;
  Query insert_;
  Query merge_;
  /// By the definition and the server.
  std::map<std::pair<const JobDefinition*, Name>, std::int64_t> ids_;
  std::map<std::array<std::int64_t, 3>, std::int64_t> merged_;
};

struct StoredDefinition {
  /// Its date rule and start window are among the flags of each run.
  JobDefinition job;
  Name server{};
};

/// By their ids.
std::unordered_map<std::int64_t, StoredDefinition> definitions_of(const HistoryStore& store,
                                                                  const StoredSystem& system, Names& names);

void erase_unused_definitions(const HistoryStore& store, const StoredSystem& system);

}  // namespace basiscope
