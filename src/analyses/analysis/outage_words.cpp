#include "analysis/outage_words.hpp"

#include <fmt/core.h>

#include "analysis/unjudged_rows.hpp"
#include "options/options.hpp"

namespace basiscope {
namespace {

Value partner_of_flow(const FlowKey& flow, const Snapshot& data) {
  if (flow.sender == Name::none) return data.names[flow.partner];
  if (flow.partner == Name::none) return data.names[flow.sender];
  return say("{sender} to {receiver}", data.names[flow.sender], data.names[flow.partner]);
}

Message way_of_flow(const FlowKey& flow, const Snapshot& data) {
  const Value partner = partner_of_flow(flow, data);
  if (flow.client == IdocKey::no_client) return joined({partner}, "");
  const Value client = Value::of(fmt::format("{:03}", flow.client), Unit::id);
  return partner.empty() ? say("client {client}", client)
                         : say("{partner} in client {client}", partner, client);
}

Severity severity_of_outage(const Outage& outage) {
  if (outage.kind == Outage::Kind::failing) return Severity::critical;
  // After a week, the interface has more likely been shut down.
  return outage.silence > one_week || outage.is_on_holiday ? Severity::info : Severity::warning;
}

/// What did not get through, or is missing.
std::int64_t size_of_outage(const Outage& outage) {
  const FlowSlot& rows = outage.rows;
  if (outage.kind == Outage::Kind::stopped) return outage.missed;
  if (outage.kind != Outage::Kind::failing && outage.kind != Outage::Kind::dormant) return rows.open();
  // The young ones wait behind those that are overdue.
  return rows.open() + rows[Fate::lost] + (rows[Fate::overdue] > 0 ? rows[Fate::waiting] : 0);
}

class OutageWords {
 public:
  OutageWords(const Outage& outage, const Snapshot& data) : outage_(outage), data_(data) {}

  Message sentence() const {
    const Message text = state();
    return outage_.is_of_one_partner
               ? say("For {partner}: {state}", way_of_flow(outage_.flows.begin()->first, data_), text)
               : text;
  }

  Phrase word() const {
    using enum Outage::Kind;
    if (outage_.kind == stopped) return say("no traffic");
    if (outage_.kind == recovered) return say("traffic failed earlier");
    if (outage_.kind == frequent || outage_.kind == unproven) return say("many errors");
    return only_waits() ? say("traffic is stuck") : say("traffic fails");
  }

  UtcTime since() const { return outage_.kind == Outage::Kind::stopped ? rows_.last : rows_.first; }

 private:
  bool only_waits() const { return rows_[Fate::failed] + rows_[Fate::lost] == 0; }

  Message counted(std::int64_t rows) const {
    return outage_.table == TableId::idocs ? say("{rows:# IDoc|# IDocs}", rows)
                                           : say("{rows:# message|# messages}", rows);
  }

  Value moment(UtcTime time) const {
    if (!rows_.is_day) return data_.local(time);
    return Value::date(data_.local(time == rows_.first ? time + one_day / 2 : time - one_day / 2).day());
  }

  Message share_since() const {
    const std::int64_t size = size_of_outage(outage_);
    const Message all = counted(rows_.all());
    const Value from = moment(rows_.first);
    if (only_waits()) return say("{waiting} of {all} since {time} are still waiting.", size, all, from);
    if (rows_[Fate::overdue] == 0) return say("{failed} of {all} since {time} have failed.", size, all, from);
    return say("{open} of {all} since {time} have failed or are still waiting.", size, all, from);
  }

  Message state() const {
    using enum Outage::Kind;
    switch (outage_.kind) {
      case failing: return share_since();
      case dormant: return share_since().add(say("Only a few still come."));
      case recovered:
        return say(
            "{open} of {all} from {first} to {last} did not get through, and are still open. Later ones "
            "got through.",
            rows_.open(), counted(rows_.all()), moment(rows_.first), moment(rows_.last));
      case frequent:
        if (!outage_.usual_share) return share_since();
        return share_since().add(say("That is {share}, against {usual} before.",
                                     Value::share(ratio(rows_.open(), rows_.all())),
                                     Value::share(*outage_.usual_share)));
      case unproven:
        return say(
            "{open} since {time} did not get through. The export has no successful ones of that time, so "
            "it does not show whether all fail.",
            counted(rows_.open()), moment(rows_.first));
      case stopped: break;
    }
    Message text =
        say("Nothing has come for {silence}, since {time}. Earlier weeks had up to {missed} in that time.",
            Value::seconds(outage_.silence), moment(rows_.last), counted(outage_.missed));
    if (outage_.is_on_holiday)
      text.add(say("A holiday explains that, since this traffic also stops on Sundays."));
    return text;
  }

  const Outage& outage_;
  const Snapshot& data_;
  const FlowSlot& rows_ = outage_.rows;
};

Message partners_of_outages(std::span<const Outage* const> outages, const Snapshot& data) {
  std::map<std::string, std::pair<std::int64_t, Value>> partners;
  for (const Outage* outage : outages) {
    for (const auto& [flow, rows] : outage->flows) {
      const Value name = partner_of_flow(flow, data);
      auto& [sum, label] = partners[name.exact()];
      sum += rows;
      label = name;
    }
  }
  std::vector<std::pair<std::int64_t, Value>> ranked;
  ranked.reserve(partners.size());
  for (const auto& [text, partner] : partners) ranked.push_back(partner);
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const auto& a, const auto& b) { return a.first > b.first; });
  std::vector<Value> names;
  for (const auto& [rows, name] : ranked) {
    if (!name.empty()) names.push_back(name);
  }
  return listed(std::move(names), 5);
}

}  // namespace

