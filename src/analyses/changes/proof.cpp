#include "changes/proof.hpp"

#include <algorithm>

#include "changes/measured.hpp"
#include "facts/stock.hpp"
#include "history/load.hpp"
#include "options/options.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// How many of the promised rows are gone. A promise is for the days up to `last_day`. Where it is for more
/// rows than those have, since messages go at their own expiry, it is for the oldest of the others too.
std::int64_t gone_of_promise(const DayStocks& before, DayStocks& after, std::int64_t promised,
                             const std::string& last_day) {
  std::int64_t gone = 0;
  std::int64_t unplaced = promised;
  for (const auto& [day, was] : before) {
    const std::int64_t due =
        day <= last_day ? was.removable_rows : std::clamp<std::int64_t>(unplaced, 0, was.removable_rows);
    gone += std::min(due, removable_gone(was, after[day]));
    unplaced -= due;
  }
  return std::min(gone, promised);
}

/// What the classes of the area match.
Message cause_label(const TableFamily& family) {
  constexpr std::array by_area{say("job"), say("owner"), say("message type"), say("interface")};
  if (family.has_own_code()) return by_area[static_cast<std::size_t>(family.area)];
  const std::vector<Cause>& causes = family.headers.front().causes;
  return causes.empty() ? say("kind") : say("{label:lower}", causes.front().label);
}

class ProofWriter {
 public:
  ProofWriter(const HistoryStore& store, const StoredSystem& system, const ChangeQuestion& question,
              Report& report)
      : store_(store), system_(system), question_(question), report_(report) {}

  void compare(AreaStates area) {
    area.after = last_whole_state(area.area, area.after);
    if (area.after <= area.before) {
      report_.gaps.push_back(
          {say("What has the clean-up of {area} freed? Only a whole export shows that rows are gone.",
               area.area),
           area.area,
           say("If the latest export is the whole table, add it again with {setting}.", options::whole)});
      doubts_.add(
          say("What is gone of {area} is not known, since its latest export is not shown to be whole.",
              area.area));
      return;
    }
    const Judge judge = question_.judge_for(system_, entry_of(area.area, area.before).settings);
    if (!price_) price_ = judge.settings.plan.memory.price;
    const Freed freed = freed_between(store_, system_, area).value_or(Freed());
    freed_ += freed;
    if (freed.rows > 0) measure(area, judge);
    const std::map<std::string, DayStocks> before = stock_at(store_, system_, area.area, area.before);
    std::map<std::string, DayStocks> after = stock_at(store_, system_, area.area, area.after);
    const auto is_new_class = [&](const auto& each) { return !before.contains(each.first); };
    if (before.empty() ||
        (after.size() != before.size() && std::any_of(after.begin(), after.end(), is_new_class)) ||
        (after.size() < before.size() && after.size() == 1 && after.contains(area.area))) {
      if (!after.empty())
        report_.assumptions.push_back(
            say("The clean-up of {area} is not compared: its classes differ, or one of the two exports has "
                "no dated rows.",
                area.area));
      return;
    }
    std::map<std::string, std::int64_t> unkept;
    for (const auto& [name, days] : before) {
      if (const std::optional<std::int64_t> kept_days = compare_class(area, name, days, after[name]))
        unkept[name] = *kept_days;
    }
    if (!unkept.empty()) find_what_is_left(area, unkept, judge);
  }

