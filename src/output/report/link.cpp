#include "report/link.hpp"

#include "util/text.hpp"

namespace basiscope {

PageLink page_link(const RuleLink& link, std::string_view subject, std::string_view area) {
  const std::size_t mark = link.address.find('?');
  PageLink filled{link.address.substr(0, mark)};
  if (mark == std::string_view::npos) return filled;
  for (const std::string_view option : split(link.address.substr(mark + 1), '&')) {
    const std::string_view name = option.substr(0, option.find('='));
    const std::string_view written = option.substr(name.size() + 1);
    const std::string_view value = written == "{subject}" ? subject : written == "{area}" ? area : written;
    if (!value.empty()) filled.options[name] = value;
  }
  return filled;
}

}  // namespace basiscope
