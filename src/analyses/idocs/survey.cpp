#include "idocs/survey.hpp"

#include <fmt/core.h>

#include "idocs/error_text.hpp"
#include "sap/idoc_status.hpp"

namespace basiscope {
namespace {

bool kind_passes(const IdocKind& kind, const VolumeFilter& filter, const Snapshot& data) {
  using enum IdocStatusInfo::Class;
  const IdocStatusInfo::Class reached = idoc_status(kind.status).kind;
  const char* const word = reached == error ? "error" : reached == pending ? "waiting" : "";
  return matches_any(filter.types, data.names[kind.type]) &&
         matches_any(filter.partners, data.names[kind.partner]) &&
         matches_any(filter.clients, fmt::format("{:03}", kind.client)) &&
         (matches_any(filter.statuses, fmt::format("{:02}", kind.status)) ||
          matches_any(filter.statuses, std::to_string(kind.status)) || matches_any(filter.statuses, word));
}

}  // namespace

Message status_label(std::uint32_t status) {
  return joined({Value::of(fmt::format("{:02}", status), Unit::id), idoc_status(status).meaning}, " ");
}

IdocSurvey::IdocSurvey(const Context& context, const VolumeFilter& filter)
    : kinds(context.data.idocs.kinds.size()), ages(context), data_(context.data), filter_(filter) {
  const IdocData& idocs = data_.idocs;
  const IdocModel& model = context.facts.get<IdocModel>();
  const Days error_patience{context.facts.thresholds[idoc_error_days]};
  const Days waiting_patience{context.facts.thresholds[idoc_stuck_hours] / 24};
  std::vector<char> is_waiting;
  for (const IdocKind& kind : idocs.kinds) {
    selected_.push_back(!filter.active() || kind_passes(kind, filter, data_));
    is_waiting.push_back(idoc_status(kind.status).kind == IdocStatusInfo::Class::pending ? 1 : 0);
  }
  std::map<std::pair<std::size_t, Name>, std::pair<std::int64_t, UtcTime>> by_message;
  for (const Idoc& idoc : idocs.controls) {
    if (!selected_[idoc.kind] || !filter.has_time(idoc.created)) continue;
    const Amount amount = model.amount_of(idoc);
    const UtcTime created = idoc.created ? idoc.created : UtcTime::max();
    OfKind& kind = kinds[idoc.kind];
    kind.amount += amount;
    kind.oldest = std::min(kind.oldest, created);
    const Days patience = amount.errors > 0 ? error_patience : waiting_patience;
    kind.overdue += context.now - created > patience.seconds() ? amount.rows : 0;
    total += amount;
    ages.add(idoc.created, amount);
    if (amount.errors > 0 || is_waiting[idoc.kind] != 0) open.push_back(&idoc);
    if (amount.errors == 0) continue;
    const IdocStatusRow* const error = status_row_of(idoc, idocs);
    const std::size_t message = error != nullptr ? error->kind : idocs.messages.size();
    auto& [rows, oldest] =
        by_message.try_emplace({message, model.kind_of(idoc).type}, 0, created).first->second;
    rows += amount.rows;
    oldest = std::min(oldest, created);
  }
  for (const auto& [key, found] : by_message) {
    Errors& same =
        errors[key.first < idocs.messages.size() ? describe(idocs.messages[key.first], data_) : ""];
    same.idocs += found.first;
    same.oldest = std::min(same.oldest, found.second);
    same.types[data_.text(key.second)] += found.first;
  }
}

std::map<std::uint32_t, std::int64_t> IdocSurvey::kinds_between(UtcTime from, UtcTime to) const {
  std::map<std::uint32_t, std::int64_t> found;
  for (const Idoc& idoc : data_.idocs.controls) {
    if (idoc.created >= from && idoc.created < to && selected_[idoc.kind] && filter_.has_time(idoc.created))
      found[idoc.kind] += data_.idocs.kinds[idoc.kind].weight;
  }
  return found;
}

const Idoc* IdocSurvey::find(IdocKey key) const {
  for (const Idoc& idoc : with_number(data_.idocs.controls, key)) {
    if (idoc.key.matches(key) && selected_[idoc.kind] && filter_.has_time(idoc.created)) return &idoc;
  }
  return nullptr;
}

}  // namespace basiscope
