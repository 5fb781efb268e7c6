#include "cli/monitor/deadline.hpp"

#include <cstdlib>

#include "cli/monitor/check.hpp"
#include "options/options.hpp"
#include "util/os.hpp"
#include "util/text.hpp"
#include "util/units.hpp"

namespace basiscope {
namespace {

/// A number without a unit is seconds, as for other plug-ins.
Result<Seconds> parse_check_timeout(std::string_view text) {
  const Result<Seconds> length = parse_duration(std::string(text) + (all_digits(text) ? "s" : ""));
  if (length && *length > 0) return length;
  return fail({.value = std::string(text),
               .cause = say("this is not a length of time of a second or more"),
               .remedy = say("Write it as 50, 50s or 5min.")});
}

[[noreturn]] void end_overdue_check(const Arguments& arguments, Seconds timeout) {
  const FailedCheck failed(arguments, say("the check has not ended within {time}. Look for a drive that "
                                          "hangs or a locked history, or raise --timeout.",
                                          Value::seconds(timeout))
                                          .text());
  os::write_text(stdout, failed.text());
  std::fflush(stdout);
  // The Prometheus file may be on the very drive that hangs.
  std::thread([&failed] {
    failed.replace_prometheus_file();
    undo_and_exit(failed.exit_code());
  }).detach();
  constexpr std::chrono::seconds grace(3);
  std::this_thread::sleep_for(grace);
  std::_Exit(failed.exit_code());
}

}  // namespace

CheckDeadline::CheckDeadline(const Arguments& arguments) {
  const Seconds timeout =
      arguments.parsed(options::check_timeout, parse_check_timeout).value_or(10 * one_minute);
  watcher_ = std::jthread([arguments, timeout, met = met_.get_future()] {
    if (met.wait_for(std::chrono::seconds(timeout)) == std::future_status::timeout)
      end_overdue_check(arguments, timeout);
  });
}

CheckDeadline::~CheckDeadline() {
  met_.set_value();
}

}  // namespace basiscope
