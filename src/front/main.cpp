#include "cli/run.hpp"
#include "process/os_process.hpp"
#include "util/interrupt.hpp"

int main(int argc, char** argv) {
  using namespace basiscope;
  std::vector<std::string> words = os::prepare_process(argc, argv);
  os::on_stop_signal(handle_interrupt);
  return os::has_own_window() ? run_from_desktop(std::move(words)) : run_cli(words);
}
