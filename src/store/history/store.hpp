#pragma once

#include <vector>

#include "history/database.hpp"
#include "read/bytes/source.hpp"
#include "util/say.hpp"
#include "util/zone.hpp"

namespace basiscope {

inline constexpr SettingName zone_command{"`basiscope history zone`", say("the command line")};

/// The remedy where there is no history.
Message how_to_start_a_history();

struct StoredSystem {
  std::int64_t id = 0;
  std::string name;
  Zone zone;
};

/// A history, within one transaction from its opening. A reader sees one state, and a writer changes nothing
/// before `commit`. Writers wait for each other.
class HistoryStore : public Database {
 public:
  enum class Access { read, write, create };

  /// Throws `Failure` for a file that is no history, or one of a later version, and leaves that as it is.
  HistoryStore(const std::string& path, const std::string& name, Access access);

  /// For reading. Throws `Failure` for one in an archive.
  explicit HistoryStore(const Source& file);

  void commit() const { run_script("COMMIT"); }

  /// By name. One of which no addition counts is as good as dropped.
  std::vector<StoredSystem> systems(bool with_dropped = false) const;

  /// Without a name, the only one. Throws `Failure`.
  StoredSystem system(const std::string& name) const;

  /// Adds it, without a zone, if it is new.
  StoredSystem system_to_add_to(const std::string& name) const;
};

/// By its first bytes.
bool is_history(const Source& file);

}  // namespace basiscope
