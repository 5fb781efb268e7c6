#pragma once

#include <span>

#include "config/settings.hpp"
#include "options/named.hpp"
#include "read/toml_file.hpp"

/// How a section of the config is declared. The check of its keys, its part of the template and its form in
/// the web app all come from that.
namespace basiscope {

struct ConfigKey {
  /// A `timetable` is a number, or numbers by time of day.
  enum class Type : std::uint8_t { text, list, number, flag, timetable };

  /// Without a label, it has no field in the form.
  ConfigName name;
  Type type = Type::text;
  /// In TOML. The template has the examples of a section together, so they must agree with each other.
  std::string example;
  Message help;
  /// The limits of a number.
  double least = 0;
  double most = 0;
  /// What the form offers: each value with its label.
  std::vector<std::pair<std::string_view, Message>> choices;
};

/// One table of a section. Each accessor gives nothing if the table lacks the key, and throws `Failure` for a
/// value of another type, or beyond the limits that `keys` declares.
struct ConfigEntry {
  const TomlFile& file;
  const toml::table& table;
  std::span<const ConfigKey> keys;
  /// In a section of `named_tables`.
  std::string_view name;

  /// Those that it is limited to, in capitals. None if it is for all.
  std::vector<std::string> systems() const;
  std::optional<std::string> text(std::string_view key) const;
  std::optional<double> number(std::string_view key) const;
  std::optional<std::int64_t> whole_number(std::string_view key) const;
  std::optional<bool> flag(std::string_view key) const;
  std::optional<Bytes> size(std::string_view key) const;
};

struct ConfigSection {
  /// The first key of the two named shapes is "name", and stands for the name that the user gives. The second
  /// key of `named_values` is "value".
  enum class Shape : std::uint8_t { one, list, named_tables, named_values };

  /// As the file has it, such as "[[job]]". Without a label, it has no form.
  ConfigName heading;
  Shape shape = Shape::one;
  /// What the form calls one entry.
  Phrase noun;
  Phrase about;
  /// The keys by which the form finds an entry again after its other keys have changed.
  std::vector<std::string_view> identity;
  /// If there are none, `read` checks the keys, and the template has `example`.
  std::vector<ConfigKey> keys;
  std::string_view example;
  /// The template has its heading outside a comment.
  bool is_common = false;
  /// A [[system]] may have it too, as [system.thresholds] is. Its `read` then comes a second time, and must
  /// leave alone what the entry lacks.
  bool may_be_of_a_system = false;
  /// It is called for each table. All `named_values` are one table.
  void (*read)(const ConfigEntry& entry, Settings& settings) = nullptr;

  /// "buffering.tables".
  std::string_view path() const;
};

/// A date with or without quotes, as days since 1970.
std::int64_t day_of(const TomlFile& file, const toml::node& node, std::string_view key);

/// What an entry leaves out stays as it is.
template <class T>
void overlay(std::optional<T>& setting, std::optional<T> given) {
  if (given) setting = given;
}

/// A section that has this key reads an entry only for the systems that it names.
ConfigKey system_key();

std::vector<std::string> names_of(std::span<const ConfigKey> keys);

}  // namespace basiscope
