#pragma once

#include <string>
#include <vector>

namespace basiscope {

/// The whole program: `words` are its arguments, and the result is its exit code.
int run_cli(const std::vector<std::string>& words);

/// As `run_cli`, but no words, or only the paths of what was dropped on the program, open the web app.
int run_from_desktop(std::vector<std::string> words);

}  // namespace basiscope
