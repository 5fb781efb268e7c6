#include "util/diagnostic.hpp"

#include <fmt/core.h>

#include <vector>

#include "util/text.hpp"
#include "util/utf8.hpp"

namespace basiscope {

std::string describe(const Diagnostic& diagnostic) {
  constexpr std::size_t longest_quote = 160;
  std::vector<std::string> place;
  if (!diagnostic.file.empty()) place.push_back(diagnostic.file);
  if (diagnostic.line > 0) place.push_back(fmt::format("line {}", diagnostic.line));
  if (!diagnostic.column.empty()) place.push_back("column " + diagnostic.column);

  std::string text = place.empty() ? diagnostic.cause : join(place, ", ") + ": " + diagnostic.cause;
  if (!diagnostic.value.empty()) text += fmt::format(": \"{}\"", shorten(diagnostic.value, longest_quote));
  text += '.';
  if (!diagnostic.remedy.empty()) text += ' ' + diagnostic.remedy;
  return printable(text);
}

Diagnostic diagnosis_of(const std::exception& error) {
  if (const auto* failure = dynamic_cast<const Failure*>(&error)) return failure->diagnostic();
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr)
    return {.cause = "there is not enough memory",
            .remedy = "Export a shorter period, or give fewer files at once."};
  return {.cause = error.what(), .remedy = "This is a fault in basiscope; please report it."};
}

}  // namespace basiscope
