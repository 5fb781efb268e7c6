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
  /// Its commonest text, filled in. Empty if EDIDS has none.
  Message message;
  IdocRemedy remedy;
};

/// By status and message, the largest first. A message is known by its class and number, since its text is in
/// the language of whoever caused it.
std::vector<IdocCause> causes_of(std::span<const Idoc* const> idocs, const Context& context);

/// "51 V1 391: Customer 17 is blocked (20), 02 … and 2 more".
Message commonest_causes(std::span<const IdocCause> causes, std::size_t most);

/// The table of what is to be done, by partner, type, status and message.
void add_worklist(const Context& context, const IdocSurvey& survey, Report& report);

/// The same IDocs, one to a row, whose numbers can be pasted into BD87.
void add_open_idocs(const Context& context, const IdocSurvey& survey, Report& report);

}  // namespace basiscope
