#include "sap/import/tables.hpp"

#include "options/named.hpp"
#include "sap/housekeeping_programs.hpp"
#include "sap/import/job_times.hpp"
#include "sap/import/shared_values.hpp"
#include "util/os.hpp"

namespace basiscope {
namespace {

class DefinitionDecoder {
 public:
  explicit DefinitionDecoder(const Import& import) : import_(import) {}

  JobDefinition operator()(FieldReader& row) const {
    constexpr std::int64_t most_units = 999;
    JobDefinition definition{row.code(scheduler_), row.code(user_),  row.code(client_),
                             row.name(event_),     row.code(class_), row.code(calendar_)};
    definition.delay_reason = row.name(delay_reason_);
    definition.target = row.name(target_);
    // An empty id is all zeros.
    if (row.text(group_).find_first_not_of('0') != std::string_view::npos)
      definition.group = row.code(group_);
    // For "the nth workday of the month", the other fields say which day that is.
    const bool by_workday = row.text(start_mode_) == "W";
    Seconds period = 0;
    for (const auto& [column, unit] : period_) {
      if (!by_workday || unit == one_month) period += row.integer(column, most_units).value_or(0) * unit;
    }
    if (periodic_ ? row.flag(periodic_) : period > 0) {
      definition.date_rule = date_rule(row, by_workday);
      definition.repeats = JobDefinition::Repeats::yes;
      definition.period = static_cast<std::uint32_t>(period);
    } else if (periodic_) {
      definition.repeats = JobDefinition::Repeats::no;
    }
    return definition;
  }

 private:
  DateRule date_rule(FieldReader& row, bool by_workday) const {
    using enum DateRule::OnHoliday;
    const auto days = [](std::optional<std::int64_t> count) {
      return static_cast<std::int8_t>(std::clamp<std::int64_t>(count.value_or(0), -99, 99));
    };
    if (by_workday)
      return {.workday = days(row.small(period_[2].first) * (row.small(period_[0].first) == 2 ? -1 : 1))};
    const std::string code = row.code_text(on_holiday_);
    return {.on_holiday = code == "D"                   ? skip
                          : code == "B"                 ? before
                          : code == "A"                 ? after
                          : on_holiday_ && code.empty() ? run
                                                        : unknown,
            .moved_days = days(read_integer(row.text(moved_days_), DecimalMark::unknown)),
            .cut_days = days(row.integer(cut_days_))};
  }

  const Import& import_;
  Column on_holiday_ = import_["PRDBEHAV"];
  Column moved_days_ = import_["CALCORRECT"];
  Column cut_days_ = import_["EOMCORRECT"];
  Column scheduler_ = import_["SDLUNAME"];
  Column user_ = import_["AUTHCKNAM"];
  Column client_ = import_["AUTHCKMAN"];
  Column event_ = import_["EVENTID"];
  Column class_ = import_["JOBCLASS"];
  Column calendar_ = import_["CALENDARID"];
  Column periodic_ = import_["PERIODIC"];
  Column start_mode_ = import_["EMERGMODE"];
  Column target_ = import_["EXECSERVER"];
  Column group_ = import_["TGTSRVGRP"];
  Column delay_reason_ = import_["DELAY_REASON"];
  std::array<std::pair<Column, Seconds>, 5> period_{{{import_["PRDMINS"], one_minute},
                                                     {import_["PRDHOURS"], one_hour},
                                                     {import_["PRDDAYS"], one_day},
                                                     {import_["PRDWEEKS"], one_week},
                                                     {import_["PRDMONTHS"], one_month}}};
};

/// What the workers of one file fill, one at a time.
struct JobSink {
  DistinctList<JobDefinition> definitions;
  DistinctList<JobPlace> places;
  DistinctList<JobOrigin> origins;
  std::size_t runs_before;
  std::set<std::string> unknown_words;
  std::map<std::string, JobStatus> guessed_words;
};

/// Whether the times of a row are those that a run in that status has.
bool fits_its_times(JobStatus status, bool has_start, std::optional<bool> has_end) {
  if (status < JobStatus::running) return !has_start;
  return status == JobStatus::aborted ||
         (has_start && has_end.value_or(has_ended(status)) == has_ended(status));
}

void warn_of_status_words(const JobSink& sink, const Import& import) {
  std::vector<Value> guesses;
  for (const auto& [word, status] : sink.guessed_words)
    guesses.emplace_back(say("\"{word}\" as {status}", word, id_of(status)));
  const std::string label = import["STATUS"].label;
  if (!sink.unknown_words.empty())
    import.snapshot.warnings.push_back(
        {.column = label,
         .value = listed(sink.unknown_words, 6).text(),
         .cause = say("some statuses are not known, and are counted as unknown"),
         .remedy = say("Say what they mean under {section} in the config.", named::statuses_section)});
  if (!guesses.empty())
    import.snapshot.warnings.push_back(
        {.column = label,
         .cause = say("some statuses are read by a guess, and so the report cannot be green: {guesses}",
                      listed(guesses)),
         .remedy = say("Confirm what they mean under {section} in the config.", named::statuses_section)});
  import.notes.has_unsure_statuses = !sink.unknown_words.empty() || !guesses.empty();
}

class JobWorker final : public ChunkWorker {
 public:
  JobWorker(const Import& import, JobSink& sink) : import_(import), sink_(sink) {}

