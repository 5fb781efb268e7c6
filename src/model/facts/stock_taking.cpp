#include "facts/stock_taking.hpp"

#include <cmath>
#include <functional>
#include <unordered_map>
#include <utility>

#include "facts/cut_offs.hpp"
#include "facts/database_sizes.hpp"
#include "facts/idoc_model.hpp"
#include "facts/message_expiry.hpp"
#include "facts/object_sizes.hpp"
#include "facts/observed_retention.hpp"
#include "facts/spool_classes.hpp"
#include "facts/spool_inventory.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// Why an object stays however old it is, if it does.
enum class Stays { no, by_status, until_expiry, for_its_spool };

/// Is told of each object that the steps can take, with the age at which they do. It may be empty.
using Watcher = std::function<void(const ClassStock& its, Name name, std::int64_t age, std::int64_t rows)>;

/// Sorts the objects of one area into its classes.
class StockTaker {
 public:
  StockTaker(Area area, const Facts& facts, const Watcher& watcher)
      : stock{area},
        classes(area, facts.settings),
        names(classes.rules().size()),
        facts_(facts),
        data_(facts.data),
        watcher_(watcher) {
    std::int64_t shared_days = 0;
    for (const RetentionClass& rule : classes.rules()) {
      if (stock.family().has_one_retention()) shared_days = std::max(shared_days, rule.least_days());
    }
    for (const RetentionClass& rule : classes.rules()) {
      for (const std::string& pattern : rule.match)
        names[stock.classes.size()].insert(ScreenValue{screen_pattern(pattern)});
      stock.classes.push_back({.rule = rule, .least_days = std::max(shared_days, rule.least_days())});
    }
  }

  /// An object without a name could be of any class, and so gets the strictest.
  std::size_t class_of(Name name) {
    if (name == Name::none) return note_nameless(classes.strictest());
    const auto [known, is_new] = by_name_.try_emplace(name);
    if (!is_new) return known->second;
    const std::string_view text = data_.names[name];
    known->second =
        classes.strictest_that([&](const RetentionClass& rule) { return has_match(rule.match, text); });
    // A pattern of the config ignores letter case, and one of a selection screen does not.
    if (known->second != classes.rest() && upper(text) != text)
      names[known->second].insert(screen_name(text));
    return known->second;
  }

  /// The longest minimum of all the classes that an object may be of. Its own may only have a longer
  /// retention.
  std::int64_t least_days_of(Name name) {
    const auto [known, is_new] = least_days_.try_emplace(name);
    if (!is_new) return known->second;
    for (const RetentionClass& rule : classes.rules()) {
      if (name == Name::none || has_match(rule.match, data_.names[name]))
        known->second = std::max(known->second, rule.least_days());
    }
    return known->second;
  }

  std::size_t note_nameless(std::size_t index) { return *(nameless_ = index); }

  /// The objects that follow are rows of this table.
  void turn_to(TableId table) {
    if (clock_ == nullptr || table != table_) {
      const auto known = clocks_.find(table);
      clock_ =
          &(known != clocks_.end()
                ? known->second
                : clocks_.emplace(table, Clock{time_for_ages(table, facts_), {table, facts_}}).first->second);
    }
    table_ = table;
  }
  /// What expires after this has not expired.
  UtcTime now() const { return clock_->cut_offs.now(); }