OutagesByType by_type(std::vector<const Outage*> outages, const Snapshot& data) {
  const auto rank = [&](const Outage* outage) {
    return std::tuple(outage->kind, severity_of_outage(*outage) == Severity::info, -size_of_outage(*outage),
                      OutageWords(*outage, data).sentence().text());
  };
  std::sort(outages.begin(), outages.end(),
            [&](const Outage* a, const Outage* b) { return rank(a) < rank(b); });
  OutagesByType groups;
  for (const Outage* outage : outages) groups[data.text(outage->type())].push_back(outage);
  return groups;
}

bool asks_for_stop(const Outage& outage, const VolumeFilter& filter, const Snapshot& data) {
  if (!filter.statuses.empty() || (filter.until && filter.until <= outage.rows.last)) return false;
  return std::any_of(outage.flows.begin(), outage.flows.end(), [&](const auto& each) {
    const FlowKey& flow = each.first;
    return matches_any(filter.types, data.names[flow.type]) &&
           matches_any(filter.clients, fmt::format("{:03}", flow.client)) &&
           (matches_any(filter.partners, data.names[flow.partner]) ||
            (flow.sender != Name::none && matches_any(filter.partners, data.names[flow.sender])));
  });
}

Finding outage_finding(const Rule& rule, std::string subject, std::span<const Outage* const> outages,
                       const Context& context) {
  constexpr std::size_t most_sentences = 3;
  const Snapshot& data = context.data;
  const Outage& worst = *outages.front();
  const OutageWords words(worst, data);
  Finding finding{rule, severity_of_outage(worst), std::move(subject)};
  std::int64_t open = 0;
  std::int64_t missed = 0;
  for (std::size_t i = 0; i < outages.size(); ++i) {
    (outages[i]->kind == Outage::Kind::stopped ? missed : open) += size_of_outage(*outages[i]);
    if (i < most_sentences) finding.summary.add(OutageWords(*outages[i], data).sentence());
  }
  if (outages.size() > most_sentences)
    finding.summary.add(
        say("{partners:# more partner is|# more partners are} affected.", outages.size() - most_sentences));
  finding.evidence = {{"since", say("Since"), context.time(words.since())},
                      {"not_through", say("Did not get through"), when(open > 0, open)},
                      {"missing", say("Missing, at most"), when(missed > 0, missed)},
                      {"usual_share", say("Usual share of failures"),
                       when(worst.usual_share.has_value(), Value::share(worst.usual_share.value_or(0)))},
                      {"partners", say("Partners"), partners_of_outages(outages, data)}};
  finding.impact = static_cast<double>(open + missed);
  finding.to_do.what = words.word();
  finding.to_do.when = data.local(words.since());
  return finding;
}

void note_outage_limits(const Outages& outages, const Context& context, Report& report) {
  const Snapshot& data = context.data;
  const std::string name(spec_of(outages.table).name);
  if (outages.lacks_successes && !data.coverage(outages.table).has(Coverage::Limit::status)) {
    report.scrutiny.note_blind_spot(true);
    report.gaps.push_back(
        {say("Does any traffic get through? The export of {table} has no successful row.", name), name,
         say("Export it in all statuses. If you did, say so with {whole}.", whole_setting(outages.table))});
  }
  std::set<std::string> silent;
  for (const Outage& outage : outages.possible_stops) silent.insert(data.text(outage.type()));
  if (!silent.empty()) {
    report.warnings.push_back({.file = name,
                               .cause = say("it lacks the usual traffic of {types}, which has either stopped "
                                            "or is in a status that was not exported",
                                            listed(silent, 5)),
                               .remedy = say("Export it in all statuses. If you did, say so with {whole}.",
                                             whole_setting(outages.table))});
  }
  std::set<std::string> unproven;
  for (const Name type : outages.silent_types) unproven.insert(data.text(type));
  if (!unproven.empty()) {
    report.warnings.push_back(
        {.file = name,
         .cause = say("the traffic of {types} is silent at hours that were busy on each earlier day, but the "
                      "export is too short to tell whether it has stopped",
                      listed(unproven, 5)),
         .remedy = say("Ask the partner, or export the last three weeks.")});
    report.scrutiny.note_blind_spot(true);
  }
  if (outages.ends_early) {
    report.scrutiny.note_blind_spot(context.facts.as_of.source == AsOf::Source::chosen);
    report.gaps.push_back({say("Has all traffic stopped, or does the export of {table} end at {time}?", name,
                               context.time(outages.ends_early)),
                           name, say("Export it again, up to now.")});
  }
  std::map<std::string, Seconds> waits;
  for (const auto& [flow, wait] : outages.excused_waits) {
    Seconds& longest = waits[data.text(flow.type)];
    longest = std::max(longest, wait);
  }
  for (const auto& [type, wait] : waits)
    report.assumptions.push_back(
        say("IDocs of {type} are waiting, which is no outage for up to {wait}: EDIDS shows that they usually "
            "wait about that long.",
            type, Value::seconds(wait)));
}

}  // namespace basiscope
