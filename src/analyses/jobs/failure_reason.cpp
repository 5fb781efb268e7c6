#include "jobs/failure_reason.hpp"

#include <fmt/core.h>

#include "util/text.hpp"

namespace basiscope {

std::vector<const LogMessage*> log_of(const JobRun& run, const Snapshot& data) {
  std::vector<const LogMessage*> log;
  for (const LogMessage& message :
       run.count ? records_of(data.log_messages, run.key()) : records_of(data.log_messages, run.name)) {
    const bool during = run.start && message.time >= run.start - one_minute &&
                        (!run.end || message.time <= run.end + one_minute);
    if (run.count || during) log.push_back(&message);
  }
  return log;
}

std::string describe(const LogMessage& message, const Snapshot& data) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 8> meanings{
      {{"00 518", "Job cancelled"},
       {"00 554", "Cancelled because its process or program ended"},
       {"00 564", "Cancelled after an exception"},
       {"00 671", "Runtime error"},
       {"BT 608", "Set to cancelled by hand"},
       {"BT 609", "No status came from the external program"},
       {"BT 614", "The external program was cancelled"},
       {"MC 601", "The object is locked by user"}}};
  const std::string_view id = data.names[message.id];
  std::string text = data.text(message.text);
  for (const auto& [known, meaning] : meanings) {
    if (id == known && message.line > 0)
      text = fmt::format("{}{}{}", meaning, text.empty() ? "" : ": ", text);
  }
  return id.empty() ? text : std::string(trim(fmt::format("{} (message {})", text, id)));
}

FailureKind failure_kind(const JobRun& run, const Snapshot& data) {
  FailureKind kind = FailureKind::other;
  for (const LogMessage* message : log_of(run, data)) {
    if (data.names[message->id] == "00 671") return FailureKind::dump;
    if (data.names[message->id] == "BT 608") kind = FailureKind::by_hand;
  }
  return kind;
}

std::string failure_reason(const JobRun& run, const Snapshot& data) {
  if (run.status != JobStatus::aborted) return {};
  // A dump names the cause. Else it is the program's last error, not the notices of cancellation after it.
  const auto rank = [&](const LogMessage* message) {
    const std::string_view id = data.names[message->id];
    if (id == "00 671") return 3;
    if (id == "00 518") return 0;
    return id == "00 564" || id == "00 554" ? 1 : 2;
  };
  const std::vector<const LogMessage*> log = log_of(run, data);
  const auto best = std::max_element(
      log.rbegin(), log.rend(), [&](const LogMessage* a, const LogMessage* b) { return rank(a) < rank(b); });
  return best == log.rend() ? std::string() : describe(**best, data);
}

}  // namespace basiscope