  /// `time` is unknown for an object that has no age. Returns the age at which the steps take it, if they do.
  std::optional<std::size_t> add(std::size_t index, Name name, UtcTime time, const Mass& mass, Stays stays) {
    ClassStock& its = stock.classes[index];
    stock.has_disk = stock.has_disk || mass.disk().count > 0;
    if (!time) {
      its.ageless += mass;
      return std::nullopt;
    }
    const Seconds passed =
        facts_.has_local_ages ? data_.local(clock_->now) - data_.local(time) : clock_->now - time;
    const auto age = static_cast<std::size_t>((std::max<Seconds>(0, passed) + one_day - 1) / one_day);
    if (its.by_age.size() <= age) its.by_age.resize(age + 1);
    Holding& day = its.by_age[age];
    (stays == Stays::by_status ? day.blocked : day.removable) += mass;
    if (stays == Stays::until_expiry) day.unexpired += mass;
    if (stays == Stays::for_its_spool) day.spared += mass;
    if (stays != Stays::no) return std::nullopt;
    stock.tables.insert(table_);
    const std::size_t taken_at = std::min(age, static_cast<std::size_t>(clock_->cut_offs.age_of(time)));
    its.by_age[taken_at].taken += mass;
    if (clock_->cut_offs.cuts_through_day_of(time)) its.rows_of_cut_day[{table_, taken_at}] += mass.rows;
    if (const std::int64_t oldest = clock_->cut_offs.age_of_all(time); std::cmp_greater(oldest, taken_at)) {
      auto& [from, to] = stock.uncounted_days;
      from = std::min(from, static_cast<std::int64_t>(taken_at));
      to = std::max(to, oldest);
    }
    if (watcher_) watcher_(its, name, static_cast<std::int64_t>(taken_at), mass.rows);
    return taken_at;
  }

  /// Gives each class its selection. Where no row has a name, the one class that has them all selects them
  /// all.
  void select() {
    const auto filled = std::count_if(stock.classes.begin(), stock.classes.end(),
                                      [](const ClassStock& its) { return its.total().rows > 0; });
    if (nameless_ && nameless_ != classes.rest()) names[*nameless_].insert(screen_name(""));
    for (std::size_t i = 0; i < stock.classes.size(); ++i) {
      if (nameless_ != i || filled > 1) stock.classes[i].selection = classes.selection(i, names);
    }
  }

  /// Narrows the selection of a class to the names that it has in the export, if they are at most `most`.
  void select_exported_names(std::size_t index, std::size_t most = std::numeric_limits<std::size_t>::max()) {
    ScreenValues own;
    for (const auto& [name, its_class] : by_name_) {
      if (its_class == index && own.size() <= most) own.insert(screen_name(data_.names[name]));
    }
    if (!own.empty() && own.size() <= most && nameless_ != index)
      stock.classes[index].selection.include = std::move(own);
  }

  /// Keeps the steps to the one message type or other cause that a selection has.
  void select_within_causes() {
    const auto is_limited = [&](TableId table) { return data_.coverage(table).has(Coverage::Limit::cause); };
    if (std::none_of(stock.tables.begin(), stock.tables.end(), is_limited)) return;
    for (std::size_t i = 0; i < stock.classes.size(); ++i) select_exported_names(i);
  }

  Stock stock;
  const Classes classes;
  /// By class: the names and patterns that match it on a selection screen.
  std::vector<ScreenValues> names;

 private:
  struct Clock {
    UtcTime now;
    CutOffs cut_offs;
  };

  const Facts& facts_;
  const Snapshot& data_;
  const Watcher& watcher_;
  std::map<TableId, Clock> clocks_;
  TableId table_{};
  const Clock* clock_ = nullptr;
  std::unordered_map<Name, std::size_t> by_name_;
  std::unordered_map<Name, std::int64_t> least_days_;
  std::optional<std::size_t> nameless_;
};

/// By class of jobs: the jobs that must stay, since deleting one may delete spool that must be kept longer.
std::vector<std::vector<std::string>> jobs_to_spare(const Facts& facts, const SpoolClasses& spool,
                                                    StockTaker& taker) {
  std::vector<std::vector<std::string>> spared;
  for (const RetentionClass& rule : taker.classes.rules()) {
    std::vector<std::string>& names = spared.emplace_back();
    for (std::size_t i = 0; i < spool.classes.rest(); ++i) {
      const RetentionClass& output = spool.classes.rules()[i];
      const bool has_own_days = output.keep_days || facts.settings.keep.contains(output.name);
      const std::int64_t days = has_own_days ? facts.settings.strictness(output).first : output.least_days();
      if (days <= facts.settings.strictness(rule).first || spool.jobs[i].empty()) continue;
      names.insert(names.end(), spool.jobs[i].begin(), spool.jobs[i].end());
      taker.stock.spared_for.insert(output.name);
    }
  }
  return spared;
}

