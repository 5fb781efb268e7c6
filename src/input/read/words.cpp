#include "read/words.hpp"

#include <algorithm>

#include "read/languages.hpp"
#include "util/plain_word.hpp"
#include "util/text.hpp"

namespace basiscope {

std::shared_ptr<const Words> Words::built_in() {
  static const std::shared_ptr<const Words> all = [] {
    auto words = std::make_shared<Words>();
    for (const Language& language : languages()) {
      for (const Term& word : language.words) words->add(word.meaning, word.text);
    }
    return words;
  }();
  return all;
}

bool Words::add(std::string_view role, std::string_view word) {
  const auto index =
      static_cast<std::size_t>(std::find(word_roles.begin(), word_roles.end(), role) - word_roles.begin());
  const std::string plain = plain_word(word);
  if (index == word_roles.size() || plain.empty()) return false;
  plain_[index].push_back(plain);
  if (static_cast<Word>(index) == Word::total) total_starts_.set(start_of(plain[0], plain[1]));
  return true;
}

bool Words::is(Word role, std::string_view text) const {
  return std::count(of(role).begin(), of(role).end(), plain_word(text)) > 0;
}

bool Words::opens(Word role, std::string_view text) const {
  return std::any_of(of(role).begin(), of(role).end(),
                     [plain = plain_word(text)](const std::string& word) { return plain.starts_with(word); });
}

bool Words::is_in(Word role, std::string_view text) const {
  return std::any_of(of(role).begin(), of(role).end(),
                     [plain = plain_word(text)](const std::string& word) { return contains(plain, word); });
}

}  // namespace basiscope
