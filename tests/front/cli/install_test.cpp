#include <fmt/core.h>

#include "support/scratch.hpp"

namespace basiscope::test {

TEST(Install, PutsTheProgramItsManPageAndItsCompletionInPlace) {
  const Scratch scratch;
  const std::string build = std::filesystem::path(BASISCOPE_PROGRAM).parent_path().string();
  ASSERT_EQ(scratch.run(fmt::format("cmake --install '{}' --prefix usr", build)).code, 0);
  EXPECT_THAT(scratch.run("usr/bin/basiscope --version").out, HasSubstr("basiscope"));
  EXPECT_THAT(scratch.read("usr/share/man/man1/basiscope.1"),
              testing::AllOf(HasSubstr("buffer advise PATH"), HasSubstr("\\-\\-output")));
  EXPECT_THAT(scratch.read("usr/share/doc/basiscope/docs/commands.md"), HasSubstr("# Commands"));
  const auto completed = [&](const char* words) {
    return scratch
        .run(fmt::format(
            "bash -c '. usr/share/bash-completion/completions/basiscope; COMP_WORDS=(basiscope {}); "
            "COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); _basiscope; echo ${{COMPREPLY[*]}}'",
            words))
        .out;
  };
  EXPECT_EQ(completed("bu"), "buffer\n");
  EXPECT_EQ(completed("buffer s"), "sql simulate\n");
  EXPECT_EQ(completed("buffer sql src --rel"), "--release\n");
  EXPECT_EQ(completed("jobs \"\""), "\n");
}

}  // namespace basiscope::test