/// Keeps the steps to the jobs that a selection has. RSBTCDEL2 is not known to select by user or client, so
/// there the names are as near as it gets, and the count of the table must show the rest.
void select_within_jobs(const Coverage& coverage, StockTaker& taker) {
  using enum Coverage::Limit;
  constexpr std::size_t most_by_hand = 50;
  const auto is_own = [](const ScreenValue& name) {
    return name.text.starts_with('Z') || name.text.starts_with('Y');
  };
  for (std::size_t i = 0; i < taker.stock.classes.size(); ++i) {
    ScreenValues& include = taker.stock.classes[i].selection.include;
    if (coverage.has(own_jobs) && (include.empty() || include.contains({"*"})))
      include = {ScreenValue{"Y*"}, ScreenValue{"Z*"}};
    if (coverage.has(own_jobs) && !std::all_of(include.begin(), include.end(), is_own))
      taker.select_exported_names(i);
    if (coverage.has(user) || coverage.has(client) || coverage.has(only_standard_jobs) ||
        (coverage.has(no_standard_jobs) && !coverage.has(own_jobs)))
      taker.select_exported_names(i, most_by_hand);
  }
}

Stock take_jobs(const Facts& facts, const Watcher& watcher) {
  StockTaker taker(Area::jobs, facts, watcher);
  const std::vector<std::vector<std::string>> spared = jobs_to_spare(facts, facts.get<SpoolClasses>(), taker);
  const ObjectSizes& sizes = facts.get<ObjectSizes>();
  taker.turn_to(TableId::jobs);
  for (const JobRuns runs : facts.data.jobs) {
    const std::size_t index = taker.class_of(runs.front().name);
    const Stays if_ended =
        has_match(spared[index], facts.data.names[runs.front().name]) ? Stays::for_its_spool : Stays::no;
    for (const JobRun& run : PresentRuns(runs)) {
      const UtcTime end = run.end ? run.end : has_ended(run.status) ? run.start : UtcTime();
      taker.add(index, run.name, end && run.coarse ? end + (one_day - 1) : end, sizes.of(run),
                has_ended(run.status) ? if_ended : Stays::by_status);
    }
  }
  taker.select();
  select_within_jobs(facts.data.coverage(TableId::jobs), taker);
  for (std::size_t i = 0; i < spared.size(); ++i) {
    for (const std::string& job : spared[i])
      taker.stock.classes[i].selection.exclude.insert(ScreenValue{job});
  }
  return std::move(taker.stock);
}

Stock take_spool(const Facts& facts, const Watcher& watcher) {
  const SpoolClasses& spool = facts.get<SpoolClasses>();
  StockTaker taker(Area::spool, facts, watcher);
  taker.stock.has_disk = facts.get<SpoolInventory>().sized;
  taker.names = spool.owners;
  const ObjectSizes& sizes = facts.get<ObjectSizes>();
  taker.turn_to(TableId::spool);
  const bool is_of_one_owner = facts.data.coverage(TableId::spool).has(Coverage::Limit::user);
  std::map<std::size_t, ScreenValues> only_owners;
  for (const RequestEntry& entry : facts.get<SpoolInventory>().requests) {
    const SpoolRequest& request = *entry.request;
    const auto latest = [&](UtcTime time) {
      return request.number == 0 && time && time.time_of_day() == 0 ? time + (one_day - 1) : time;
    };
    const Name owner = spool.owner_of(request);
    const std::size_t index = spool.of_owner(owner);
    if (owner == Name::none) taker.note_nameless(index);
    if (owner != Name::none && is_of_one_owner)
      only_owners[index].insert(screen_name(facts.data.names[owner]));
    if (spool.classes.rest() > 0 && spool.of_request(entry) != index)
      taker.stock.classes[index].rows_by_owner_alone += request.weight;
    taker.add(index, owner, latest(request.created), sizes.of(request),
              is_kept_for_ever(request)               ? Stays::by_status
              : latest(request.expires) > taker.now() ? Stays::until_expiry
                                                      : Stays::no);
  }
  taker.select();
  for (auto& [index, owners] : only_owners) taker.stock.classes[index].selection.include = std::move(owners);
  if (!facts.data.has(TableId::spool, "RQDELTIME")) taker.stock.lacking_fields = {"RQDELTIME"};
  for (std::size_t i = 0; i < spool.unplaced.size(); ++i)
    taker.stock.classes[i].unplaced_patterns = spool.unplaced[i];
  return std::move(taker.stock);
}

