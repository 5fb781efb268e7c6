#include "sap/family_file.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <mutex>
#include <set>

#include "options/named.hpp"
#include "util/text.hpp"
#include "util/units.hpp"

namespace basiscope {
namespace {

std::string_view lasting(std::string_view text) {
  static std::mutex mutex;
  static std::set<std::string, std::less<>> texts;
  const std::lock_guard lock(mutex);
  return *texts.emplace(text).first;
}

/// "NAME: Label" as its two parts. Without a label, the name is one.
std::pair<std::string_view, std::string_view> name_and_label(std::string_view text) {
  const std::size_t colon = text.find(':');
  return {lasting(trim(text.substr(0, colon))), lasting(trim(text.substr(colon + 1)))};
}

/// The keys of one section. All but those that have been asked for are refused at the end.
class Section {
 public:
  Section(const TomlFile& toml, const toml::table& keys, bool built_in)
      : file(toml), table(keys), is_built_in(built_in) {}

  Section within(const toml::table& keys) const { return {file, keys, is_built_in}; }

  const toml::node* get(const char* key) {
    if (std::count(known_.begin(), known_.end(), key) == 0) known_.emplace_back(key);
    return table.get(key);
  }
  void need(std::initializer_list<const char*> keys) const {
    for (const char* key : keys) {
      if (!table.contains(key))
        file.refuse(table, {.cause = say("{key} is missing in this section", key),
                            .remedy = either(say("`basiscope config` shows a family."),
                                             say("The config's template shows a family."))});
    }
  }
  std::string_view text(const char* key, std::string_view otherwise = "") {
    const toml::node* const node = get(key);
    return lasting(node != nullptr ? file.text(*node, key) : std::string(otherwise));
  }
  /// Only our own texts are translated. scripts/translations has to know each key that is read so.
  Message worded(std::string_view english) const {
    return is_built_in ? translatable(english) : verbatim(english);
  }
  Message prose(const char* key, Message otherwise = {}) {
    return get(key) != nullptr ? worded(text(key)) : std::move(otherwise);
  }
  std::vector<std::string> texts(const char* key) {
    const toml::node* const node = get(key);
    return node != nullptr ? file.texts(*node, key) : std::vector<std::string>();
  }
  std::vector<std::string> names(const char* key) {
    std::vector<std::string> all = texts(key);
    for (std::string& name : all) name = upper(trim(name));
    return all;
  }
  bool flag(const char* key) { return get(key) != nullptr && file.flag_or(table, key, false); }
  std::int64_t number(const char* key, std::int64_t otherwise, std::int64_t most) {
    const toml::node* const node = get(key);
    return node != nullptr ? file.whole_number(*node, key, 0, most) : otherwise;
  }
  template <class Enum>
  Enum choice(const char* key, std::span<const char* const> ids, Enum otherwise) {
    const toml::node* const node = get(key);
    return node != nullptr ? static_cast<Enum>(file.choice(*node, key, {ids.begin(), ids.end()})) : otherwise;
  }
  std::vector<const toml::table*> sections(const char* key) {
    return get(key) != nullptr ? file.sections(table, key) : std::vector<const toml::table*>();
  }
  void finish() const { file.check_keys(table, known_); }

  const TomlFile& file;
  const toml::table& table;
  const bool is_built_in;

 private:
  std::vector<std::string> known_;
};

RowCheck read_check(Section keys) {
  constexpr std::int64_t most_rows = 1'000'000'000'000;
  keys.need({"rule", "says", "action"});
  RowCheck check{.rule = keys.text("rule"),
                 .causes = keys.names("causes"),
                 .never_expiring = keys.flag("never_expiring"),
                 .per_day = keys.flag("per_day"),
                 .rows = keys.number("rows", 1, most_rows),
                 .says = keys.prose("says"),
                 .action = keys.prose("action")};
  for (const auto& [key, age] : {std::pair("older_than", &check.older_than), {"within", &check.within}}) {
    if (const toml::node* node = keys.get(key))
      *age = keys.file.accept(*node, parse_duration(keys.file.text(*node, key)));
  }
  if (const toml::node* states = keys.get("states")) {
    for (const toml::node& state : keys.file.list(*states, "states"))
      check.states.push_back(static_cast<RowState>(
          keys.file.choice(state, "states", {row_state_ids.begin(), row_state_ids.end()})));
  }
  keys.finish();
  return check;
}

/// Reads a header, and makes a field of the catalog of each that has a role.
class HeaderReader {
 public:
  explicit HeaderReader(Section keys) : keys_(std::move(keys)) {}

