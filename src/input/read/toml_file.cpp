#include "read/toml_file.hpp"

#include <cmath>

#include "options/options.hpp"
#include "read/table.hpp"
#include "util/number.hpp"
#include "util/say.hpp"
#include "util/text.hpp"
#include "util/utf8.hpp"

namespace basiscope {

TomlFile::TomlFile(const Source& file) : name_(file.name), text_(read_text(file, say("a TOML file"))) {
  try {
    root_ = toml::parse(text_);
  } catch (const toml::parse_error& error) {
    throw Failure(
        {.file = name_,
         .line = error.source().begin.line,
         .cause = say("this is not valid TOML ({detail})", error.description()),
         .remedy = say("Write key = value, with text in double quotes and numbers with a decimal point.")});
  }
}

const toml::table& TomlFile::table(const toml::node& node, std::string_view key) const {
  if (!node.is_table())
    refuse(node, {.cause = say("{key} must be a section", key),
                  .remedy = say("Write [{key}] on a line above its keys.", key)});
  return *node.as_table();
}

std::string TomlFile::text(const toml::node& node, std::string_view key) const {
  if (!node.is_string())
    refuse(node, {.cause = say("{key} must be text", key), .remedy = say("Put it in double quotes.")});
  return node.as_string()->get();
}

std::vector<std::string> TomlFile::texts(const toml::node& node, std::string_view key) const {
  if (!node.is_array()) return {text(node, key)};
  std::vector<std::string> all;
  for (const toml::node& each : *node.as_array()) all.push_back(text(each, key));
  if (all.empty())
    refuse(node, {.cause = say("{key} has no pattern or name", key),
                  .remedy = say("Give one. As a pattern, \"*\" is everything.")});
  return all;
}

double TomlFile::number(const toml::node& node, std::string_view key, double least, double most) const {
  const std::optional<double> number = node.is_number() ? node.value<double>() : std::nullopt;
  const std::string_view spelled = node.is_floating_point() ? spelling_of(node) : "";
  // Where thousands are unusual, 1.125 is a fraction, but nobody writes 2 as 2.000.
  const bool may_be_grouped = most >= 1e7 || (most >= 1000 && spelled.ends_with("00"));
  if (may_be_grouped && !spelled.empty() && read_integer(spelled, DecimalMark::comma) >= 1000) {
    refuse(node, {.value = std::string(spelled),
                  .cause = say("{key} may be meant as thousands, but TOML reads a decimal point", key),
                  .remedy = say("Write thousands as 500000 or 500_000, and a fraction with fewer or more "
                                "than three decimals.")});
  }
  if (number && *number >= least && *number <= most) return *number;
  refuse(node,
         {.cause = say("{key} must be a number from {least:.3} to {most:.2}", key, least, most),
          .remedy = number ? say("Choose one in that range.") : say("Write it without quotes or a unit.")});
}

std::string_view TomlFile::spelling_of(const toml::node& node) const {
  std::string_view rest = text_;
  for (toml::source_index line = 1; line < node.source().begin.line; ++line) take_line(rest);
  for (toml::source_index column = 1; column < node.source().begin.column && !rest.empty(); ++column)
    take_character(rest);
  return rest.substr(0, rest.find_first_of(" \t\r\n,]}#"));
}

std::int64_t TomlFile::whole_number(const toml::node& node, std::string_view key, std::int64_t least,
                                    std::int64_t most) const {
  const double value = number(node, key, static_cast<double>(least), static_cast<double>(most));
  if (value != std::floor(value))
    refuse(node,
           {.cause = say("{key} must be a whole number", key), .remedy = say("Leave out its decimals.")});
  return std::llround(value);
}

bool TomlFile::flag(const toml::node& node, std::string_view key) const {
  if (!node.is_boolean())
    refuse(node,
           {.cause = say("{key} must be true or false", key), .remedy = say("Write it without quotes.")});
  return node.value_or(false);
}

const toml::array& TomlFile::list(const toml::node& node, std::string_view key) const {
  if (!node.is_array())
    refuse(node, {.cause = say("{key} must be a list", key),
                  .remedy = say("Put it in square brackets, with commas.")});
  return *node.as_array();
}

std::vector<std::uint32_t> TomlFile::counts(const toml::node& node, std::string_view key,
                                            std::size_t size) const {
  std::vector<std::uint32_t> all;
  for (const toml::node& each : list(node, key))
    all.push_back(static_cast<std::uint32_t>(whole_number(each, key, 1, 1'000'000'000)));
  if (all.size() != size)
    refuse(node, {.cause = say("{key} must have {wanted:# number|# numbers}, and has {given}", key, size,
                               all.size()),
                  .remedy = say("Give one for each key field, with the client.")});
  return all;
}

std::size_t TomlFile::choice(const toml::node& node, std::string_view key,
                             const std::vector<std::string>& choices) const {
  const std::string word = text(node, key);
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (equals_ignoring_case(trim(word), choices[i])) return i;
  }
  refuse(node, {.value = word, .cause = say("{key} cannot be this", key), .remedy = suggest(word, choices)});
}

const toml::node& TomlFile::required(const toml::table& table, std::string_view key) const {
  if (!table.contains(key))
    refuse(table,
           {.cause = &table == &root_ ? say("{key} is missing", key)
                                      : say("{key} is missing in this section", key),
            .remedy = either(say("Add it. The option {template} prints an example.", options::print_template),
                             say("Add it."))});
  return *table.get(key);
}

double TomlFile::number_or(const toml::table& table, std::string_view key, double otherwise, double least,
                           double most) const {
  return table.contains(key) ? number(*table.get(key), key, least, most) : otherwise;
}

bool TomlFile::flag_or(const toml::table& table, std::string_view key, bool otherwise) const {
  return table.contains(key) ? flag(*table.get(key), key) : otherwise;
}

std::vector<const toml::table*> TomlFile::sections(const toml::table& table, std::string_view key) const {
  const toml::node* const node = table.get(key);
  if (node == nullptr) return {};
  if (!node->is_array_of_tables())
    refuse(*node, {.cause = say("{key} must be a list of sections", key),
                   .remedy = say("Put the heading of each in double square brackets.")});
  std::vector<const toml::table*> all;
  for (const toml::node& entry : *node->as_array()) all.push_back(entry.as_table());
  return all;
}

void TomlFile::check_keys(const toml::table& table, const std::vector<std::string>& known) const {
  for (const auto& [key, node] : table) {
    if (std::count(known.begin(), known.end(), key.str()) > 0) continue;
    refuse(node, {.value = std::string(key.str()),
                  .cause = say("this key is not known here"),
                  .remedy = suggest(key.str(), known)});
  }
}

void TomlFile::check_version(std::int64_t latest) const {
  const toml::node* const version = root_.get("version");
  if (version != nullptr && number(*version, "version", 1, 1000) > static_cast<double>(latest)) {
    refuse(*version, {.cause = say("its version is newer than {latest}, the latest that this program knows",
                                   Value::id(latest)),
                      .remedy = say("Use a newer basiscope.")});
  }
}

void TomlFile::refuse(const toml::node& node, Diagnostic fault) const {
  fault.file = name_;
  fault.line = node.source().begin.line;
  throw Failure(std::move(fault));
}

}  // namespace basiscope