  [[gnu::flatten]] void convert(Chunk& chunk) override {
    names_.clear();
    definitions_.clear();
    limited_.clear();
    places_.clear();
    origins_.clear();
    name_cell_ = status_cell_ = {};
    has_unused_ = false;
    times_.begin_chunk();
    // A run is made where it stays, since copying one just after its small fields are written stalls the
    // processor.
    runs_.clear();
    links_.clear();
    runs_.resize(chunk.size());
    JobRun* next = runs_.data();
    for_each_row(import_, chunk, names_, [&](FieldReader& row) { decode(row, *next++); });
    if (has_unused_) std::erase_if(runs_, [](const JobRun& run) { return run.weight == 0; });
  }

  void commit(double progress) override {
    Snapshot& snapshot = import_.snapshot;
    const std::vector<Name> names = snapshot.names.adopt(names_);
    const std::vector<std::uint32_t> definitions = sink_.definitions.adopt(definitions_.values, names);
    const std::vector<std::uint32_t> limited = sink_.definitions.adopt(limited_, names);
    const std::vector<std::uint32_t> places = sink_.places.adopt(places_.values, names);

    for (JobOrigin& origin : origins_)
      origin = {origin.definition < first_limited ? definitions[origin.definition]
                                                  : limited[origin.definition - first_limited],
                places[origin.place], import_.input};
    const std::vector<std::uint32_t> origins = sink_.origins.adopt(origins_, names);

    for (JobRun& run : runs_) {
      run.name = names[index_of(run.name)];
      run.origin = origins[run.origin];
    }
    append_chunk(snapshot.runs, runs_, sink_.runs_before, progress);
    for (JobLink& link : links_) rename(snapshot.job_links.emplace_back(link), names);

    snapshot.last_job_activity = std::max(snapshot.last_job_activity, last_activity_);
    sink_.unknown_words.merge(unknown_words_);
    sink_.guessed_words.merge(guessed_words_);
    snapshot.other_hosts.merge(hosts_);
    import_.progress(progress);
  }

