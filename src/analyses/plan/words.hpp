#pragma once

#include "retention/decide.hpp"
#include "util/say.hpp"

/// The wording that several parts of the plan share.
namespace basiscope {

inline constexpr Phrase plan_section = say("Retention plan");

/// "IDocs", or "IDocs: invoices".
Message label_of(const Stock& stock, const ClassStock& its);
inline Message label_of(const Decision& decision) {
  return label_of(*decision.stock, *decision.its);
}

/// The sentences that say why fewer rows may go than are counted. Empty if the count is exact.
Message why_fewer_go(const Stock& stock);

/// "about 3 rows". An amount that reads "at most" stays as it is.
inline Value roughly(bool is_bound, const Value& amount) {
  return is_bound ? amount : say("about {amount}", amount);
}

/// "100, 200": clients or statuses, which are no names that could be hidden.
Message listed_codes(const std::set<std::string>& codes);

/// "A or B or C".
Message alternatives(const std::vector<std::string>& names);

/// "A*, SAP* (as a single value with the option =), the blank value".
Message names_on_screen(const ScreenValues& names,
                        std::size_t most = std::numeric_limits<std::size_t>::max());

}  // namespace basiscope