  void finish() {
    constexpr std::size_t most_named = 3;
    Message& verdict = report_.verdict;
    if (freed_.rows > 0 || promised_.rows > 0) {
      verdict = freed_.rows > 0 ? outcome() : say("No row is gone.");
      if (promised_.rows > 0) verdict.add(say("The plan promised {promised}.", promised_));
      add_figures();
    }
    std::stable_sort(left_.rows.begin(), left_.rows.end(),
                     [](const Row& a, const Row& b) { return a[3].number() > b[3].number(); });
    std::vector<Value> causes;
    for (const Row& row : left_.rows)
      causes.emplace_back(row[2].empty() ? say("{rows:# row|# rows} of {class}", row[3], row[0])
                                         : say("{rows:# row|# rows} of {cause} {name} ({class})", row[3],
                                               row[1], row[2], row[0]));
    verdict.add(causes.empty() ? shortfalls_ : say("Still there: {rows}.", listed(causes, most_named)));
    verdict.add(doubts_);
    for (Table* table : {&left_, &classes_}) {
      if (!table->rows.empty()) report_.main_tables.insert(report_.main_tables.begin(), table->id);
    }
    double listed_rows = 0;
    for (const Row& row : classes_.rows) listed_rows += row[2].number().value_or(0);
    if (listed_rows < static_cast<double>(freed_.rows))
      classes_.note.add(
          say("The total also counts rows that this table cannot show, such as those that came after the "
              "first state."));
    report_.add(std::move(classes_));
    report_.add(std::move(left_));
  }

 private:
  void measure(const AreaStates& area, const Judge& judge) {
    const auto lists_at = [&](std::int32_t place) -> const Snapshot& {
      if (!lists_.contains(place)) lists_.emplace(place, size_lists_at(store_, system_, place, judge));
      return lists_.at(place);
    };
    // A list may have been added by itself, and each addition makes a state of the growth.
    const std::int32_t last =
        std::max(entry_of(area.area, area.after).place, entry_of("growth", question_.to).place);
    if (!add_shrinkage(lists_at(entry_of(area.area, area.before).place), lists_at(last), area, judge,
                       measured_))
      unmeasured_.emplace_back(area.area);
  }

  /// What was measured stands before what is estimated.
  Message outcome() const {
    if (!measured_.memory && !measured_.disk) return say("The clean-up removed {freed}.", freed_);
    std::vector<Value> changes;
    Message rest;
    const auto add = [&](auto shrunk, auto estimate, Phrase where, Phrase why) {
      if (!shrunk) return;
      const Bytes size{std::abs(shrunk->count)};
      changes.emplace_back(size.count == 0     ? say("the same {where}", where)
                           : shrunk->count < 0 ? say("{size} more {where}", size, where)
                                               : say("{size} less {where}", size, where));
      // An estimate is not good to more than a tenth.
      if (shrunk->count < estimate.count - estimate.count / 10) rest.add(why);
    };
    add(measured_.memory, freed_.size.memory, say("in memory"),
        say("The rest of the memory waits for the delta merge, unless new rows have taken it."));
    add(measured_.disk, freed_.size.disk, say("on disk"),
        say("The rest of the disk waits for a reclaim or reorganisation, unless new rows have taken it."));
    Message text =
        say("As the size lists measure it, the cleaned tables take {changes}.",
            changes.size() == 2 ? say("{one}, and {other}", changes[0], changes[1]) : listed(changes));
    if (!unmeasured_.empty())
      text.add(say("That leaves out {areas}, for lack of two lists.", listed(unmeasured_)));
    return text.add(say("The clean-up removed {freed}.", freed_)).add(rest);
  }

  /// The latest state of an area up to `until` whose exports were whole. Unknown if there is none.
  UtcTime last_whole_state(const std::string& area, UtcTime until) const {
    return store_.time(
        "SELECT max(as_of) FROM observation WHERE system = ? AND area = ? AND as_of <= ? AND whole",
        system_.id, area, until);
  }

  /// The addition that made a state. It is empty for a state of an earlier schema.
  Entry entry_of(const std::string& area, UtcTime as_of) const {
    const std::int64_t id = store_.number(
        "SELECT entry FROM observation WHERE system = ? AND area = ? AND as_of = ?", system_.id, area, as_of);
    return id > 0 ? entry_numbered(store_, id) : Entry();
  }

  std::string first_kept_day(const AreaStates& area, std::int64_t keep_days) const {
    return format_day(system_.zone.to_local(area.before).day() - keep_days);
  }

