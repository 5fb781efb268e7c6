#pragma once

#include <map>
#include <string>

#include "report/rule.hpp"

namespace basiscope {

/// A page of the web app with its options. Whoever makes an address of them must escape them.
struct PageLink {
  std::string_view page;
  std::map<std::string_view, std::string> options;
};

/// Takes the address apart, and fills in its {subject} and {area}. An option that would be empty is left out.
PageLink page_link(const RuleLink& link, std::string_view subject, std::string_view area);

}  // namespace basiscope
