#pragma once

#include "buffer/settings.hpp"
#include "sap/snapshot.hpp"

namespace basiscope {

/// What the dictionary says of a table.
struct TableFacts {
  std::string name;
  /// Nothing if it is not known. A generic key's length is 0 if only ST10 tells.
  std::optional<Buffering> buffering;
  TechnicalSettings::Permission permission = TechnicalSettings::Permission::unknown;
  std::string data_class;
  bool is_cluster = false;
  bool has_replacement = false;
  /// Empty unless all are known.
  std::vector<std::string> keys;
  std::optional<bool> client_dependent;
  /// The data type of each known field, which may be empty.
  std::map<std::string, std::string> types;
  /// The first field, after the client, of each secondary index.
  std::vector<std::string> index_starts;
  /// The least that a row takes in memory.
  std::int64_t row_bytes = 0;
};

using Dictionary = std::map<std::string, TableFacts, std::less<>>;

/// From DD09L, DD03L, DD02L and abapGit. ST10 stands in for DD09L, and the user's declarations come before
/// all.
Dictionary dictionary_of(const Snapshot& data, const BufferSettings& settings);

}  // namespace basiscope