  /// The stored one; or, for a retention that is asked about now, one for the whole days before it.
  std::optional<Promise> promise_for(const AreaStates& area, const std::string& name,
                                     const DayStocks& days) const {
    if (const auto asked = question_.keep.find(name); asked != question_.keep.end()) {
      Promise promise{.keep_days = asked->second};
      for (auto day = days.begin(); day != days.lower_bound(first_kept_day(area, promise.keep_days)); ++day) {
        promise.rows += day->second.removable_rows;
        promise.size += day->second.removable;
      }
      return promise;
    }
    Query query(store_,
                "SELECT keep_days, rows, bytes, disk, memory FROM promise WHERE system = ? AND area = ? AND "
                "as_of = ? AND class = ?");
    if (!query.with(system_.id, area.area, area.before, name).next()) return std::nullopt;
    return Promise{.keep_days = query.number(0),
                   .rows = query.number(1),
                   .size = {{query.number(2)}, {query.number(3)}, {query.number(4)}}};
  }

  /// Returns the retention of its promise, if that is not kept.
  std::optional<std::int64_t> compare_class(const AreaStates& area, const std::string& name,
                                            const DayStocks& before, DayStocks& after) {
    const std::optional<Promise> made = promise_for(area, name, before);
    const Promise promise = made.value_or(Promise());
    Freed gone = gone_between(before, after);
    // Only a whole export shows what share of the tables its rows take.
    gone.is_bound = last_whole_state(area.area, area.before) != area.before;
    const Freed promised{promise.rows, promise.size, gone.is_bound};
    const std::int64_t kept =
        gone_of_promise(before, after, promise.rows, first_kept_day(area, promise.keep_days));
    const Phrase verdict = !made                  ? say("none made")
                           : promise.rows == 0    ? say("nothing was due")
                           : kept == promise.rows ? say("kept")
                           : kept > 0             ? say("partly kept")
                                                  : say("not kept");
    const auto if_made = [&](std::int64_t figure) { return when(made.has_value(), figure); };
    classes_.rows.push_back(
        {name, verdict, gone.rows, if_made(promise.keep_days), if_made(promise.rows), if_made(kept),
         promised.bytes(),
         promise.size.bytes.count > 0 ? at_most(gone.is_bound, gone.size.bytes) : gone.bytes(),
         promised.memory(), gone.memory(), promised.disk(), gone.disk()});
    promised_ += promised;
    if (kept == promise.rows) return std::nullopt;
    shortfalls_.add(
        say("Of the {rows:# row|# rows} promised for {class}, {gone} are gone.", promise.rows, name, kept));
    return promise.keep_days;
  }

  /// Asks the later exports what the earlier plan would still remove, by the same classes and cut-offs.
  void find_what_is_left(const AreaStates& area, const std::map<std::string, std::int64_t>& unkept,
                         const Judge& judge) {
    const Result<Area> family = judge.settings.plan.find_family(area.area);
    // Which runs a system had is known only for its latest state.
    if (!family || (family == Area::jobs && area.after != latest_observation(store_, system_, area.area)))
      return;
    std::vector<StoredExport> exports;
    const Snapshot later = load_state(
        store_, system_, entry_of(area.area, area.after).place,
        {.columns = judge.import.columns, .zone = system_.zone, .threads = judge.import.threads}, exports);
    const Facts facts(later, judge.settings, area.before);
    for (const auto& [name, days] : unkept) {
      for (const auto& [cause, rows] : due_by_name(facts, *family, name, days))
        left_.rows.push_back({name == area.area ? Value(family_of(*family).label) : name,
                              cause_label(family_of(*family)), later.text(cause), rows});
    }
  }

