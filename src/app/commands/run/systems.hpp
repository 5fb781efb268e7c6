#pragma once

#include <set>

#include "commands/command.hpp"
#include "util/zone.hpp"

/// The systems of a history, or of a folder, for the commands that judge them all in one call.
namespace basiscope {

/// By the name of a system. One that only the config names has none.
using FilesBySystem = std::map<std::string, std::vector<Source>>;

class SystemsAtHand {
 public:
  /// A history gives all its systems. In a folder, an extract names its own, and any other file goes by
  /// `system_by_path`. There are none if the inputs are the exports of one system, with or without a history.
  /// Otherwise those of the config are there too, and those that are `expected`.
  explicit SystemsAtHand(const Request& request, std::set<std::string> expected = {});

  /// The request is about several systems, or a group, and not about one system.
  bool are_several() const;
  /// Those that --group and --system choose.
  std::vector<std::string> chosen() const;
  /// The request as it would be for that system alone. It is unchanged for a name that is not at hand.
  Request alone(const std::string& name) const;

  /// The time of the latest data of any system, also of those that are not chosen, and that system's zone.
  std::pair<UtcTime, Zone> latest_data() const;

  /// Calls `work` for each name with its place, several at a time.
  void for_each(const std::vector<std::string>& names,
                const std::function<void(std::size_t, const Request&)>& work) const;

  /// The files of a folder that belong to no system.
  const std::vector<Source>& others() const { return others_; }

 private:
  void sort_folder(std::set<std::string> names);

  const Request& request_;
  FilesBySystem files_;
  std::vector<Source> others_;
};

/// The names of the config's [[system]] entries.
std::set<std::string> system_names_in_config(const Request& request);

/// That of the extractor's own file name, or else the innermost folder that has one of `names`. Empty if the
/// path shows none.
std::string system_by_path(const std::string& path, const std::set<std::string>& names);

Diagnostic of_no_system(const Source& file);

}  // namespace basiscope
