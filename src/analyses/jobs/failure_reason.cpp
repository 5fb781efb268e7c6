#include "jobs/failure_reason.hpp"

#include "util/say.hpp"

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

Message describe(const LogMessage& message, const Snapshot& data) {
  constexpr std::array<std::pair<std::string_view, Phrase>, 8> meanings{
      {{"00 518", say("Job cancelled")},
       {"00 554", say("Cancelled because its process or program ended")},
       {"00 564", say("Cancelled after an exception")},
       {"00 671", say("Runtime error")},
       {"BT 608", say("Set to cancelled by hand")},
       {"BT 609", say("No status came from the external program")},
       {"BT 614", say("The external program was cancelled")},
       {"MC 601", say("The object is locked by user")}}};
  const std::string_view id = data.names[message.id];
  Message text = verbatim(data.names[message.text]);
  for (const auto& [known, meaning] : meanings) {
    if (id == known && message.line > 0) text = joined({meaning, text}, ": ");
  }
  return id.empty() ? text : text.add(say("(message {id})", id));
}

FailureKind failure_kind(const JobRun& run, const Snapshot& data) {
  FailureKind kind = FailureKind::other;
  for (const LogMessage* message : log_of(run, data)) {
    if (data.names[message->id] == "00 671") return FailureKind::dump;
    if (data.names[message->id] == "BT 608") kind = FailureKind::by_hand;
  }
  return kind;
}

Message failure_reason(const JobRun& run, const Snapshot& data) {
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
  return best == log.rend() ? Message() : describe(**best, data);
}

Message log_says(const Message& reason) {
  return reason.empty() ? Message() : say("The log says: {reason}.", reason);
}

}  // namespace basiscope
