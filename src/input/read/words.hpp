#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace basiscope {

/// What a word says in a list, if it is neither a heading nor a job status.
enum class Word : std::uint8_t {
  total,
  page,
  /// It follows the number that opens a line below the table.
  footer,
  empty_list,
  /// The value of a flag that is not set.
  no,
  /// The state of a work process that has nothing to do.
  idle,
  /// A heading that spans several columns, and so stands before each one's own.
  heading_group,
  /// These are in the title of ST10.
  all_servers,
  previous_day,
  previous_week,
  previous_month,
  since_startup,
  open_period,
  /// In the title of ST02, a date follows these.
  startup,
  snapshot,
};

/// The keys of a section `words`, in that order.
inline constexpr auto word_roles = std::to_array<std::string_view>(
    {"total", "page", "footer", "empty_list", "no", "idle", "heading_group", "all_servers", "previous_day",
     "previous_week", "previous_month", "since_startup", "open_period", "startup", "snapshot"});

/// The words of each role. Texts are compared with them as `plain_word` spells both.
class Words {
 public:
  /// Those of all languages.
  static std::shared_ptr<const Words> built_in();

  /// False if `role` is none of the `word_roles`, or `word` has no letter.
  bool add(std::string_view role, std::string_view word);

  const std::vector<std::string>& of(Word role) const { return plain_[static_cast<std::size_t>(role)]; }
  bool is(Word role, std::string_view text) const;
  bool opens(Word role, std::string_view text) const;
  bool is_in(Word role, std::string_view text) const;

  /// False shows at a glance that a text with these first two letters of ASCII is no word for a total.
  bool may_open_a_total(char first, char second) const { return total_starts_[start_of(first, second)]; }

 private:
  static constexpr std::size_t letters = 32;
  static std::size_t start_of(char first, char second) {
    return static_cast<unsigned char>(first) % letters * letters +
           static_cast<unsigned char>(second) % letters;
  }

  std::array<std::vector<std::string>, word_roles.size()> plain_;
  std::bitset<letters * letters> total_starts_;
};

}  // namespace basiscope
