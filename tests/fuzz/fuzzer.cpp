// libFuzzer's entry points. The name of the last argument, the folder of the corpus, chooses the target.
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "fuzz/targets.hpp"

namespace {

const basiscope::test::FuzzTarget* chosen_target = nullptr;

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(const int* count, char*** words) {
  namespace fs = std::filesystem;
  const fs::path last = (*words)[*count - 1];
  const fs::path folder = fs::is_regular_file(last) ? last.parent_path() : last;
  for (const basiscope::test::FuzzTarget& target : basiscope::test::fuzz_targets()) {
    if (folder.filename() == target.name) chosen_target = &target;
    if (*count == 1) std::cout << target.name << '\n';
  }
  if (chosen_target == nullptr) std::exit(*count == 1 ? EXIT_SUCCESS : EXIT_FAILURE);
  if (!fs::create_directories(folder)) return 0;
  for (int number = 0; const std::string& seed : chosen_target->seeds())
    std::ofstream(folder / ("seed-" + std::to_string(++number)), std::ios::binary) << seed;
  return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  chosen_target->accepts({data, size});
  return 0;
}
