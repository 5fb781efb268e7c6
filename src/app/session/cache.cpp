#include "session/cache.hpp"

#include <fmt/core.h>

#include "sap/import/options.hpp"
#include "util/cancel.hpp"
#include "util/os_path.hpp"

namespace basiscope {
namespace {

/// All that decides what is read.
std::string reading_key(const std::vector<Source>& files, const ImportOptions& options) {
  const ReadOptions& read = options.read;
  std::string key;
  const auto add = [&](const auto&... parts) { ((key += fmt::format("{}\n", parts)), ...); };
  add(read.encoding, int{read.separator}, read.header_line, static_cast<int>(read.date_order),
      static_cast<int>(read.decimal_mark), options.zone.name(), options.now.seconds(), options.system);
  add(options.are_all_whole, options.are_partial, options.with_past_runs);
  for (const TableId table : options.whole_tables) add("whole", static_cast<int>(table));
  for (const TableChoice& choice : options.tables) add("table", choice.file, choice.spec->name);
  for (const auto& [table, fields] : options.columns) {
    add("mapped", static_cast<int>(table));
    for (const auto& [field, heading] : fields) add("column", spec_of(table).name, field, heading);
  }
  for (const ColumnLayout& layout : options.layouts) {
    for (std::size_t i = 0; i < layout.fields.size(); ++i)
      add("layout", i, layout.spec->name, layout.headings[i], layout.fields[i]);
  }
  for (std::size_t role = 0; role < word_roles.size(); ++role)
    add("words", join(read.words->of(static_cast<Word>(role)), " "));
  for (const auto& [word, status] : options.status_words) add("status", word, id_of(status));
  for (const Source& file : files) add("file", file.name);
  return key;
}

/// Null if there is none.
template <class List>
auto bring_to_front(List& recent, const std::string& key) {
  const auto found =
      std::find_if(recent.begin(), recent.end(), [&](const auto& each) { return each.first == key; });
  if (found != recent.end()) recent.splice(recent.begin(), recent, found);
  return found == recent.end() ? nullptr : found->second;
}

}  // namespace

std::shared_ptr<const Snapshot> Cache::load(const std::string& version, const std::vector<Source>& files,
                                            const ImportOptions& options) {
  constexpr std::size_t most_kept = 3;
  const std::string key = version + '\n' + reading_key(files, options);
  std::shared_ptr<Exports> entry;
  {
    const std::lock_guard lock(mutex_);
    entry = bring_to_front(exports_, key);
    if (!entry) entry = exports_.emplace_front(key, std::make_shared<Exports>()).second;
    if (exports_.size() > most_kept) exports_.pop_back();
  }
  std::unique_lock loading(entry->loading, std::defer_lock);
  // The thread sanitizer of clang 14 does not see a lock that `try_lock_for` takes.
  while (!loading.try_lock_until(std::chrono::system_clock::now() + std::chrono::milliseconds(20)))
    stop_if_cancelled();
  if (!entry->snapshot) entry->snapshot = read_exports(files, options);
  return entry->snapshot;
}

std::shared_ptr<const Outcome> Cache::recall(const std::string& key) {
  const std::lock_guard lock(mutex_);
  return bring_to_front(outcomes_, key);
}

void Cache::keep(const std::string& key, std::shared_ptr<const Outcome> outcome) {
  constexpr std::size_t most_kept = 24;
  const std::lock_guard lock(mutex_);
  outcomes_.emplace_front(key, std::move(outcome));
  // Each command keeps three at most, or the moves of a slider would push out what took seconds to make.
  const auto same_command = [&](const auto& each) {
    return each.first.starts_with(key.substr(0, key.find(',')));
  };
  if (std::count_if(outcomes_.begin(), outcomes_.end(), same_command) > 3)
    outcomes_.erase(std::next(std::find_if(outcomes_.rbegin(), outcomes_.rend(), same_command)).base());
  if (outcomes_.size() > most_kept) outcomes_.pop_back();
}

void Cache::forget(std::string_view start) {
  const auto belongs = [&](const auto& each) { return each.first.starts_with(start); };
  const std::lock_guard lock(mutex_);
  exports_.remove_if(belongs);
  outcomes_.remove_if(belongs);
}

}  // namespace basiscope
