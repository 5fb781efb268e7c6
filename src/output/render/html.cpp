#include "render/html.hpp"

#include <array>

#include "render/json.hpp"
#include "report/abridge.hpp"

namespace basiscope {
namespace embedded {

/// Built by web/build.mjs.
std::string_view report_page();

}  // namespace embedded
namespace {

/// Without "<", no text of the user's can end the script element.
std::string json_for_script(const Report& report) {
  std::string escaped;
  write_json(report, Audience::document, [&](std::string_view json) {
    for (const char c : json) {
      if (c == '<') {
        escaped += "\\u003c";
      } else {
        escaped += c;
      }
    }
  });
  return escaped;
}

}  // namespace

void write_html(const Report& report, const Sink& sink) {
  constexpr std::string_view placeholder = "@REPORT@";
  constexpr std::array<Abridgement, 6> steps{{{10'000, 1000, 1000, 2000, 100'000},
                                              {5000, 500, 500, 1000, 100'000},
                                              {1000, 300, 200, 1000, 100'000},
                                              {200, 100, 100, 500, 100'000},
                                              {50, 50, 50, 400, 5000},
                                              {10, 20, 20, 200, 0}}};
  const std::string_view page = embedded::report_page();
  std::string json;
  for (const Abridgement& step : steps) {
    json = json_for_script(abridge(report, step));
    if (page.size() + json.size() < largest_html) break;
  }
  const std::size_t at = page.find(placeholder);
  sink(page.substr(0, at));
  sink(json);
  sink(page.substr(at + placeholder.size()));
}

}  // namespace basiscope
