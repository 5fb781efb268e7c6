#include "analysis/data_age.hpp"
#include "rules/analysis.hpp"

namespace basiscope {

/// In the morning of several systems, a file that may hold the latest data of a system could not be used. It
/// is a warning. It is a note if the file may still be being written, or holds no known table. In both cases
/// the system is not green.
const Rule rules::input_unreadable{
    .id = "input.unreadable",
    .title = say("Data could not be read"),
    .area = "growth",
    .manual =
        "A file that may hold the latest data of a system could not be used. That system is not green."};

void note_unread(const UnreadFile& file, Report& report) {
  const Diagnostic& why = file.why;
  report.scrutiny.note_blind_spot(true);
  report.findings.push_back(
      {.rule = rules::input_unreadable,
       .severity = file.severity,
       .subject = why.file.empty() ? report.system : why.file.substr(why.file.rfind('/') + 1),
       .summary = say("It was skipped: {cause}.", why.cause),
       .evidence = {{"file", say("File"), why.file}, {"line", say("Line"), when(why.line > 0, why.line)}},
       .action = why.remedy.empty() ? say("Export it again.") : why.remedy});
}

}  // namespace basiscope
