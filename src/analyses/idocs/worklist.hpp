#pragma once

#include "idocs/remedy.hpp"
#include "idocs/survey.hpp"

namespace basiscope {

/// IDocs that are in error or waiting for one reason.
struct IdocCause {
  /// Of the first of them. All have its status and, in the worklist, its client, partner and type.
  const IdocKind* kind = nullptr;
  std::int64_t rows = 0;
  UtcTime oldest;
  UtcTime newest;
  /// In the order of their numbers.
  std::vector<const Idoc*> idocs;
  /// Its commonest text, filled in, and the number of others. Empty if EDIDS has none.
  std::string text;
  std::size_t variants = 0;
  IdocRemedy remedy;
};

/// By status and message, the largest first. A message is known by its class and number, since its text is in
/// the language of whoever caused it.
std::vector<IdocCause> causes_of(std::span<const Idoc* const> idocs, const Context& context);

/// "20 in status 51 with “V1 391: Customer 17 is blocked” and 2 more".
Message commonest_causes(std::span<const IdocCause> causes, std::size_t most);

/// "1-20, 25". A range has no gap, so that it selects nothing else in BD87. Empty for counts.
Message number_ranges(std::span<const Idoc* const> idocs);

/// The table of what is to be done, by partner, type, status and message.
void add_worklist(const Context& context, const IdocSurvey& survey, Report& report);

/// The same IDocs, one to a row, whose numbers can be pasted into BD87.
void add_open_idocs(const Context& context, const IdocSurvey& survey, Report& report);

}  // namespace basiscope