  HeaderTable read(Risk risk) && {
    keys_.need({"table", "date"});
    header_.spec.name = lasting(upper(trim(keys_.text("table"))));
    header_.tables = keys_.names("tables");
    header_.twin = keys_.text("twin");
    read_key();
    read_times();
    read_causes();
    header_.bytes = field("bytes", FieldType::integer, say("Bytes; in a file of counts, their sum"));
    header_.error_counts = fields("error_counts", FieldType::integer, say("Error messages"));
    header_.only = conditions("only", say("Which rows count"));
    header_.states = conditions("states", say("Status"));
    header_.kept = conditions("kept", say("May keep the row"));
    header_.kept_until_expiry = conditions("kept_until_expiry", say("Keeps the row until its expiry"));
    header_.otherwise = keys_.choice("otherwise", row_state_ids,
                                     risk == Risk::in_flight  ? RowState::waiting
                                     : header_.states.empty() ? RowState::final
                                                              : RowState::unknown);
    header_.stays = keys_.prose("stays");
    for (const toml::table* check : keys_.sections("check"))
      header_.checks.push_back(read_check(keys_.within(*check)));
    header_.sample = keys_.text("sample");
    header_.sample_removable = keys_.number("sample_removable", 0, 1'000'000);
    describe_fields();
    describe_table();
    keys_.finish();
    return std::move(header_);
  }

 private:
  std::string_view add(std::string_view name, FieldType type, const Message& meaning) {
    name = lasting(upper(name));
    if (name.empty() || name == count_field || !std::all_of(name.begin(), name.end(), [](char c) {
          return is_letter(c) || is_digit(c) || c == '_' || c == '/';
        }))
      keys_.file.refuse(keys_.table, {.value = std::string(name),
                                      .cause = say("this cannot be the name of a field"),
                                      .remedy = say("Write it as SE11 shows it.")});
    std::vector<Field>& all = header_.spec.fields;
    const auto known =
        std::find_if(all.begin(), all.end(), [&](const Field& each) { return each.name == name; });
    if (known == all.end()) {
      all.push_back({name, type, meaning});
    } else if (only_in_key_.erase(name) > 0) {
      *known = {name, type, meaning};
    }
    return name;
  }
  std::vector<std::string_view> fields(const char* role, FieldType type, const Message& meaning) {
    std::vector<std::string_view> all;
    for (const std::string& name : keys_.names(role)) all.push_back(add(name, type, meaning));
    return all;
  }
  std::string_view field(const char* role, FieldType type, const Message& meaning) {
    const std::string_view name = keys_.text(role);
    return name.empty() ? name : add(name, type, meaning);
  }

  void read_key() {
    header_.subkey = field("client", FieldType::code, say("Client"));
    header_.has_client = !header_.subkey.empty();
    if (header_.has_client)
      header_.spec.fields.back() = {header_.subkey, FieldType::code, say("Client"), 3, "MANDT"};
    header_.key = fields("guid", FieldType::text, say("Key"));
    header_.has_guid = !header_.key.empty();
    for (const std::string_view part : fields("key", FieldType::text, say("Key")))
      header_.key.push_back(part);
    only_in_key_.insert(header_.key.begin(), header_.key.end());
    only_in_key_.erase(header_.subkey);
    if (const std::string_view part = field("subkey", FieldType::text, say("Part of the key")); !part.empty())
      header_.subkey = part;
  }

  void read_times() {
    header_.is_utc = keys_.flag("utc");
    header_.is_packed = keys_.flag("packed");
    const FieldType type = header_.is_utc ? FieldType::timestamp : FieldType::date;
    header_.dates = fields("date", type, header_.is_utc ? say("Created, in UTC") : say("Created on"));
    header_.time = field("time", FieldType::time, say("Created at"));
    header_.expiry = field("expiry", type, say("Expires"));
    header_.ended = field("ended", type, say("Ended on"));
  }

