#include "config/simulation_file.hpp"

#include "buffer/advice/estimate.hpp"
#include "buffer/sim/trace.hpp"
#include "config/buffering_file.hpp"
#include "config/parse.hpp"
#include "options/named.hpp"
#include "read/bytes/left_out.hpp"
#include "sap/load.hpp"

namespace basiscope {
namespace {

class SimulationReader {
 public:
  SimulationReader(const Source& source, const FindFiles& find) : file_(source), find_(find) {
    file_.check_version(1);
    file_.check_keys(file_.root(), {"version", "system", "costs", "table", "workload"});
    file_.required(file_.root(), "table");
    workload_ = &file_.table(file_.required(file_.root(), "workload"), "workload");
    tables_ = file_.sections(file_.root(), "table");
    if (tables_.size() > sim_limits::tables)
      file_.refuse(*tables_.back(),
                   {.cause = say("a scenario may have 100 tables"), .remedy = say("Leave some out.")});
  }

  Simulation read(const Settings& settings) && {
    simulation_.costs = AccessCosts::of(settings.thresholds);
    if (workload_->contains("st10")) {
      fit(settings);
    } else {
      read_system();
      for (const toml::table* table : tables_) read_table(*table);
      workload_->contains("trace") ? read_traced() : read_rates();
    }
    if (const toml::node* node = file_.root().get("costs")) {
      const toml::table& table = file_.table(*node, "costs");
      AccessCosts& costs = simulation_.costs;
      file_.check_keys(table, {"db_call_us", "db_row_us", "buffer_read_us"});
      costs = {file_.number_or(table, "db_call_us", costs.db_call_us, 0, 1e7),
               file_.number_or(table, "db_row_us", costs.db_row_us, 0, 1e7),
               file_.number_or(table, "buffer_read_us", costs.buffer_read_us, 0, 1e7)};
    }
    return std::move(simulation_);
  }

 private:
  int whole_or(const toml::table& table, const char* key, int otherwise, int least, int most) const {
    return table.contains(key) ? static_cast<int>(file_.whole_number(*table.get(key), key, least, most))
                               : otherwise;
  }