Stock take_idocs(const Facts& facts, const Watcher& watcher) {
  StockTaker taker(Area::idocs, facts, watcher);
  const IdocModel& model = facts.get<IdocModel>();
  taker.stock.has_disk = true;
  taker.stock.assumed = !model.is_measured();
  taker.turn_to(TableId::idocs);
  std::vector<std::optional<std::size_t>> by_kind(facts.data.idocs.kinds.size());
  for (const Idoc& idoc : facts.data.idocs.controls) {
    const Amount amount = model.amount_of(idoc);
    std::optional<std::size_t>& index = by_kind[idoc.kind];
    if (!index) index = taker.class_of(model.kind_of(idoc).type);
    taker.add(*index, model.kind_of(idoc).type, idoc.created, model.mass_of(amount),
              amount.blocked == 0 ? Stays::no : Stays::by_status);
  }
  taker.select();
  taker.select_within_causes();
  return std::move(taker.stock);
}

std::set<std::string> fields_lacking(const TableFamily& family, const Snapshot& data) {
  std::set<std::string> lacking;
  for (const InputFile& input : data.inputs) {
    const HeaderTable* const header = header_of(input.table);
    if (header == nullptr || header->area != family.area || !header->stays.empty() || input.is_superseded)
      continue;
    for (const std::string_view field : header->deciding_fields()) {
      if (!input.fields.contains(field)) lacking.emplace(field);
    }
    if (input.table == TableId::messages && !input.fields.contains(header->expiry))
      lacking.emplace(header->expiry);
  }
  return lacking;
}

/// The delete jobs take no rules, so every message stays for as long as the strictest class must. The Adapter
/// Engine's goes by each message's own expiry: if a protected one has expired, or may have, that job must not
/// run at all.
Stock take_messages(const Facts& facts, const Watcher& watcher) {
  StockTaker taker(Area::messages, facts, watcher);
  taker.stock.has_disk = facts.data.has(TableId::messages, "BYTES_LENGTH");
  const ObjectSizes& sizes = facts.get<ObjectSizes>();
  std::int64_t least_days = taker.stock.classes.front().least_days;
  for (const HeaderRow& message : facts.data.rows_of(Area::messages)) {
    taker.turn_to(message.table);
    const Mass mass = sizes.of(message);
    const Stays stays = message.state != RowState::final || message.kept != HeaderRow::Kept::no
                            ? Stays::by_status
                        : message.expires > taker.now() ? Stays::until_expiry
                                                        : Stays::no;
    const Name name = name_for_classes(message, facts.data);
    const std::size_t index = taker.class_of(name);
    ClassStock& its = taker.stock.classes[index];
    const std::optional<std::size_t> age = taker.add(index, name, message.time, mass, stays);
    const std::int64_t minimum = std::max(its.rule.least_days(), taker.least_days_of(name));
    if (stays == Stays::no && !is_on_abap(message) && minimum > 0 &&
        (!message.time || (taker.now() - message.time) / one_day < minimum))
      least_days = for_ever;
    if (!age) continue;
    if (is_on_abap(message)) its.by_age[*age].taken_on_abap += mass;
    if (is_on_abap(message) || !message.expires) continue;
    its.by_age[*age].expired += mass;
    taker.stock.oldest_expired = std::max(taker.stock.oldest_expired, static_cast<std::int64_t>(*age));
  }
  // A selection may lack the protected messages that have expired.
  const std::optional<Days> persists = facts.get<MessageExpiry>().retention;
  const Coverage& coverage = facts.data.coverage(TableId::messages);
  if (coverage.is_selection() && static_cast<double>(least_days) > persists.value_or(Days{0}).count)
    least_days = for_ever;
  taker.stock.lacking_fields = fields_lacking(taker.stock.family(), facts.data);
  for (ClassStock& its : taker.stock.classes) its.least_days = least_days;
  if (persists) taker.stock.cleaned_at = std::llround(std::ceil(persists->count));
  return std::move(taker.stock);
}

