#pragma once

#include <string>
#include <vector>

#include "read/languages.hpp"
#include "read/words.hpp"
#include "sap/catalog.hpp"

/// Which fields a heading can mean.
namespace basiscope {

/// Those of all languages.
std::vector<const Term*> headings_of(const TableSpec& spec, const Field& field);

/// A heading of a file.
class Label {
 public:
  Label(std::string_view written, const Words& words);

  enum class Match { none, cut_short, heading, name };
  struct Meanings {
    Match how = Match::none;
    std::vector<std::string_view> fields;
  };
  /// The fields that it fits best.
  Meanings in(const TableSpec& spec) const;

  std::string text;
  /// By `plain_word`.
  std::string plain;

 private:
  /// Without a heading that spans several columns.
  std::string own_;
};

std::vector<Label> as_labels(const std::vector<std::string>& texts, const Words& words);

}  // namespace basiscope
