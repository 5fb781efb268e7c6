#include "facts/facts.hpp"

#include <algorithm>
#include <mutex>

#include "facts/clean_up_health.hpp"
#include "facts/complete_runs.hpp"
#include "facts/database_sizes.hpp"
#include "facts/idoc_model.hpp"
#include "facts/message_expiry.hpp"
#include "facts/object_sizes.hpp"
#include "facts/observed_retention.hpp"
#include "facts/spool_inventory.hpp"
#include "facts/stock.hpp"

namespace basiscope {

template <class Value>
class Once {
 public:
  template <class Compute>
  const Value& get(Compute compute) {
    const std::lock_guard lock(mutex_);
    if (!value_) value_.emplace(compute());
    return *value_;
  }

 private:
  std::mutex mutex_;
  std::optional<Value> value_;
};

struct Facts::Known {
  Once<UtcTime> runs_complete_from;
  Once<std::optional<ObservedRetention>> job_retention;
  Once<std::optional<ObservedRetention>> spool_retention;
  Once<CleanUpHealth> clean_up;
  Once<SpoolInventory> spool;
  Once<IdocModel> idocs;
  Once<MessageExpiry> message_expiry;
  Once<DatabaseSizes> database;
  Once<ObjectSizes> sizes;
  Once<std::vector<Stock>> stocks;
};

Facts::Facts(const Snapshot& snapshot, const RetentionSettings& plan, UtcTime now)
    : data(snapshot), settings(plan), as_of(snapshot, now), known_(std::make_unique<Known>()) {}

Facts::~Facts() = default;

UtcTime Facts::runs_complete_from() const {
  return known_->runs_complete_from.get([this] { return start_of_complete_runs(data); });
}

const ObservedRetention* Facts::observed_retention(Area area) const {
  if (area != Area::jobs && area != Area::spool) return nullptr;
  const std::optional<ObservedRetention>& seen =
      area == Area::jobs ? known_->job_retention.get([this] { return observe_job_retention(*this); })
                         : known_->spool_retention.get([this] { return observe_spool_retention(*this); });
  return seen ? &*seen : nullptr;
}

const CleanUpHealth& Facts::clean_up() const {
  return known_->clean_up.get([this] { return CleanUpHealth(*this); });
}

const SpoolInventory& Facts::spool() const {
  return known_->spool.get([this] { return SpoolInventory(*this); });
}

const IdocModel& Facts::idocs() const {
  return known_->idocs.get([this] { return IdocModel(data); });
}

const MessageExpiry& Facts::message_expiry() const {
  return known_->message_expiry.get([this] { return MessageExpiry(*this); });
}

const DatabaseSizes& Facts::database() const {
  return known_->database.get([this] { return DatabaseSizes(*this); });
}

const ObjectSizes& Facts::sizes() const {
  return known_->sizes.get([this] { return ObjectSizes(*this); });
}

const std::vector<Stock>& Facts::stocks() const {
  return known_->stocks.get([this] { return take_stock(*this); });
}

const Stock* Facts::stock(Area area) const {
  const std::vector<Stock>& all = stocks();
  const auto found =
      std::find_if(all.begin(), all.end(), [&](const Stock& each) { return each.area == area; });
  return found == all.end() ? nullptr : &*found;
}

bool Facts::clean_up_is_broken(Area area) const {
  if (area == Area::messages) return message_expiry().overdue.shows_a_fault();
  const ProgramHealth* const program = clean_up().of(area);
  return program != nullptr &&
         (program->state == ProgramHealth::State::missing || program->state == ProgramHealth::State::failing);
}

}  // namespace basiscope
