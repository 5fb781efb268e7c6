#include "app/cli/run.hpp"
#include "util/interrupt.hpp"
#include "util/os_process.hpp"

int main(int argc, char** argv) {
  using namespace basiscope;
  std::vector<std::string> words = os::prepare_process(argc, argv);
  watch_for_interrupts();
  return os::has_own_window() ? run_from_desktop(std::move(words)) : run_cli(words);
}