  void read_causes() {
    using enum Cause::Kind;
    for (const auto& [role, kind] :
         {std::pair("causes", plain), {"partners", partner}, {"hosts", host}, {"people", person}}) {
      for (const std::string& entry : keys_.texts(role)) {
        const auto [name, label] = name_and_label(entry);
        header_.causes.push_back(
            {add(name, FieldType::text, keys_.worded(label)), keys_.worded(label), kind});
      }
    }
    const std::string_view main = keys_.text("main_cause");
    std::stable_partition(header_.causes.begin(), header_.causes.end(),
                          [&](const Cause& each) { return each.field == main; });
    header_.no_cause = keys_.text("no_cause");
    if (header_.causes.size() > most_causes)
      keys_.file.refuse(
          keys_.table,
          {.cause = say("there are more than {most} causes, partners, hosts and people", most_causes),
           .remedy = say("Keep those that explain most.")});
  }

  std::vector<Condition> conditions(const char* role, const Message& meaning) {
    std::vector<Condition> all;
    for (const toml::table* entry : keys_.sections(role)) {
      Section keys = keys_.within(*entry);
      keys.need({"field", "values"});
      all.push_back({add(keys.text("field"), FieldType::text, meaning), keys.names("values")});
      if (std::string_view(role) == "states") {
        keys.need({"state"});
        all.back().state = keys.choice("state", row_state_ids, RowState::unknown);
      }
      keys.finish();
    }
    return all;
  }

  void describe_fields() {
    const auto by_field = [&](const char* key) {
      std::vector<std::string> names;
      for (const Field& each : header_.spec.fields) names.emplace_back(each.name);
      const toml::node* const node = keys_.get(key);
      if (node != nullptr) keys_.file.check_keys(keys_.file.table(*node, key), names);
      return toml::node_view(node);
    };
    const auto headings = by_field("headings");
    const auto lengths = by_field("lengths");
    for (Field& each : header_.spec.fields) {
      if (const toml::node* heading = headings[each.name].node())
        each.labels = lasting(keys_.file.text(*heading, each.name));
      if (each.name == header_.bytes)
        each.labels =
            lasting(fmt::format("SUM({}){}{}", each.name, each.labels.empty() ? "" : "|", each.labels));
      if (const toml::node* length = lengths[each.name].node()) {
        each.type = FieldType::code;
        each.length = static_cast<std::size_t>(keys_.file.whole_number(*length, each.name, 1, 64));
      }
    }
    header_.spec.fields.push_back(row_count_field);
  }

  void describe_table() {
    TableSpec& spec = header_.spec;
    const std::string date(header_.dates.front());
    std::vector<std::string> counted_by{date};
    if (!header_.causes.empty()) counted_by.emplace_back(header_.causes.front().field);
    for (const std::string_view name : header_.deciding_fields()) {
      if (std::count(counted_by.begin(), counted_by.end(), name) == 0) counted_by.emplace_back(name);
    }
    for (const std::string_view name : {cause_prefix_field(header_), header_.ended, header_.expiry}) {
      if (!name.empty()) counted_by.emplace_back(name);
    }
    spec.title = keys_.prose("title", verbatim(spec.name));
    spec.how = keys_.prose("how");
    if (spec.how.empty()) {
      spec.how = say("Count the whole of {table} by {fields}.", spec.name, listed(counted_by));
      spec.how.add(either(say("{extractor} does that in SE38, and {command} has the statement.",
                              named::extractor_command, named::print_sql_command),
                          say("Basiscope's ABAP extractor does that in SE38, and {page} has the statement.",
                              named::print_sql_command)));
    }
    for (const std::string& signature : keys_.names("signatures"))
      spec.signatures.push_back(lasting(signature));
    if (spec.signatures.empty())
      spec.signatures = {lasting(counted_by.size() > 1 ? date + ' ' + counted_by[1] : date)};
    const std::string_view required = keys_.text("required", header_.dates.size() == 1 ? date : "");
    if (!required.empty()) spec.required = {required};
    // Of two tables with the same fields, the file's name decides.
    if (!header_.has_guid) spec.named_signatures = spec.signatures;
    spec.named_signatures.push_back(
        lasting(fmt::format("{} {}", required.empty() ? date : required, count_field)));
    // Nobody knows what else such a row holds.
    spec.has_payload = true;
  }

