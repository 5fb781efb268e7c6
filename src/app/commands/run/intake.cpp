#include "commands/run/intake.hpp"

#include <chrono>
#include <thread>

#include "commands/own_output.hpp"
#include "commands/run/history_add.hpp"
#include "commands/run/settings_of.hpp"
#include "commands/run/systems.hpp"
#include "history/seen_files.hpp"
#include "options/options.hpp"
#include "read/bytes/left_out.hpp"
#include "sap/extracts.hpp"
#include "util/os.hpp"
#include "util/os_clock.hpp"
#include "util/os_path.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// A file that was written to so lately may not be complete.
constexpr Seconds lately_written = 5 * one_minute;

Seconds age_of(const Source& file) {
  std::error_code absent;
  const auto written = std::filesystem::last_write_time(os::path_of(file.path), absent);
  return absent ? 0
                : std::chrono::duration_cast<std::chrono::seconds>(decltype(written)::clock::now() - written)
                      .count();
}

/// Programs that copy give a file such a name until it is complete.
bool has_temporary_name(const Source& file) {
  constexpr std::array patterns{"*.tmp", "*.part", "*.filepart", "*.partial", "*.crdownload"};
  return std::any_of(patterns.begin(), patterns.end(),
                     [&](const char* each) { return matches_pattern(each, file.name); });
}

/// The same, however the user has written the folder's path.
std::string version_of(const Source& file) {
  return files_version({{.name = os::real_path(file.path), .path = file.path}});
}

/// A file of the folder that the history has not seen.
struct NewFile {
  Source file;
  std::string version = version_of(file);
  /// It is not to be read again.
  bool is_done = true;
};

/// What makes one addition: an extract, or the other new files of one folder.
struct Delivery {
  std::string system;
  std::optional<Extract> extract;
  /// Each with the file of the folder that holds it, which may be an archive.
  std::vector<std::pair<Source, NewFile*>> files;
};

class Intake {
 public:
  Intake(const Request& request, Report& report) : request_(request), report_(report) {}

  std::multimap<std::string, UnreadFile> run() && {
    const std::int64_t before = additions(history());
    find_new_files();
    std::vector<Delivery> deliveries = sort_new_files();
    wait_for_writers(deliveries);
    for (Delivery& each : deliveries) take(std::move(each));
    const HistoryStore store = history();
    for (const NewFile& each : new_files_) {
      if (each.is_done) note_seen(store, each.version);
    }
    report_.metrics.push_back(
        {{"nightly.added", say("Added"), additions(store) - before}, {}, Metric::Rank::headline});
    store.commit();
    report_.add(std::move(table_));
    return std::move(unread_);
  }

 private:
  static std::int64_t additions(const HistoryStore& store) {
    return store.number("SELECT count(*) FROM entry");
  }

  HistoryStore history() const {
    return {history_path(request_), history_path(request_), HistoryStore::Access::create};
  }

  void find_new_files() {
    const HistoryStore store = history();
    for (const StoredSystem& system : store.systems()) names_.insert(system.name);
    for (const Source& file : request_.files) {
      if (!file.path.empty() && !has_temporary_name(file) && !was_seen(store, version_of(file)) &&
          !is_history(file) && !is_own_report(file))
        new_files_.push_back({file});
    }
    store.commit();
  }

  /// The mail to one customer must not name the files of another. A file of no known system may be anyone's.
  bool is_told(const std::string& system) const {
    return system.empty() || group_.empty() || std::count(group_.begin(), group_.end(), system) > 0;
  }

  std::string system_at(const Source& file) const {
    const std::string name = system_by_path(file.name, names_);
    return name.empty() ? upper(request_.arguments.text(options::system)) : name;
  }

  /// Extracts come first, the oldest before the others.
  std::vector<Delivery> sort_new_files() {
    std::vector<Delivery> deliveries;
    std::vector<std::pair<Source, NewFile*>> others;
    for (NewFile& each : new_files_) {
      try {
        for (const Source& file : unpack_files({each.file})) {
          if (std::optional<Extract> extract = manifest_of(file)) {
            deliveries.push_back(
                {*names_.insert(upper(extract->system)).first, std::move(extract), {{file, &each}}});
          } else if (why_left_out(file) == nullptr) {
            others.emplace_back(file, &each);
          }
        }
      } catch (const Failure& failure) {
        pass_over({system_at(each.file), {}, {{each.file, &each}}}, failure.diagnostic());
      }
    }
    std::stable_sort(deliveries.begin(), deliveries.end(),
                     [](const Delivery& a, const Delivery& b) { return a.extract->time < b.extract->time; });
    std::map<std::pair<std::string, std::string>, Delivery> by_folder;
    for (const auto& [file, holder] : others) {
      if (const std::string system = system_at(file); !system.empty()) {
        by_folder.try_emplace({file.name.substr(0, file.name.rfind('/') + 1), system}, Delivery{system})
            .first->second.files.emplace_back(file, holder);
      } else {
        holder->is_done = false;
        if (group_.empty()) report_.skipped_files.push_back(of_no_system(file));
      }
    }
    for (auto& [folder, delivery] : by_folder) deliveries.push_back(std::move(delivery));
    return deliveries;
  }