 private:
  void decode(FieldReader& row, JobRun& run) {
    if (name_cell_.changes(row.cells(), name_.index)) read_name(row);
    run.name = last_name_;
    const std::int64_t rows = weight_ ? row.weight(weight_) : 1;
    run.counted = weight_ && (!lists_single_runs_ || rows > 1);
    if (!run.counted) run.count = row.job_count(count_);
    if (status_ && status_cell_.changes(row.cells(), status_.index)) read_status(row);
    run.status = last_status_.status;
    if (last_status_.is_guessed) [[unlikely]]
      check_guess(row, run);
    const UtcTime active = times_(row, run);
    std::uint32_t definition = definitions_.index(row, std::cref(definition_));
    if (is_pending(run.status) && last_date_ && run.planned && !row.failed()) [[unlikely]]
      definition = with_last_start(definition, row, run);
    const std::uint32_t where = places_.index(row, [this](FieldReader& fields) { return place(fields); });
    const std::string_view log = row.text(log_);
    run.log_in_table = log.size() > 2 && log.starts_with("DB") && is_digit(log[2]);
    run.weight = RunWeight(rows, log.empty() || run.log_in_table ? 0 : log_key(log));
    if (row.failed() || rows == 0) [[unlikely]] {
      run.weight = RunWeight(0);
      has_unused_ = true;
      // The fault may lie in these, and must be found again in the next row.
      name_cell_ = status_cell_ = {};
      if (row.failed()) return;
    }
    run.origin = origin_of(definition, where);
    if (const std::string_view after = row.text(event_parameter_); !after.empty()) note_link(run, after);
    last_activity_ = std::max(last_activity_, active);
    if (run.status == JobStatus::unknown) [[unlikely]]
      note_unknown(row);
  }

  /// The last start differs from run to run, and so is no part of what the runs of a job share.
  [[gnu::noinline]] std::uint32_t with_last_start(std::uint32_t definition, FieldReader& row,
                                                  const JobRun& run) {
    const UtcTime last = row.latest_moment(last_date_, last_time_);
    if (last <= run.planned || last - run.planned > longest_start_window) return definition;
    limited_.push_back(definitions_.values[definition]);
    limited_.back().start_window = static_cast<std::uint32_t>(last - run.planned);
    return first_limited + static_cast<std::uint32_t>(limited_.size() - 1);
  }

  /// The parameter of SAP_END_OF_JOB is the predecessor's name, filled up to 32 characters, and its count.
  [[gnu::noinline]] void note_link(const JobRun& run, std::string_view parameter) {
    constexpr std::size_t name_length = 32;
    constexpr std::size_t count_length = 8;
    if (!run.count) return;
    const std::string_view name =
        parameter.substr(0, std::max(parameter.size(), count_length) - count_length);
    const std::optional<JobCount> count = JobCount::parse(parameter.substr(name.size()));
    const bool names_a_run = !name.empty() && count && (is_blank(name.back()) || name.size() >= name_length);
    links_.push_back({run.key(), names_a_run ? JobKey{names_.intern(trim(name)), *count}
                                             : JobKey{names_.intern(parameter)}});
  }

  [[gnu::noinline]] void read_name(FieldReader& row) { last_name_ = row.intern(row.required(name_)); }
  [[gnu::noinline]] void read_status(FieldReader& row) {
    row.required(status_);
    last_status_ = row.status_word(status_).value_or(StatusWord());
  }
  [[gnu::noinline]] void note_unknown(FieldReader& row) {
    const std::optional<StatusWord> word = row.status_word(status_);
    if (!word || word->is_guessed) unknown_words_.emplace(row.text(status_));
  }
  /// A cancelled run looks like a finished one, so the other cells can disprove a guess but never prove it.
  /// They can prove only that a job has not started.
  [[gnu::noinline]] void check_guess(FieldReader& row, JobRun& run) {
    const auto has = [&](const char* date) -> std::optional<bool> {
      const Column column = import_[date];
      return column ? std::optional(static_cast<bool>(row.local(column, {}).time)) : std::nullopt;
    };
    if (!fits_its_times(run.status, has("STRTDATE").value_or(run.status >= JobStatus::running),
                        has("ENDDATE")))
      run.status = JobStatus::unknown;
    if (run.status >= JobStatus::running) guessed_words_[std::string(row.text(status_))] = run.status;
  }