  void add_figures() {
    const auto add = [&](const char* key, Message label, Value value) {
      if (!value.empty())
        report_.metrics.push_back({{key, std::move(label), std::move(value)}, {}, Metric::Rank::in_a_table});
    };
    add("changes.freed_rows", say("Rows gone"), freed_.rows);
    add("changes.freed_memory_bytes", say("Freed in memory, estimated"), freed_.memory());
    add("changes.freed_disk_bytes", say("Freed on disk, estimated"), freed_.disk());
    add("changes.measured_memory_bytes", say("Freed in memory, measured"),
        measured_.memory ? measured_.memory->bytes() : Value());
    add("changes.measured_disk_bytes", say("Freed on disk, measured"),
        measured_.disk ? measured_.disk->bytes() : Value());
    add("changes.promised_rows", say("Rows promised"), when(promised_.rows > 0, promised_.rows));
    add("changes.promised_memory_bytes", say("Promised in memory"), promised_.memory());
    add("changes.promised_disk_bytes", say("Promised on disk"), promised_.disk());
    if (!price_ || (freed_.size.memory + promised_.size.memory).count == 0) return;
    // What goes beyond the rows' share may only have been unloaded.
    const Memory memory =
        std::clamp(measured_.memory.value_or(freed_.size.memory), Memory(), freed_.size.memory);
    const Value saved = at_most(freed_.is_bound && !measured_.memory, price_->of(memory));
    const Value expected =
        when(promised_.size.memory.count > 0, at_most(promised_.is_bound, price_->of(promised_.size.memory)));
    add("changes.saving_per_year", price_->heading(say("Saving a year")), saved);
    add("changes.promised_saving_per_year", price_->heading(say("Promised saving a year")), expected);
    const Message gain =
        measured_.memory ? say("The measured gain of {size}", memory) : say("The estimated gain in memory");
    report_.verdict.add(expected.empty()
                            ? say("{gain} is worth {money} a year.", gain, price_->with_currency(saved))
                            : say("{gain} is worth {money} a year, against {promised} promised.", gain,
                                  price_->with_currency(saved), price_->with_currency(expected)));
  }

  const HistoryStore& store_;
  const StoredSystem& system_;
  const ChangeQuestion& question_;
  Report& report_;
  std::optional<MemoryPrice> price_ = question_.price;
  Freed freed_;
  Freed promised_;
  Shrinkage measured_;
  std::vector<Value> unmeasured_;
  /// By the place of their addition.
  std::map<std::int32_t, Snapshot> lists_;
  /// What the verdict says where the exports no longer give the causes.
  Message shortfalls_;
  Message doubts_;
  Table classes_{"clean_up",
                 say("Changes"),
                 say("What clean-up has freed"),
                 {{"class", say("Class")},
                  {"verdict", say("Promise")},
                  {"gone_rows", say("Rows gone"), Unit::count},
                  {"keep_days", say("Keep (days)"), Unit::count},
                  {"promised_rows", say("Promised"), Unit::count},
                  {"freed_rows", say("Of those, gone"), Unit::count},
                  {"promised_bytes", say("Size promised"), Unit::bytes, true},
                  {"freed_bytes", say("Size freed"), Unit::bytes, true},
                  {"promised_memory_bytes", say("Memory promised"), Unit::bytes},
                  {"freed_memory_bytes", say("Memory of the rows gone"), Unit::bytes},
                  {"promised_disk_bytes", say("Disk promised"), Unit::bytes},
                  {"freed_disk_bytes", say("Disk of the rows gone"), Unit::bytes}},
                 say("A promise is what the retentions that were chosen at the earlier state would remove. "
                     "The sizes are estimates: the share that the rows had of their tables then.")};
  Table left_{"clean_up_left",
              say("Changes"),
              say("What was promised, and is still there"),
              {{"class", say("Class")},
               {"cause", say("By")},
               {"name", say("Name")},
               {"rows", say("Rows"), Unit::count}},
              say("Look at the variant of the clean-up: it may leave these out.")};
};

}  // namespace

void add_proof(const HistoryStore& store, const StoredSystem& system, const std::vector<AreaStates>& areas,
               const ChangeQuestion& question, Report& report) {
  ProofWriter writer(store, system, question, report);
  for (const AreaStates& area : areas) {
    if (area.are_two() && area.area != "growth" && area.area != "buffering") writer.compare(area);
  }
  writer.finish();
}

}  // namespace basiscope