  /// An extract's last line shows that it is complete. Of any other file, only time can tell.
  static void wait_for_writers(const std::vector<Delivery>& deliveries) {
    for (const Delivery& each : deliveries) {
      for (const auto& [file, holder] : each.files) {
        if (!each.extract && age_of(holder->file) < lately_written)
          return std::this_thread::sleep_for(std::chrono::seconds(3));
      }
    }
  }

  void take(Delivery delivery) {
    const auto has_changed = [](const auto& each) {
      return version_of(each.second->file) != each.second->version;
    };
    if (std::any_of(delivery.files.begin(), delivery.files.end(), has_changed))
      return pass_over(delivery, {.cause = say("it or a file that goes with it has just changed"),
                                  .remedy = say("It is tried again the next time.")});
    try {
      add(delivery);
    } catch (const DatabaseFailure&) {
      throw;
    } catch (const NotATable& unknown) {
      list(delivery, {unknown.diagnostic(), Severity::info});
    } catch (const Failure& failure) {
      const Diagnostic& why = failure.diagnostic();
      const auto faulty = std::find_if(delivery.files.begin(), delivery.files.end(), [&](const auto& each) {
        return (why.file + '/').starts_with(each.first.name + '/');
      });
      if (faulty == delivery.files.end()) {
        for (const auto& each : delivery.files) each.second->is_done = false;
        return list(delivery, {why});
      }
      pass_over({delivery.system, delivery.extract, {*faulty}}, why);
      delivery.files.erase(faulty);
      if (!delivery.files.empty()) take(std::move(delivery));
    }
  }

  void add(const Delivery& delivery) {
    Request own = request_;
    own.arguments.add(options::system, delivery.system);
    own.files.clear();
    Outcome outcome;
    if (delivery.extract) {
      outcome = add_extract(own, delivery.files.front().first, *delivery.extract);
    } else {
      for (const auto& each : delivery.files) own.files.push_back(each.first);
      HistoryAddition addition(own);
      addition.time_if_undated =
          os::clock_time(addition.settings.import.zone) - age_of(delivery.files.front().second->file);
      outcome = addition.add(own);
    }
    const Report& added = std::get<Report>(outcome.result);
    if (own.strict && outcome.rejected_rows > 0)
      throw Failure({.cause = say("{rows:# row was|# rows were} rejected", outcome.rejected_rows)});
    if (!is_told(delivery.system)) return;
    report_.warnings.insert(report_.warnings.end(), added.warnings.begin(), added.warnings.end());
    report_.skipped_files.insert(report_.skipped_files.end(), added.skipped_files.begin(),
                                 added.skipped_files.end());
    for (const auto& each : delivery.files)
      table_.rows.push_back({delivery.system, each.first.name, added.verdict});
  }

  /// For files that are damaged or incomplete. They are tried again the next time.
  void pass_over(const Delivery& delivery, Diagnostic why) {
    bool is_young = false;
    for (const auto& [file, holder] : delivery.files) {
      holder->is_done = false;
      is_young = is_young || age_of(holder->file) < lately_written;
    }
    if (is_young) why.cause = say("{fault}, and it may still be being written", why.cause);
    list(delivery, {std::move(why), is_young ? Severity::info : Severity::warning});
  }

  void list(const Delivery& delivery, UnreadFile unread) {
    if (!is_told(delivery.system)) return;
    unread.why.file = delivery.files.front().first.name;
    table_.rows.push_back({delivery.system, unread.why.file, say("Passed over: {cause}.", unread.why.cause)});
    report_.warnings.push_back(unread.why);
    unread.time = delivery.extract ? delivery.extract->time : LocalTime();
    unread_.emplace(delivery.system, std::move(unread));
  }

  const Request& request_;
  Report& report_;
  std::set<std::string> names_ = system_names_in_config(request_);
  /// The systems of --group, if that is given.
  std::vector<std::string> group_ = request_.arguments.has(options::group)
                                        ? chosen_systems(request_, {names_.begin(), names_.end()})
                                        : std::vector<std::string>();
  std::vector<NewFile> new_files_;
  Table table_{"intake",
               say("Files"),
               say("New files"),
               {{"system", say("System")}, {"file", say("File")}, {"outcome", say("Outcome")}}};
  std::multimap<std::string, UnreadFile> unread_;
};

}  // namespace

std::multimap<std::string, UnreadFile> add_new_files(const Request& request, Report& report) {
  return Intake(request, report).run();
}

}  // namespace basiscope
