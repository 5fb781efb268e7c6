#include "util/diagnostic.hpp"

#include <vector>

#include "util/say.hpp"
#include "util/text.hpp"
#include "util/utf8.hpp"

namespace basiscope {

Diagnostic as_skipped(Diagnostic why) {
  why.cause = say("skipped, since {cause}", why.cause);
  why.is_of_a_skipped_file = true;
  return why;
}

Message message_of(const Diagnostic& diagnostic) {
  constexpr std::size_t longest_quote = 160;
  const Message place = joined({diagnostic.file, diagnostic.setting,
                                when(diagnostic.line > 0, say("line {line}", Value::id(diagnostic.line))),
                                when(!diagnostic.column.empty(), say("column {column}", diagnostic.column))},
                               ", ");
  const Message quote = say("\"{value}\"", shorten(diagnostic.value, longest_quote));
  return say("{fault}.", joined({place, diagnostic.cause, when(!diagnostic.value.empty(), quote)}, ": "))
      .add(diagnostic.remedy);
}

std::string describe(const Diagnostic& diagnostic, Audience audience) {
  return printable(message_of(diagnostic).text(audience));
}

Diagnostic diagnosis_of(const std::exception& error) {
  if (const auto* failure = dynamic_cast<const Failure*>(&error)) return failure->diagnostic();
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr)
    return {.cause = say("there is not enough memory"),
            .remedy = say("Export a shorter period, or give fewer files at once.")};
  return {.cause = verbatim(error.what()), .remedy = say("This is a fault in basiscope; please report it.")};
}

}  // namespace basiscope