  Section keys_;
  HeaderTable header_;
  /// These fields take their type and meaning from the next role that names them.
  std::set<std::string_view> only_in_key_;
};

CleanUp read_clean_up(Section keys) {
  keys.need({"program", "fields"});
  CleanUp clean_up{.program = keys.text("program"),
                   .start = keys.text("start"),
                   .test = keys.text("test"),
                   .finish = keys.text("finish"),
                   .check = keys.prose("check"),
                   .is_built_in = keys.is_built_in};

  for (const std::string& field : keys.texts("fields")) {
    const std::string_view value = clean_up.fields.emplace_back(name_and_label(field)).second;
    for (const std::string_view part : split(value, '{')) {
      const bool is_first = part.data() == value.data();
      const bool is_known =
          part.starts_with("selection}") || part.starts_with("last_day}") || part.starts_with("days}");
      if (std::count(part.begin(), part.end(), '}') != (is_first ? 0 : 1) || !(is_first || is_known))
        keys.file.refuse(keys.table, {.value = field,
                                      .cause = say("these braces are not known"),
                                      .remedy = say("Use {{selection}}, {{last_day}} or {{days}}.")});
    }
  }
  if (std::none_of(clean_up.fields.begin(), clean_up.fields.end(), [](const auto& field) {
        return contains(field.second, "{last_day}") || contains(field.second, "{days}");
      }))
    keys.file.refuse(
        keys.table, {.cause = say("no field sets the age, so the program would remove rows of any age"),
                     .remedy = say("Give one as \"Date: up to {{last_day}}\" or \"Older than: {{days}}\".")});
  keys.finish();
  return clean_up;
}

}  // namespace

std::string_view cause_prefix_field(const HeaderTable& header) {
  return header.spec.name == "RSAU_BUF_DATA" ? "AREA" : "";
}

TableFamily read_family(const TomlFile& file, const toml::table& entry, bool is_built_in) {
  constexpr std::int64_t usual_example_days = 90;
  Section keys(file, entry, is_built_in);
  keys.need({"name", "tables", "risk"});
  TableFamily family{.id = lasting(lower(trim(keys.text("name")))),
                     .label = keys.prose("label", verbatim(keys.text("name"))),
                     .risk = keys.choice("risk", risk_ids, Risk::unknown),
                     .tables = keys.names("tables"),
                     .other_tables = keys.names("other_tables"),
                     .example_days = keys.number("example_days", usual_example_days, 36'600),
                     .what = keys.prose("what"),
                     .why = keys.prose("why"),
                     .remedy = keys.prose("remedy"),
                     .notes = keys.text("notes"),
                     .avoid = keys.prose("avoid"),
                     .agree_with = keys.prose("agree_with", say("the owner of the data")),
                     .unconfirmed = keys.prose("unconfirmed"),
                     .programs = keys.names("programs"),
                     .archives = keys.flag("archives"),
                     .upper_limit = keys.prose("upper_limit")};
  family.ask = keys.prose("ask", family.agree_with);
  family.resolve_with = keys.prose("resolve_with", family.ask);
  family.least_days = keys.number("least_days", family.example_days, 36'600);
  for (const toml::table* header : keys.sections("header"))
    family.headers.push_back(HeaderReader(keys.within(*header)).read(family.risk));
  for (const std::string& name : keys.names("exports")) {
    for (const TableSpec& spec : written_tables()) {
      if (spec.name == name) family.exports.push_back(spec.id);
    }
  }
  family.largest_table =
      keys.text("largest_table", family.headers.empty() ? std::string_view(family.tables.front())
                                                        : family.headers.front().spec.name);
  if (const toml::node* clean_up = keys.get("clean_up")) {
    family.clean_up = read_clean_up(keys.within(file.table(*clean_up, "clean_up")));
    const bool is_of_its_logs = std::any_of(family.headers.begin(), family.headers.end(),
                                            [](const HeaderTable& each) { return !each.stays.empty(); });
    if (family.risk != Risk::technical &&
        !(family.risk == Risk::audit && (family.archives || is_of_its_logs)))
      file.refuse(*clean_up,
                  {.cause = say("only technical data may be deleted by age, and audit data only archived"),
                   .remedy = say("Leave clean_up out, or set archives = true if it archives.")});
  }
  keys.finish();
  return family;
}

}  // namespace basiscope
