#include "config/config_review.hpp"

#include "config/config_file.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

using Note = std::function<void(const char* section, const Message& text)>;

void review_duties(std::span<const JobDuty> duties, const Note& note) {
  for (std::size_t i = 0; i < duties.size(); ++i) {
    const JobDuty& own = duties[i];
    const std::vector<JobDuty> before(duties.begin(), duties.begin() + static_cast<std::ptrdiff_t>(i));
    for (const std::string& pattern : own.patterns) {
      // A pattern that matches this one, as if it were a name, matches all its jobs.
      const JobDuty earlier = duty_of(pattern, before);
      std::vector<Value> lost;
      const auto compare = [&]<class T>(T JobDuty::*key, Phrase label) {
        if (own.*key != T() && earlier.*key != T() && own.*key != earlier.*key) lost.emplace_back(label);
      };
      compare(&JobDuty::owner, say("owner"));
      compare(&JobDuty::deadline, say("deadline"));
      compare(&JobDuty::runtime, say("runtime"));
      compare(&JobDuty::month_end_factor, say("factor at month end"));
      if (!lost.empty())
        note("job", say("An earlier entry shadows that for {jobs}, and sets this instead: {keys}. Put the "
                        "narrower entry first.",
                        pattern, listed(lost)));
    }
  }
}

void review_acceptances(std::span<const Acceptance> all, std::int64_t today, const Note& note) {
  for (const Acceptance& own : all) {
    const Message what = say("{rule} for {subject}", own.rule, own.subject);
    const auto shadows = [&](const Acceptance& earlier) {
      return earlier.rule == own.rule && matches_pattern(earlier.subject, own.subject) &&
             earlier.until.value_or(for_ever) >= own.until.value_or(for_ever);
    };
    if (own.until && *own.until < today) {
      note("accept", say("The acceptance of {finding} has run out: its last day was {day}.", what,
                         Value::date(*own.until)));
    } else if (const Acceptance* earlier = std::find_if(all.data(), &own, shadows); earlier != &own) {
      note("accept", say("An earlier entry for {other} shadows the acceptance of {finding}, whose reason and "
                         "last day therefore do not count.",
                         earlier->subject, what));
    }
  }
}

}  // namespace

Table review_config(const Source& file, std::int64_t today) {
  Table notes{"config_notes",
              say("Config"),
              say("Entries of the config that have no effect"),
              {{"section", say("Section")}, {"note", say("Note")}}};
  std::set<std::string> said;
  const Note note = [&](const char* section, const Message& text) {
    if (said.insert(text.text()).second) notes.rows.push_back({section, text});
  };
  std::set<std::string> systems = read_config(file, "").named_in_entries;
  systems.emplace();
  for (const std::string& system : systems) {
    const Settings settings = read_config(file, system);
    review_duties(settings.jobs.duties, note);
    review_acceptances(settings.accepted, today, note);
  }
  return notes;
}

}  // namespace basiscope
