#include "report/conclude.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "report/daily_window.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

bool covers(const Acceptance& acceptance, const Finding& finding) {
  if (finding.same_as.starts_with(acceptance.rule + ':'))
    return matches_pattern(acceptance.subject, finding.same_as.substr(acceptance.rule.size() + 1));
  if (acceptance.rule != finding.rule.id) return false;
  if (matches_pattern(acceptance.subject, finding.subject)) return true;
  if (finding.exact_subject.empty()) return false;
  // To accept the shortage of one day is not to accept it every day.
  return matches_pattern(acceptance.subject, finding.exact_subject) ||
         (acceptance.subject.size() <= finding.subject.size() &&
          is_same_window(acceptance.subject, finding.exact_subject));
}

/// A finding stands alone if its lead is accepted or less severe. A lead that only sums up others goes
/// when they have gone.
void settle_groups(Report& report) {
  std::map<std::string, Severity> leads;
  for (const Finding& finding : report.findings) {
    if (finding.under.empty()) leads[finding.key()] = std::max(leads[finding.key()], finding.severity);
  }
  std::map<std::string, std::size_t> followers;
  for (Finding& finding : report.findings) {
    const auto lead = leads.find(finding.under);
    if (lead == leads.end() || lead->second < finding.severity) finding.under.clear();
    ++followers[finding.under];
  }
  std::erase_if(report.findings, [&](const Finding& finding) {
    return finding.rule.role == Rule::Role::summary && !followers.contains(finding.key());
  });
}

/// Findings on jobs change places among themselves, so that those of other areas keep theirs.
void order_by_importance(std::vector<Finding>& findings) {
  std::vector<Finding*> places;
  std::vector<Finding> on_jobs;
  for (Finding& finding : findings) {
    if (!finding.rule.is_about_jobs) continue;
    places.push_back(&finding);
    on_jobs.push_back(std::move(finding));
  }
  std::stable_sort(on_jobs.begin(), on_jobs.end(), [](const Finding& a, const Finding& b) {
    return std::tuple(b.severity, b.under.empty(), b.importance) <
           std::tuple(a.severity, a.under.empty(), a.importance);
  });
  for (std::size_t i = 0; i < places.size(); ++i) *places[i] = std::move(on_jobs[i]);
}

/// Some leads are about nothing but what lies beneath them. A deadline has an owner of its own.
bool is_accepted_with(const Finding& accepted, const Finding& other) {
  using enum Rule::Role;
  if (accepted.same_as == other.key() || other.same_as == accepted.key()) return true;
  return (accepted.rule.role == summary || accepted.rule.role == cause) && other.under == accepted.key() &&
         other.rule.role != separate;
}

void set_aside(Report& report, std::span<const Acceptance> acceptances) {
  for (Finding& finding : report.findings) {
    for (const Acceptance& acceptance : acceptances) {
      if (covers(acceptance, finding) && (!acceptance.until || report.as_of.day() <= *acceptance.until)) {
        finding.accepted = acceptance.reason.empty() ? say("No reason given.") : verbatim(acceptance.reason);
        finding.under.clear();
        report.accepted.push_back(finding);
        break;
      }
    }
  }
  // The list grows while it is gone through, since what is accepted with another may take more with it.
  for (std::size_t i = 0; i < report.accepted.size(); ++i) {
    for (Finding& finding : report.findings) {
      if (!finding.accepted.empty() || !is_accepted_with(report.accepted[i], finding)) continue;
      finding.accepted = report.accepted[i].accepted;
      report.accepted.push_back(finding);
    }
  }
  std::erase_if(report.findings, [](const Finding& finding) { return !finding.accepted.empty(); });
}

void rate(Report& report, bool judged) {
  const std::int64_t critical = report.count(Severity::critical);
  const std::int64_t warnings = report.count(Severity::warning);
  if (critical > 0) {
    report.rating = Rating::red;
    report.verdict =
        say("Act now: {critical:# critical finding|# critical findings} and {warnings:# warning|# warnings}.",
            critical, warnings);
  } else if (warnings > 0) {
    report.rating = Rating::yellow;
    report.verdict = say("Needs attention: {warnings:# warning|# warnings}, and nothing critical.", warnings);
  } else if (judged) {
    report.rating = Rating::green;
    report.verdict = say("Nothing urgent in what was exported.");
    if (!report.gaps.empty())
      report.verdict.add(say("It leaves {questions:# question|# questions} open.", report.gaps.size()));
  } else {
    report.verdict = say("Not rated: these inputs do not show whether all is well.");
    if (const auto gap = std::ranges::find_if(report.gaps, &Gap::hides_failures); gap != report.gaps.end())
      report.verdict.add(gap->question);
  }
}

}  // namespace

/// Takes the worst of each rule in turn, so that a hundred failing jobs do not bury the one full number
/// range.
void order_by_urgency(std::vector<Finding>& findings) {
  // What can stop a whole system comes before what concerns one job.
  const auto scope = [](const Finding& finding) {
    return std::pair(finding.rule.is_about_jobs,
                     finding.ranked_with.empty() ? finding.rule.id : finding.ranked_with);
  };
  std::stable_sort(findings.begin(), findings.end(), [&](const Finding& a, const Finding& b) {
    const auto order = std::forward_as_tuple(b.severity, scope(a), b.impact, a.subject) <=>
                       std::forward_as_tuple(a.severity, scope(b), a.impact, b.subject);
    // The summary only settles a tie, so that the order does not depend on which thread was first.
    return std::is_eq(order) ? a.summary.text() < b.summary.text() : std::is_lt(order);
  });
  std::vector<std::pair<std::size_t, Finding>> by_turn;
  for (Finding& finding : findings) {
    const bool same = !by_turn.empty() && scope(by_turn.back().second) == scope(finding) &&
                      by_turn.back().second.severity == finding.severity;
    by_turn.emplace_back(same ? by_turn.back().first + 1 : 0, std::move(finding));
  }
  std::stable_sort(by_turn.begin(), by_turn.end(), [](const auto& a, const auto& b) {
    return std::tuple(b.second.severity, b.second.under.empty(), a.first) <
           std::tuple(a.second.severity, a.second.under.empty(), b.first);
  });
  for (std::size_t i = 0; i < findings.size(); ++i) findings[i] = std::move(by_turn[i].second);
  order_by_importance(findings);
}

void conclude(Report& report, std::span<const Acceptance> acceptances, bool judged) {
  for (Finding& finding : report.findings) {
    std::erase_if(finding.evidence, [](const NamedValue& fact) { return fact.value.empty(); });
  }
  set_aside(report, acceptances);
  settle_groups(report);
  order_by_urgency(report.findings);
  order_by_urgency(report.accepted);
  rate(report, judged);
}

}  // namespace basiscope