  std::uint32_t origin_of(std::uint32_t definition, std::uint32_t place) {
    constexpr std::uint32_t spread = 167;
    std::uint32_t& slot = origin_slots_[(definition * spread + place) % origin_slots_.size()];
    if (slot >= origins_.size() || origins_[slot].definition != definition || origins_[slot].place != place) {
      slot = static_cast<std::uint32_t>(origins_.size());
      origins_.push_back({definition, place});
    }
    return slot;
  }

  JobPlace place(FieldReader& row) {
    for (const Column* column : {&host_, &wanted_server_, &wanted_host_}) {
      if (const std::string_view host = row.text(*column); !host.empty() && !hosts_.contains(host))
        hosts_.emplace(host);
    }
    JobPlace found{row.name(row.text(server_).empty() ? host_ : server_),
                   row.small(process_, JobPlace::absent), row.small(pid_)};
    // Both are 0 until the job starts.
    if (found.pid == 0)
      found = {found.server, found.process == 0 ? JobPlace::absent : found.process, JobPlace::absent};
    return found;
  }

  const Import& import_;
  JobSink& sink_;
  Column name_ = import_["JOBNAME"];
  Column count_ = import_["JOBCOUNT"];
  Column status_ = import_["STATUS"];
  Column log_ = import_["JOBLOG"];
  Column last_date_ = import_["LASTSTRTDT"];
  Column last_time_ = import_["LASTSTRTTM"];
  Column event_parameter_ = import_["EVENTPARM"];
  /// HANA's statement counts too, but nearly each of its rows is one run.
  bool lists_single_runs_ = !import_[count_field];
  Column weight_ = import_[lists_single_runs_ ? "NUM_JOBS" : count_field];
  Column server_ = import_["REAXSERVER"];
  Column host_ = import_["BTCSYSREAX"];
  Column wanted_server_ = import_["EXECSERVER"];
  Column wanted_host_ = import_["BTCSYSTEM"];
  Column process_ = import_["WPNUMBER"];
  Column pid_ = import_["WPPROCID"];
  TimesDecoder times_{import_};
  DefinitionDecoder definition_{import_};

  Names names_;
  CellMemo<JobDefinition> definitions_{
      import_,
      {"SDLUNAME", "AUTHCKNAM", "AUTHCKMAN", "EVENTID", "JOBCLASS", "CALENDARID", "PERIODIC", "PRDMINS",
       "PRDHOURS", "PRDDAYS", "PRDWEEKS", "PRDMONTHS", "EMERGMODE", "DELAY_REASON", "EXECSERVER", "PRDBEHAV",
       "CALCORRECT", "EOMCORRECT", "TGTSRVGRP"}};
  /// Those with a `start_window`. An origin numbers them from `first_limited` on.
  std::vector<JobDefinition> limited_;
  static constexpr std::uint32_t first_limited = 1U << 31U;
  CellMemo<JobPlace> places_{import_,
                             {"REAXSERVER", "BTCSYSREAX", "EXECSERVER", "BTCSYSTEM", "WPNUMBER", "WPPROCID"}};
  std::vector<JobOrigin> origins_;
  /// Where in those to look first, which may be stale.
  std::array<std::uint32_t, 2048> origin_slots_{};
  std::vector<JobRun> runs_;
  std::vector<JobLink> links_;
  /// Some of those have a fault or a count of 0, and so no weight.
  bool has_unused_ = false;
  Name last_name_ = Name::none;
  LastCell name_cell_;
  LastCell status_cell_;
  StatusWord last_status_;
  UtcTime last_activity_;
  std::set<std::string> unknown_words_;
  std::map<std::string, JobStatus> guessed_words_;
  std::set<std::string, std::less<>> hosts_;
};

}  // namespace

PumpResult import_job_runs(const Import& import) {
  Snapshot& snapshot = import.snapshot;
  JobSink sink{DistinctList(snapshot.definitions), DistinctList(snapshot.places),
               DistinctList(snapshot.origins), snapshot.runs.size()};
  PumpResult result =
      pump(import.table, import.options.threads, [&] { return std::make_unique<JobWorker>(import, sink); });
  warn_of_status_words(sink, import);
  return result;
}

}  // namespace basiscope
