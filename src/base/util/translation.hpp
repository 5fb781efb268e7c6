#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "util/diagnostic.hpp"

/// The languages in which a report can be worded. data/translations/README.md describes their catalogs.
namespace basiscope {

/// As in gettext, it stands between a text's context, if it has one, and its English.
inline constexpr char end_of_context = '\4';

class Translation {
 public:
  /// English, which needs no catalog.
  Translation() = default;
  /// From the text of a gettext catalog. An entry that is empty or fuzzy stays English.
  explicit Translation(std::string_view catalog);

  /// "de".
  const std::string& code() const { return code_; }
  /// The pattern for an English one, or else that one itself.
  std::string_view of(std::string_view english) const;
  /// The entries that the viewer needs for its own labels.
  const std::map<std::string, std::string>& viewer_texts() const { return viewer_texts_; }

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  std::string code_ = "en";
  std::unordered_map<std::string, std::string, Hash, std::equal_to<>> texts_;
  std::map<std::string, std::string> viewer_texts_;
};

/// English, and then those of data/translations.
std::span<const Translation> translations();

/// By its code, in any letter case.
Result<const Translation*> find_translation(std::string_view code);

/// While it lives, this thread words messages, numbers and dates in that language. Null is English, which
/// also holds outside any scope. Only outputs open one, so nothing that is computed or stored depends on it.
class LanguageScope {
 public:
  explicit LanguageScope(const Translation* translation);
  LanguageScope(const LanguageScope&) = delete;
  LanguageScope& operator=(const LanguageScope&) = delete;
  ~LanguageScope();

  static const Translation& current();

 private:
  const Translation* outer_;
};

/// "en-GB", for the spelling checks and screen readers that go by a document's language.
std::string language_tag();

/// What a translated document says of its translation. Empty in English.
Message translation_note();

}  // namespace basiscope
