#include "plan/words.hpp"

namespace basiscope {

Message label_of(const Stock& stock, const ClassStock& its) {
  const Message& family = stock.family().label;
  if (&its != &stock.classes.back()) return joined({family, its.rule.name}, ": ");
  return stock.classes.size() > 1 ? say("{family}: all others", family) : family;
}

Message why_fewer_go(const Stock& stock) {
  Message why;
  if (stock.has_bound_rows && !stock.family().upper_limit.empty())
    why = say("Fewer may go, since {reason}.", stock.family().upper_limit);
  if (!stock.lacking_fields.empty())
    why.add(say("The export lacks {fields}, so the plan cannot see that some rows must stay.",
                listed(stock.lacking_fields)));
  return why;
}

Message listed_codes(const std::set<std::string>& codes) {
  Message all;
  for (const std::string& code : codes) all = listed({all, Value::of(code, Unit::id)});
  return all;
}

Message alternatives(const std::vector<std::string>& names) {
  Message all;
  for (const std::string& name : names)
    all = all.empty() ? verbatim(name) : say("{one} or {other}", all, name);
  return all;
}

Message names_on_screen(const ScreenValues& names, std::size_t most) {
  std::vector<Value> parts;
  parts.reserve(names.size());
  for (const ScreenValue& name : names) {
    parts.emplace_back(name.looks_like_pattern
                           ? say("{name} (as a single value with the option =)", name.text)
                       : name.text.empty() ? say("the blank value")
                                           : verbatim(name.text));
  }
  return listed(std::move(parts), most);
}

}  // namespace basiscope
