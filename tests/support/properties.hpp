#pragma once

#include <rapidcheck.h>

#include <iostream>

namespace basiscope::test {

/// As `rc::check`, with fewer cases than its hundred, since each runs many commands.
template <class Property>
bool holds_for_systems(Property property) {
  rc::detail::TestParams params = rc::detail::configuration().testParams;
  params.maxSuccess = params.maxSuccess * 2 / 5;
  const rc::detail::TestResult result =
      rc::detail::checkTestable(property, rc::detail::TestMetadata(), params);
  rc::detail::printResultMessage(result, std::cerr);
  return result.is<rc::detail::SuccessResult>();
}

}  // namespace basiscope::test
