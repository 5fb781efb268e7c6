#pragma once

#include <toml++/toml.h>

#include "read/bytes/source.hpp"
#include "util/diagnostic.hpp"

namespace basiscope {

/// A TOML file of the user's. Each accessor throws a `Failure` that names the file and the line.
class TomlFile {
 public:
  /// Takes what Windows editors save as well: a byte order mark, UTF-16 or Windows-1252.
  explicit TomlFile(const Source& file);

  const toml::table& root() const { return root_; }

  const toml::table& table(const toml::node& node, std::string_view key) const;
  std::string text(const toml::node& node, std::string_view key) const;
  /// One text, or a list of at least one.
  std::vector<std::string> texts(const toml::node& node, std::string_view key) const;
  double number(const toml::node& node, std::string_view key, double least, double most) const;

  std::int64_t whole_number(const toml::node& node, std::string_view key, std::int64_t least,
                            std::int64_t most) const;
  bool flag(const toml::node& node, std::string_view key) const;
  const toml::array& list(const toml::node& node, std::string_view key) const;

  /// A list of exactly `size` whole numbers from 1.
  std::vector<std::uint32_t> counts(const toml::node& node, std::string_view key, std::size_t size) const;

  /// The index of its text among `choices`, in any letter case.
  std::size_t choice(const toml::node& node, std::string_view key,
                     const std::vector<std::string>& choices) const;

  /// These look `key` up in `table`.
  const toml::node& required(const toml::table& table, std::string_view key) const;
  double number_or(const toml::table& table, std::string_view key, double otherwise, double least,
                   double most) const;
  bool flag_or(const toml::table& table, std::string_view key, bool otherwise) const;

  /// Each [[key]]; none if there is no such key.
  std::vector<const toml::table*> sections(const toml::table& table, std::string_view key) const;

  /// Refuses a key that is not among `known`, since a mistyped one would silently do nothing.
  void check_keys(const toml::table& table, const std::vector<std::string>& known) const;
  /// Refuses a file that a later basiscope has defined.
  void check_version(std::int64_t latest) const;

  [[noreturn]] void refuse(const toml::node& node, Diagnostic fault) const;

  template <class T>
  T accept(const toml::node& node, Result<T> result) const {
    if (!result) refuse(node, std::move(result.error()));
    if constexpr (!std::is_void_v<T>) return std::move(*result);
  }

 private:
  std::string_view spelling_of(const toml::node& node) const;

  std::string name_;
  std::string text_;
  toml::table root_;
};

}  // namespace basiscope
