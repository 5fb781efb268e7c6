// Writes the man page and the shell completion, from the table of commands, and the generated pages of
// the manual. It runs during the build.
#include <fmt/core.h>

#include <cstdio>
#include <map>

#include "cli/command_line.hpp"
#include "cli/commands.hpp"
#include "manual/pages.hpp"
#include "util/text.hpp"
#include "util/whole_file.hpp"

namespace basiscope {
namespace {

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char c : text)
    escaped += c == '\\' ? "\\e" : c == '-' ? "\\-" : c == '`' ? "" : std::string(1, c);
  return escaped;
}

std::string man_page() {
  std::string page = fmt::format(R"(.TH BASISCOPE 1 "" "basiscope {}"
.SH NAME
basiscope \- find what grows and what is wrong in the technical tables of SAP
.SH SYNOPSIS
.B basiscope
.I COMMAND
.RI [ OPTION ]...
.RI [ PATH ]...
.SH DESCRIPTION
Reads exports of batch jobs, spool, IDocs, PI/PO messages and table buffering, and reports causes, figures and actions.
A path is a file, a folder, an archive or a history.
It has not been run against a live SAP system, so check a finding there before you delete anything.
.SH COMMANDS
)",
                                 program_version);
  for (const Command& command : program_commands()) {
    const CommandHelp help = help_of(command);
    page += fmt::format(".SS {} {}\n{}.\n.IP\n.B {}\n", roff(command.name), help.operand,
                        roff(command.summary), roff(command.example));
    for (const CommandHelp::Flag& flag : help.flags)
      page += fmt::format(".TP\n.BI \"{} \" \"{}\"\n{}\n", roff(join(flag.names, ", ")), roff(flag.value),
                          roff(flag.help));
  }
  return page + R"(.SH EXIT STATUS
0 when done, with or without findings; 1 for unusable input or a failure; 2 for wrong usage.
.B check
gives 0 to 3, as monitoring expects, or always 0 with \-\-exit\-zero.
.SH ENVIRONMENT
.TP
.B BASISCOPE_DB_PASSWORD
The password for
.BR collect .
.TP
.B NO_COLOR
Turns colour off.
.TP
.B TMPDIR
Where uploads and other temporary files go.
.SH SEE ALSO
The manual, in share/doc/basiscope beside the program's folder.
)";
}

std::string bash_completion() {
  // What may follow each command or group, by a pattern for the words so far.
  std::map<std::string, std::string, std::greater<>> next{{"''", " --help --version"}};
  for (const Command& command : program_commands()) {
    const std::vector<std::string_view> words = split(command.name, ' ');
    const std::string group = fmt::format("'{} '", words.front());
    if (!next.contains(group)) next["''"] += fmt::format(" {}", words.front());
    if (words.size() > 1) next[group] += fmt::format(" {}", words.back());
    std::string& flags = next[fmt::format("'{} '*", command.name)] = " --help";
    for (const CommandHelp::Flag& flag : help_of(command).flags) flags += ' ' + join(flag.names, " ");
  }
  std::string cases;
  for (const auto& [pattern, words] : next)
    cases += fmt::format("    {}) words='{}' ;;\n", pattern, trim(words));
  return R"(_basiscope() {
  local typed=${COMP_WORDS[COMP_CWORD]} before= words= word
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do before+="$word "; done
  case $before in
)" + cases +
         R"(  esac
  # After a command, anything but an option is a path, which the shell completes.
  [[ $words == '--help -'* && -n $before && $typed != -* ]] && words=
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}
complete -o default -F _basiscope basiscope
)";
}

}  // namespace
}  // namespace basiscope

int main() try {
  using namespace basiscope;
  write_whole_file("basiscope.1", man_page());
  write_whole_file("basiscope.bash", bash_completion());
  for (const GeneratedPage& page : generated_pages) write_whole_file(std::string(page.file), page.write());
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
