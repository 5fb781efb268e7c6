#include "config/design_file.hpp"

#include <cmath>

#include "buffer/sim/key_space.hpp"
#include "config/buffering_file.hpp"
#include "util/say.hpp"

namespace basiscope {
namespace {

constexpr double most_in_a_design = 1e12;

std::vector<std::string> field_names(const TomlFile& file, const toml::node& node, std::string_view key) {
  std::vector<std::string> names;
  for (const toml::node& name : file.list(node, key)) names.push_back(upper(trim(file.text(name, key))));
  return names;
}

void read_keys(const TomlFile& file, TableUse& use) {
  const toml::node& node = file.required(file.root(), "keys");
  std::vector<std::string>& keys = use.facts.keys = field_names(file, node, "keys");
  if (keys.empty() || keys.size() > most_key_fields ||
      std::set(keys.begin(), keys.end()).size() < keys.size())
    file.refuse(node, {.cause = say("keys must name 1 to 16 different fields"),
                       .remedy = say("List the primary key in its order, with the client.")});
  const toml::node* const client = file.root().get("client_dependent");
  use.key = {static_cast<int>(keys.size()), client != nullptr ? file.flag(*client, "client_dependent")
                                                              : is_usual_client_field(keys.front())};
  use.facts.client_dependent = use.key.client_dependent;
}

void read_size(const TomlFile& file, TableUse& use) {
  const toml::table& root = file.root();
  if (root.contains("rows_per_day") != root.contains("keep_days"))
    file.refuse(root, {.cause = say("rows_per_day and keep_days need each other"),
                       .remedy = say("Give both, or only rows.")});
  const double growth = file.number_or(root, "rows_per_day", 0, 0, most_in_a_design) *
                        file.number_or(root, "keep_days", 0, 0, 36'600);
  if (growth == 0) file.required(root, "rows");
  use.rows = std::max(1.0, file.number_or(root, "rows", 0, 0, most_in_a_design) + growth);
  use.size = {std::llround(
      std::min(0x1p60, use.rows * file.number(file.required(root, "row_bytes"), "row_bytes", 1, 1e6)))};
  const toml::node* const values = root.get("key_values");
  use.key_values = values != nullptr
                       ? file.counts(*values, "key_values", use.facts.keys.size())
                       : even_key_values(use.key.fields, use.key.client_dependent, std::min(use.rows, 1e9));
}

/// `by` names the fields that the WHERE gives with =, and is the whole key if it is left out.
AccessHabit read_habit(const TomlFile& file, const toml::table& table, const TableUse& use) {
  const std::vector<std::string>& keys = use.facts.keys;
  const std::vector<std::string> given =
      table.contains("by") ? field_names(file, *table.get("by"), "by") : keys;
  AccessHabit habit{file.number(file.required(table, "per_day"), "per_day", 0, most_in_a_design),
                    use.key.client_fields()};
  while (habit.fields < use.key.fields &&
         std::count(given.begin(), given.end(), keys[static_cast<std::size_t>(habit.fields)]) > 0)
    ++habit.fields;
  double rows = use.rows;
  for (std::size_t field = 0; field < keys.size(); ++field) {
    if (static_cast<int>(field) < habit.fields || std::count(given.begin(), given.end(), keys[field]) > 0)
      rows /= use.key_values[field];
  }
  for (const std::string& name : given) {
    if (std::count(keys.begin(), keys.end(), name) == 0)
      file.refuse(
          *table.get("by"),
          {.value = name,
           .cause = say("this is not a key field"),
           .remedy = Message(say("Name key fields only, or write by = [].")).add(suggest(name, keys))});
  }
  habit.rows_each = file.number_or(table, "rows", habit.fields == use.key.fields ? 1 : std::max(1.0, rows), 0,
                                   most_in_a_design);
  return habit;
}

}  // namespace

TableUse read_design(const Source& source, Settings& settings) {
  const TomlFile file(source);
  const toml::table& root = file.root();
  file.check_version(1);
  TableUse use{.costs = AccessCosts::of(settings.thresholds), .has_statements = true, .is_design = true};
  if (const toml::node* name = root.get("name")) use.facts.name = upper(trim(file.text(*name, "name")));
  if (use.facts.name.empty()) use.facts.name = say("the new table").text();
  use.answers = settings.buffering.answers_for(use.facts.name);
  std::vector<std::string> known = read_answer_keys(file, root, use.answers);
  known.insert(known.end(), {"version", "name", "keys", "client_dependent", "key_values", "rows", "row_bytes",
                             "rows_per_day", "keep_days", "data", "reads", "changes", "system"});
  file.check_keys(root, known);
  use.facts.permission = TechnicalSettings::Permission::switched_off;
  read_keys(file, use);
  read_size(file, use);
  if (const toml::node* data = root.get("data"))
    use.facts.data_class =
        "APPL" + std::to_string(file.choice(*data, "data", {"master", "transaction", "configuration"}));
  file.required(root, "reads");
  for (const toml::table* table : file.sections(root, "reads")) {
    file.check_keys(*table, {"per_day", "by", "rows", "bypass"});
    AccessHabit& habit = use.reads.emplace_back(read_habit(file, *table, use));
    if (file.flag_or(*table, "bypass", false)) habit.fields = AccessHabit::bypassing;
  }
  for (const toml::table* table : file.sections(root, "changes")) {
    file.check_keys(*table, {"per_day", "by", "rows", "where"});
    AccessHabit& habit = use.changes.emplace_back(read_habit(file, *table, use));
    habit.by_where = file.flag_or(*table, "where", false) || habit.fields < use.key.fields;
  }
  // Each new row is a change too.
  const double inserts = file.number_or(root, "rows_per_day", 0, 0, most_in_a_design);
  if (use.changes.empty() && inserts > 0) use.changes.push_back({inserts, use.key.fields});
  if (const toml::node* node = root.get("system")) {
    const toml::table& system = file.table(*node, "system");
    file.check_keys(system, read_server_keys(file, system, settings.buffering));
  }
  settings.buffering.period_hours = 24;
  return use;
}

std::string_view design_template() {
  return R"(# A table that does not exist yet, for `basiscope buffer design FILE`.
version = 1
name = "ZRATES"

# The primary key in its order, with the client. A first field called MANDT, MANDANT, CLIENT or RCLNT is taken
# to be the client; client_dependent = true or false overrides that.
keys = ["MANDT", "CURRENCY", "VALID_FROM"]
# How many values each key field has. Without it, the rows are spread evenly over the fields.
key_values = [1, 40, 50]

rows = 2000
row_bytes = 120
# For a table that fills up: the rows added a day, and how long they stay. They come on top of rows, and count
# as changes unless you describe those below.
# rows_per_day = 40
# keep_days = 365

# configuration, master or transaction.
data = "configuration"

# For the owner of the data: may its readers see outdated rows for one sync interval, normally 2 minutes?
# stale_reads_ok = true
# Does it change only in a quiet window, well before it is read?
# quiet_changes = false
# Does a critical process spend real time on it?
# business_critical = true

# One section for each kind of read. `by` names the key fields that its WHERE gives with =; leave it out for
# the whole key. `rows` is how many it brings. bypass = true is for joins, aggregates and the like.
[[reads]]
per_day = 900_000

[[reads]]
per_day = 100_000
by = ["CURRENCY"]

# One for each kind of change. `rows` is how many it touches. One by fewer fields than the whole key, or with
# where = true, is an UPDATE or DELETE with WHERE; any other is made from a work area.
[[changes]]
per_day = 40

[system]
servers = 4
sync_interval_s = 120
# From ST02, on the fullest server.
# buffer_size = "500MB"
# buffer_free = "120MB"
# The CPU in use at the peak, from ST06.
# app_cpu_percent = 55
# db_cpu_percent = 70
)";
}

}  // namespace basiscope
