#pragma once

#include <mutex>
#include <optional>
#include <string>

namespace basiscope {

/// The config that was last set in the web app. A browser cannot keep it, since the port is new at each
/// start. Empty if there is none.
std::string kept_config();

/// The one config of all tabs and browsers that use this server. Any thread may use it.
class AppConfig {
 public:
  struct State {
    std::string text;
    /// Why this text will not be there at the next start. Empty if it will.
    std::string problem;
  };

  /// Starts from the text of --config. Changes then end with the server, and no file is written.
  void start_from(std::string text);
  bool is_given() const { return given_.has_value(); }

  State state() const;

  /// False, with nothing changed, if the config is no longer `base`. A text that cannot be kept counts until
  /// the server ends.
  bool replace(const std::optional<std::string>& base, const std::string& text);

 private:
  State latest() const;

  mutable std::mutex mutex_;
  std::optional<std::string> given_;
  /// Without it, the kept file counts. That is read each time, since another server may have written it.
  std::optional<State> in_memory_;
};

}  // namespace basiscope