/// Of a family that is nothing but its entry.
Stock take_family(const TableFamily& family, const Facts& facts, const Watcher& watcher) {
  StockTaker taker(family.area, facts, watcher);
  const ObjectSizes& sizes = facts.get<ObjectSizes>();
  for (const HeaderRow& row : facts.data.rows_of(family.area)) {
    taker.turn_to(row.table);
    const Mass mass = sizes.of(row);
    const Stays stays = is_blocked(row) ? Stays::by_status
                        : row.kept == HeaderRow::Kept::until_expiry && row.expires > taker.now()
                            ? Stays::until_expiry
                            : Stays::no;
    // A count of a day in UTC stands for the same day of the calendar by which the program selects.
    const bool is_utc_day = header_of(row.table)->is_utc && row.time.time_of_day() == one_day - 1;
    const Name name = name_for_classes(row, facts.data);
    taker.add(taker.class_of(name), name,
              is_utc_day ? facts.data.zone.to_utc(LocalTime(row.time.seconds())) : row.time, mass, stays);
  }
  taker.select();
  taker.select_within_causes();
  Mass rest;
  for (const HeaderTable& header : family.headers) rest += facts.get<DatabaseSizes>().size_of(header).space;
  rest = rest.without(taker.stock.total());
  const auto filled = std::find_if(taker.stock.classes.rbegin(), taker.stock.classes.rend(),
                                   [](const ClassStock& its) { return its.total().rows > 0; });
  if (filled != taker.stock.classes.rend())
    filled->ageless +=
        {.database = std::max(rest.database, Disk()), .memory = std::max(rest.memory, Memory())};
  if (family.clean_up) taker.stock.lacking_fields = fields_lacking(family, facts.data);
  return std::move(taker.stock);
}

Stock take(Area area, const Facts& facts, const Watcher& watcher) {
  constexpr std::array by_area{take_jobs, take_spool, take_idocs, take_messages};
  const TableFamily& family = family_of(area);
  return family.has_own_code() ? by_area[static_cast<std::size_t>(area)](facts, watcher)
                               : take_family(family, facts, watcher);
}

}  // namespace

Stock take_stock(Area area, const Facts& facts) {
  return take(area, facts, {});
}

std::map<Name, std::int64_t> due_by_name(const Facts& facts, Area area, std::string_view of_class,
                                         std::int64_t days) {
  std::map<Name, std::int64_t> due;
  take(area, facts, [&](const ClassStock& its, Name name, std::int64_t age, std::int64_t rows) {
    if (age > days && its.rule.name == of_class) due[name] += rows;
  });
  return due;
}

bool is_blocked(const HeaderRow& row) {
  const HeaderTable& header = *header_of(row.table);
  return !family_of(header.area).clean_up || !header.stays.empty() || row.state != RowState::final ||
         row.kept == HeaderRow::Kept::for_good ||
         (row.kept == HeaderRow::Kept::until_expiry && (!row.expires || row.never_expires()));
}

}  // namespace basiscope