  void read_system() {
    if (!file_.root().contains("system")) return;
    const toml::table& table = file_.table(*file_.root().get("system"), "system");
    SimSystem& system = simulation_.system;
    file_.check_keys(table, {"servers", "sync_interval_s", "sync_offsets_s", "bufrefmode", "inval_reload_c",
                             "sync_reload_c", "release", "buffer_size", "directory_entries"});
    system.servers = whole_or(table, "servers", system.servers, 1, sim_limits::servers);
    system.sync_interval_s = file_.number_or(table, "sync_interval_s", system.sync_interval_s, 0.001, 1e6);
    system.local_wait = whole_or(table, "inval_reload_c", system.local_wait, 0, 10'000);
    system.sync_wait = whole_or(table, "sync_reload_c", system.sync_wait, 0, 10'000);
    system.entries = whole_or(table, "directory_entries", 0, 1, 1'000'000'000);
    if (const toml::node* offsets = table.get("sync_offsets_s")) {
      system.sync_offsets_s.clear();
      for (const toml::node& offset : file_.list(*offsets, "sync_offsets_s"))
        system.sync_offsets_s.push_back(file_.number(offset, "sync_offsets_s", 0, 1e6));
      if (std::ssize(system.sync_offsets_s) != system.servers)
        file_.refuse(*offsets,
                     {.cause = say("there are {offsets:# offset|# offsets} for {servers:# server|# servers}",
                                   system.sync_offsets_s.size(), system.servers),
                      .remedy = say("Give one for each server, or leave them out.")});
    }
    if (const toml::node* mode = table.get("bufrefmode"))
      system.mode = file_.accept(*mode, parse_sync_mode(file_.text(*mode, "bufrefmode")));
    if (const toml::node* release = table.get("release"))
      system.updates_in_place = release_in(file_, *release).number < 740;
    if (const toml::node* size = table.get("buffer_size"))
      system.bytes =
          std::max<std::int64_t>(1, file_.accept(*size, parse_size(file_.text(*size, "buffer_size"))).count);
  }

  Buffering buffering_in(const toml::table& table, KeyShape key) const {
    const toml::node& node = file_.required(table, "buffering");
    Buffering buffering = file_.accept(node, parse_buffering(file_.text(node, "buffering")));
    if (buffering.type != BufferType::generic) return buffering;
    if (buffering.generic_fields == 0) file_.required(table, "generic_key_fields");
    buffering.generic_fields =
        whole_or(table, "generic_key_fields", buffering.generic_fields, 1, most_key_fields);
    if (buffering.generic_fields >= key.fields)
      file_.refuse(
          table.contains("generic_key_fields") ? *table.get("generic_key_fields") : node,
          {.cause = say("a generic key must have fewer fields than the table's {fields}", key.fields),
           .remedy = say("For the whole key, choose single.")});
    return buffering;
  }

  std::string name_in(const toml::table& table) const {
    return upper(trim(file_.text(file_.required(table, "name"), "name")));
  }

  void read_table(const toml::table& table) {
    file_.check_keys(table, {"name", "buffering", "key_fields", "generic_key_fields", "client_dependent",
                             "rows", "row_bytes", "key_values"});
    SimTable read{name_in(table)};
    for (const SimTable& other : simulation_.tables) {
      if (other.name == read.name)
        file_.refuse(
            table,
            {.value = read.name, .cause = say("two tables have this name"), .remedy = say("Rename one.")});
    }
    read.key = {static_cast<int>(file_.whole_number(file_.required(table, "key_fields"), "key_fields", 1,
                                                    most_key_fields)),
                file_.flag_or(table, "client_dependent", true)};
    read.buffering = buffering_in(table, read.key);
    read.row_bytes = whole_or(table, "row_bytes", 100, 1, 1'000'000);
    rows_.push_back(file_.number_or(table, "rows", 0, 1, 1e10));
    simulation_.tables.push_back(std::move(read));
    if (!table.contains("row_bytes"))
      simulation_.assumptions.push_back(
          say("A row of {table} is taken to have 100 bytes.", simulation_.tables.back().name));
  }

  std::vector<Source> files_at(const char* key) const {
    const toml::node& node = *workload_->get(key);
    const std::string path = file_.text(node, key);
    try {
      return find_(path);
    } catch (const Failure& failure) {
      file_.refuse(node, {.value = path,
                          .cause = failure.diagnostic().cause,
                          .remedy = say("Give its path from the scenario's folder.")});
    }
  }

  void read_traced() {
    file_.check_keys(*workload_, {"trace"});
    std::vector<Source> files = unpack_files(files_at("trace"));
    std::erase_if(files, [](const Source& file) { return why_left_out(file) != nullptr; });
    const std::vector<TableSource> found = find_tables(files);
    if (found.size() != 1)
      file_.refuse(*workload_->get("trace"), {.cause = say("a trace must be one file, with one sheet"),
                                              .remedy = say("Name that file.")});
    read_trace(found.front(), rows_, simulation_);
    if (std::count(rows_.begin(), rows_.end(), 0.0) > 0)
      simulation_.assumptions.emplace_back(
          say("A table without rows = ... has only the rows that the trace names."));
  }

  void read_duration() {
    simulation_.duration_s =
        file_.number_or(*workload_, "duration_s", simulation_.duration_s, 0.001, sim_limits::seconds);
    simulation_.seed = static_cast<std::uint64_t>(whole_or(*workload_, "seed", 1, 0, 2'000'000'000));
  }

  void read_rates() {
    file_.check_keys(*workload_, {"trace", "st10", "duration_s", "seed", "reads", "writes"});
    if (!workload_->contains("reads"))
      file_.refuse(*workload_,
                   {.cause = say("the workload needs a trace, st10, or [[workload.reads]]"),
                    .remedy = either(say("`basiscope buffer simulate --template` shows all three."), {})});
    file_.required(*workload_, "duration_s");
    read_duration();
    for (const toml::table* table : file_.sections(*workload_, "reads")) read_reads(*table);
    for (const toml::table* table : file_.sections(*workload_, "writes")) read_writes(*table);
    if (simulation_.streams.size() > 3 * sim_limits::streams)
      file_.refuse(*workload_, {.cause = say("there are too many kinds of reads and writes"),
                                .remedy = say("Keep to 100.")});
    double copies = 0;
    for (std::size_t i = 0; i < tables_.size(); ++i) {
      SimTable& table = simulation_.tables[i];
      const toml::node* const values = tables_[i]->get("key_values");
      if (values == nullptr) file_.required(*tables_[i], "rows");
      table.key_values =
          values != nullptr
              ? file_.counts(*values, "key_values", static_cast<std::size_t>(table.key.fields))
              : even_key_values(table.key.fields, table.key.client_dependent, std::min(rows_[i], 1e9));
      double keys = 1;
      for (const std::uint32_t each : table.key_values) keys *= each;
      if ((copies += keys * simulation_.system.servers) > sim_limits::copies)
        file_.refuse(*tables_[i],
                     {.cause = say("the keys of all tables, times the servers, are more than 10 million"),
                      .remedy = either(say("Give smaller key_values; rows can stay as it is."),
                                       say("Simulate fewer keys or servers."))});
      table.keys = std::make_shared<KeySpace>(
          regular_keys(table.key_values, rows_[i] > 0 ? rows_[i] : keys, table.has_missing_keys));
    }
  }

  EventStream stream_in(const toml::table& table, std::vector<std::string> own_keys) const {
    own_keys.insert(own_keys.end(), {"table", "per_s", "key_fields", "skew", "server", "evenly_spaced",
                                     "from_s", "for_s", "every_s"});
    file_.check_keys(table, own_keys);
    std::vector<std::string> names;
    for (const SimTable& each : simulation_.tables) names.push_back(each.name);
    EventStream stream;
    if (names.size() > 1 || table.contains("table"))
      stream.table = file_.choice(file_.required(table, "table"), "table", names);
    const int key_fields = simulation_.tables[stream.table].key.fields;
    stream.per_s = file_.number(file_.required(table, "per_s"), "per_s", 0, 1e8);
    stream.fields = whole_or(table, "key_fields", key_fields, 0, key_fields);
    stream.skew = file_.number_or(table, "skew", 0, 0, 5);
    if (table.contains("server"))
      stream.server = whole_or(table, "server", 1, 1, simulation_.system.servers) - 1;
    stream.evenly_spaced = file_.flag_or(table, "evenly_spaced", false);
    if (table.contains("every_s")) file_.required(table, "for_s");
    stream.from_s = file_.number_or(table, "from_s", 0, 0, sim_limits::seconds);
    stream.for_s = file_.number_or(table, "for_s", stream.for_s, 0.001, sim_limits::seconds);
    stream.every_s = file_.number_or(table, "every_s", 0, stream.for_s, sim_limits::seconds);
    return stream;
  }

  void read_reads(const toml::table& table) {
    const EventStream all = stream_in(table, {"bypass_percent", "missing_percent"});
    const double bypassing = file_.number_or(table, "bypass_percent", 0, 0, 100);
    const double missing = file_.number_or(table, "missing_percent", 0, 0, 100 - bypassing);
    SimTable& read = simulation_.tables[all.table];
    if (missing > 0 && all.fields < read.key.fields)
      file_.refuse(*table.get("missing_percent"),
                   {.cause = say("only a read by the whole key can ask for a missing row"),
                    .remedy = say("Leave key_fields out.")});
    read.has_missing_keys = read.has_missing_keys || missing > 0;
    for (const auto& [op, percent] : {std::pair(Event::Op::read, 100 - bypassing - missing),
                                      {Event::Op::read_bypass, bypassing},
                                      {Event::Op::read_missing, missing}}) {
      EventStream& part = simulation_.streams.emplace_back(all);
      part.op = op;
      part.per_s *= percent / 100;
    }
  }

  void read_writes(const toml::table& table) {
    EventStream& stream = simulation_.streams.emplace_back(
        stream_in(table, {"where", "native", "commit_after_s", "rollback_percent"}));
    const bool by_where =
        file_.flag_or(table, "where", false) || stream.fields < simulation_.tables[stream.table].key.fields;
    stream.op = file_.flag_or(table, "native", false) ? Event::Op::write_native
                : by_where                            ? Event::Op::write_where
                                                      : Event::Op::write;
    stream.commit_after_s = file_.number_or(table, "commit_after_s", 0, 0, 1e6);
    stream.rollback_share = file_.number_or(table, "rollback_percent", 0, 0, 100) / 100;
  }

  void fit(Settings settings) {
    constexpr double most_events = 10e6;
    const toml::table& table = *tables_.front();
    if (tables_.size() > 1)
      file_.refuse(*tables_[1], {.cause = say("a workload from ST10 has one table"),
                                 .remedy = say("Write a scenario for each.")});
    file_.check_keys(*workload_, {"st10", "period_hours", "duration_s", "seed"});
    file_.check_keys(table, {"name", "buffering", "generic_key_fields"});
    if (const toml::node* hours = workload_->get("period_hours"))
      settings.buffering.period_hours = file_.number(*hours, "period_hours", 0.01, 100'000);
    const Snapshot data = load_snapshot(files_at("st10"), settings.import);
    const BufferSystem system = survey_buffer_system(data, settings.buffering, settings.thresholds);
    const std::vector<TableUse> uses = observe_tables(data, settings.buffering, system);
    const auto use = std::find_if(uses.begin(), uses.end(), [name = name_in(table)](const TableUse& each) {
      return each.facts.name == name;
    });
    if (use == uses.end() || (!use->size && use->bytes_held == 0)) {
      Message remedy = either(say("Give st10 a folder with ST10 and the table sizes."),
                              say("Add ST10 and a list of table sizes that has this table."));
      if (!data.warnings.empty()) remedy.add(say("Also note: {warning}", message_of(data.warnings.front())));
      file_.refuse(table,
                   {.value = name_in(table),
                    .cause = use == uses.end() ? say("no ST10 list among those exports has this table")
                                               : say("those exports do not have the size of this table"),
                    .remedy = remedy});
    }
    simulation_ = fit_simulation(*use, system, most_events);
    if (table.contains("buffering")) simulation_.tables.front().buffering = buffering_in(table, use->key);
    read_system();
    read_duration();
    simulation_.assumptions = {
        say("The workload is fitted to ST10: {reads:# read|# reads} and {changes:# change|# changes} in "
            "{period}, at random and evenly over the keys and {servers:# server|# servers}.",
            std::llround(use->read_count()), std::llround(use->change_count()),
            Value::seconds(std::llround(system.period_s)), simulation_.system.servers)};
    if (!system.knows_period)
      simulation_.assumptions.back().add(say("That period is assumed; {key} sets it.", named::period_hours));
    if (use->facts.keys.empty())
      simulation_.assumptions.push_back(
          say("Without DD03L, the key is taken to have {fields} fields.", use->key.fields));
    for (const Diagnostic& warning : data.warnings)
      simulation_.assumptions.push_back(say("About the input: {warning}", message_of(warning)));
  }

  const TomlFile file_;
  const FindFiles& find_;
  const toml::table* workload_;
  std::vector<const toml::table*> tables_;
  /// By table; 0 if it is not given.
  std::vector<double> rows_;
  Simulation simulation_;
};

}  // namespace

Simulation read_simulation(const Source& source, const FindFiles& find, const Settings& settings) {
  return SimulationReader(source, find).read(settings);
}

std::string_view simulation_template() {
  return R"(# A scenario for `basiscope buffer simulate FILE`. A key in a comment shows its default or an example.
version = 1

[system]
servers = 3
sync_interval_s = 120
# Each server polls DDLOG at its offset plus a multiple of the interval. By default all are 0.
sync_offsets_s = [0, 40, 80]
# bufrefmode = "sendon,exeauto"
# The reads that go to the database before a reload: after a server's own change, and after another's.
# inval_reload_c = 5
# sync_reload_c = 5
# Before 7.40, a write from a work area updates the writer's buffer in place.
# release = "7.52"
# Of each server's buffer. By default there is no limit.
# buffer_size = "100KB"
# directory_entries = 500

# The times from which the modelled time is made, in microseconds.
# [costs]
# db_call_us = 300
# db_row_us = 2
# buffer_read_us = 10

# One section for each table. They share the buffer.
[[table]]
name = "ZRATES"
# none, single, generic or full. The client is the first key field, and counts in both numbers.
buffering = "generic"
key_fields = 3
generic_key_fields = 2
client_dependent = true
# How many values each key field has. Or give rows, which are then spread evenly over the fields.
key_values = [1, 40, 50]
row_bytes = 120

# The workload is one of three: a trace, a table's counters in ST10, or rates as below.
[workload]
# A file with the columns time_s,server,op,table,key, and perhaps commit_s and rollback_s.
# trace = "trace.csv"
# A folder of exports. The table then needs only its name.
# st10 = "exports"
duration_s = 3600
seed = 1

# One section for each kind of read. With several tables, each needs table = "NAME".
[[workload.reads]]
per_s = 100
# The exponent of Zipf's law: 0 favours no key, and 1 is usual.
skew = 1
# The leading key fields that it gives. By default all.
# key_fields = 2
bypass_percent = 2
missing_percent = 5
# server = 1
# evenly_spaced = false

# A burst: for one minute in every quarter of an hour.
[[workload.reads]]
per_s = 400
key_fields = 2
from_s = 300
for_s = 60
every_s = 900

# One section for each kind of write. from_s, for_s and every_s make a change window.
[[workload.writes]]
per_s = 0.05
commit_after_s = 2
rollback_percent = 5
# One by fewer key fields, or with where = true, is an UPDATE or DELETE with WHERE.
# where = false
# Native SQL invalidates nothing.
# native = false
)";
}

}  // namespace basiscope
