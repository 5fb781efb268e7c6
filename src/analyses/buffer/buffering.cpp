#include "buffer/buffering.hpp"

#include <fmt/core.h>

#include "util/number.hpp"
#include "util/say.hpp"
#include "util/text.hpp"

namespace basiscope {

int Buffering::unit_fields(KeyShape key) const {
  if (type == BufferType::single) return key.fields;
  return type == BufferType::generic ? generic_fields : key.client_fields();
}

std::string Buffering::id() const {
  switch (type) {
    case BufferType::single: return "single";
    case BufferType::generic: return fmt::format("generic{}", generic_fields);
    case BufferType::full: return "full";
    default: return "none";
  }
}

Message Buffering::word() const {
  switch (type) {
    case BufferType::single: return term(id(), say_as("buffering", "single"));
    case BufferType::generic: return term(id(), say("generic{fields}", generic_fields));
    case BufferType::full: return term(id(), say("full"));
    default: return term(id(), say("none"));
  }
}

Message Buffering::label() const {
  if (generic_fields > 0 && type == BufferType::generic)
    return say("generic, {fields:# key field|# key fields}", generic_fields);
  if (type == BufferType::generic) return say("generic");
  return type == BufferType::single ? say("single records")
         : type == BufferType::full ? say("full")
                                    : say("none");
}

Result<Buffering> parse_buffering(std::string_view text) {
  const std::string word = lower(trim(text));
  if (word == "none") return Buffering();
  if (word == "single") return Buffering{BufferType::single};
  if (word == "full") return Buffering{BufferType::full};
  for (int fields = 0; fields < most_key_fields; ++fields) {
    const Buffering generic{BufferType::generic, fields};
    if (word == (fields == 0 ? "generic" : generic.id())) return generic;
  }
  return fail(
      {.value = std::string(text),
       .cause = say("this is not a kind of buffering"),
       .remedy = say("Choose none, single, full, or generic with its key fields, such as generic2.")});
}

std::vector<Buffering> bufferings_for(KeyShape key) {
  std::vector<Buffering> all{{BufferType::full}};
  for (int fields = key.client_fields() + 1; fields < key.fields; ++fields)
    all.push_back({BufferType::generic, fields});
  all.push_back({BufferType::single});
  return all;
}

std::string Release::text() const {
  return fmt::format("{}.{:02}", number / 100, number % 100);
}

Result<Release> parse_release(std::string_view text) {
  std::string digits(trim(text));
  std::erase(digits, '.');
  if (digits.size() == 2) digits += '0';
  const std::int64_t number = all_digits(digits) ? read_integer(digits, DecimalMark::point).value_or(0) : 0;
  if (number >= 700 && number <= 758) return Release{static_cast<int>(number)};
  return fail({.value = std::string(text),
               .cause = say("this is not a release whose rules are known"),
               .remedy = say("Give that of SAP_BASIS, from 7.00 to 7.58.")});
}

Result<SyncMode> parse_sync_mode(std::string_view text) {
  SyncMode mode;
  for (const std::string_view part : split(text, ',')) {
    const std::string word = lower(trim(part));
    if (word == "sendon" || word == "sendoff") {
      mode.sends = word == "sendon";
    } else if (word == "exeauto" || word == "exeoff") {
      mode.polls = word == "exeauto";
    } else {
      return fail({.value = std::string(text),
                   .cause = say("this is not a value of rdisp/bufrefmode"),
                   .remedy = say("It is sendon or sendoff, perhaps with a comma and exeauto or exeoff.")});
    }
  }
  return mode;
}

Message AccessCosts::describe() const {
  return say(
      "Times are modelled, not measured: {call:.2} µs for a database call, {row:.2} µs for each row, and "
      "{read:.2} µs for a read from the buffer.",
      db_call_us, db_row_us, buffer_read_us);
}

}  // namespace basiscope
