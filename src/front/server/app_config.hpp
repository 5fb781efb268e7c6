#pragma once

#include <mutex>
#include <optional>
#include <string>

namespace basiscope {

/// The config file of all tabs and browsers that use this server. Any thread may use it.
class AppConfig {
 public:
  struct State {
    std::string text;
    /// Why this text will not be there at the next start. Empty if it will.
    std::string problem;
  };

  /// The file need not exist yet.
  explicit AppConfig(std::string file) : path(std::move(file)) {}

  State state() const;

  /// False, with nothing changed, if the config is no longer `base`. Throws `Failure` for a text with a
  /// fault. A text that cannot be written counts until the server ends.
  bool replace(const std::optional<std::string>& base, const std::string& text);

  /// For a config that came through a pipe, and so has no file.
  void start_from(std::string text) { unwritten_ = State{std::move(text), ""}; }

  const std::string path;

 private:
  State latest() const;
  void write(const std::string& text) const;

  mutable std::mutex mutex_;
  /// Without it, the file counts. That is read each time, since an editor or another server may have written
  /// it.
  std::optional<State> unwritten_;
};

}  // namespace basiscope
