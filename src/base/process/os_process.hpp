#pragma once

#include <optional>
#include <string>
#include <vector>

/// The program as a process: its start, its end and what it loads.
namespace basiscope::os {

/// Makes a closed pipe and a file size limit errors of writing, and returns the command line in UTF-8.
std::vector<std::string> prepare_process(int count, char** words);

/// Calls `handler` on a thread of its own at Ctrl-C and its kin, and ends the program if it returns true.
/// No other thread may have started.
void on_stop_signal(bool (*handler)());

/// Whether Windows has opened a console for this program alone, as at a double click.
bool has_own_window();

/// Asks on the terminal, without echo. Nothing if there is no terminal.
std::optional<std::string> ask_for_secret(const std::string& prompt);

/// The system's ODBC driver manager. It stays loaded.
class OdbcLibrary {
 public:
  OdbcLibrary();
  /// Null if the library or the function is missing.
  void* find(const char* function) const;

 private:
  void* handle_;
};

}  // namespace basiscope::os
