#include "sap/import/header_rows.hpp"

#include <algorithm>
#include <charconv>

#include "sap/family_file.hpp"
#include "sap/import/merge_in_place.hpp"
#include "sap/import/shared_values.hpp"

namespace basiscope {
namespace {

/// The conditions whose fields a file has.
class BoundConditions {
 public:
  BoundConditions(const std::vector<Condition>& conditions, const Import& in) {
    for (const Condition& condition : conditions) {
      if (const Column column = in[condition.field]) bound_.emplace_back(column, &condition);
    }
  }

  bool empty() const { return bound_.empty(); }
  /// Null if none holds.
  const Condition* first_met(const FieldReader& row) const {
    for (const auto& [column, condition] : bound_) {
      if (std::count(condition->values.begin(), condition->values.end(), row.code_text(column)) > 0)
        return condition;
    }
    return nullptr;
  }

 private:
  std::vector<std::pair<Column, const Condition*>> bound_;
};

/// SNAP's list of fields has the name of the error from its sixth character up to the tag of the program.
std::string_view error_of_dump(std::string_view list) {
  constexpr std::size_t tag_length = 5;
  return list.starts_with("FC") && list.size() > tag_length
             ? list.substr(tag_length, list.find("AP0", tag_length) - tag_length)
             : list;
}

class HeaderDecoder {
 public:
  HeaderDecoder(const Import& in, const HeaderTable& header) : in_(in), header_(header) {
    for (const std::string_view field : header.key) key_.push_back(in[field]);
    if (!std::all_of(key_.begin(), key_.end(), [](const Column& part) { return static_cast<bool>(part); }))
      key_.clear();
    for (const std::string_view field : header.dates) date_ = date_ ? date_ : in[field];
    for (const Cause& cause : header.causes) causes_.push_back(in[cause.field]);
    for (const std::string_view field : header.error_counts) errors_.push_back(in[field]);
    if (!header.spec.required.empty()) required_ = in[header.spec.required.front()];
  }

  /// Those that `begin` reads.
  std::vector<std::string_view> shared_fields() const {
    std::vector<std::string_view> fields = header_.deciding_fields();
    fields.insert(fields.end(), {count_field, header_.subkey});
    for (const Cause& cause : header_.causes) fields.emplace_back(cause.field);
    return fields;
  }

  /// A row that is not wanted gets a negative weight.
  HeaderRow begin(FieldReader& row) const {
    if (!only_.empty() && only_.first_met(row) == nullptr) return {.weight = -1};
    HeaderRow record{.weight = row.weight(weight_),
                     .subkey = row.code(subkey_),
                     .status = row.code(status_),
                     .table = in_.id,
                     .input = in_.input,
                     .state = state_of(row)};
    for (std::size_t i = 0; i < causes_.size(); ++i) record.causes[i] = cause_of(row, i);
    if (causes_.empty()) record.causes[0] = row.intern(header_.no_cause);
    if (kept_until_expiry_.first_met(row) != nullptr) record.kept = HeaderRow::Kept::until_expiry;
    if (kept_.first_met(row) != nullptr) record.kept = HeaderRow::Kept::for_good;
    return record;
  }

  bool complete(FieldReader& row, HeaderRow& record) const {
    if (record.weight < 0) return false;
    row.required(required_);
    record.id = id_of(row);
    record.size = {row.sum(bytes_, header_.has_guid ? record.weight : 1)};
    record.time = time_of(row, date_, time_);
    if (record.time && ended_) record.time = std::max(record.time, time_of(row, ended_, none_));
    record.expires = time_of(row, expiry_, none_);
    if (!errors_.empty() && errors_.front()) {
      record.errors = 0;
      for (const Column& column : errors_)
        record.errors += static_cast<std::int32_t>(row.integer(column, 999'999'999).value_or(0));
    }
    if (!key_.empty() && (record.state == RowState::error || !errors_.empty()))
      record.id_text = header_.has_guid ? row.name(key_.front()) : row.code(key_.front());
    return true;
  }

  /// Without its status, a row is taken to be final if it can be. A plan then gives an upper limit.
  RowState state_of(const FieldReader& row) const {
    if (states_.empty() && header_.has_state(RowState::final)) return RowState::final;
    const Condition* const met = states_.first_met(row);
    return met != nullptr ? met->state : header_.otherwise;
  }

 private:
  std::uint64_t id_of(FieldReader& row) const {
    if (header_.has_guid && !key_.empty()) return guid_hash(row, key_.front(), in_);
    if (key_.empty() || weight_) return 0;
    // Rows that come in the order of their number need no sorting.
    if (const std::string_view cell = row.text(key_.front()); key_.size() == 1 && all_digits(cell)) {
      std::uint64_t number = 0;
      if (std::from_chars(cell.data(), cell.data() + cell.size(), number).ec == std::errc() &&
          number >> 63U == 0)
        return number == 0 ? 0 : number * 2 + 1;
    }
    std::string key;
    for (const Column& part : key_) {
      // A spreadsheet rounds a long number, and strips leading zeros.
      if (const std::string_view text = row.text(part);
          has_exponent(text) && read_number(text, DecimalMark::unknown)) {
        in_.notes.has_cut_key = true;
        return 0;
      }
      const TimeValue clock =
          part.field->type == FieldType::time ? read_time_field(row.text(part)) : TimeValue();
      const std::string cell =
          clock.reading == Reading::valid ? std::to_string(clock.seconds) : std::string(row.text(part));
      key.append(cell.substr(std::min(cell.size(), cell.find_first_not_of('0')))).push_back('|');
    }
    return key.size() == key_.size() ? 0 : hash_text(key) | 1U;
  }

  UtcTime time_of(FieldReader& row, const Column& date, const Column& time) const {
    if (!date) return {};
    if (!header_.is_utc) return row.latest_moment(date, time);
    return time ? UtcTime(row.local(date, time).time.seconds()) : row.latest_timestamp(date);
  }

  Name cause_of(FieldReader& row, std::size_t index) const {
    const Cause& cause = header_.causes[index];
    if (cause.field == "FLIST") return row.intern(error_of_dump(row.text(causes_[index])));
    // An export of counts may have joined the two parts already.
    if (index == 0 && cause_prefix_ && row.text(causes_[0]).size() == 1)
      return row.intern(row.code_text(cause_prefix_) + row.code_text(causes_[0]));
    return cause.kind == Cause::Kind::person || cause.field == "ALPROG" ? row.code(causes_[index])
                                                                        : row.name(causes_[index]);
  }

  const Import& in_;
  const HeaderTable& header_;
  std::vector<Column> key_;
  std::vector<Column> causes_;
  std::vector<Column> errors_;
  Column none_;
  Column required_;
  Column date_;
  Column time_ = in_[header_.time];
  Column ended_ = in_[header_.ended];
  Column cause_prefix_ = in_[cause_prefix_field(header_)];
  Column expiry_ = in_[header_.expiry];
  Column subkey_ = in_[header_.subkey];
  Column bytes_ = in_[header_.bytes];
  Column status_ = in_[header_.states.empty() ? "" : header_.states.front().field];
  Column weight_ = in_[count_field];
  BoundConditions only_{header_.only, in_};
  BoundConditions states_{header_.states, in_};
  BoundConditions kept_{header_.kept, in_};
  BoundConditions kept_until_expiry_{header_.kept_until_expiry, in_};
};

bool are_one_row(const HeaderRow& a, const HeaderRow& b) {
  if (a.id == 0 || a.id != b.id || a.table != b.table) return false;
  // Without the direction, the two sides of one message differ only in their time or size.
  if (header_of(a.table)->has_guid)
    return a.subkey == b.subkey && (a.subkey != Name::none || (a.time == b.time && a.size == b.size));
  // One export shows a row once, so there a key that repeats was cut short.
  return a.input != b.input && std::abs(a.time - b.time) < one_day &&
         (a.subkey == b.subkey || a.subkey == Name::none || b.subkey == Name::none);
}

}  // namespace

std::uint64_t guid_hash(FieldReader& row, const Column& column, const Import& in) {
  constexpr std::size_t guid_digits = 32;
  constexpr std::size_t narrowest_column = 6;
  const std::string_view cell = row.required(column);
  std::array<char, guid_digits + 5> whole{};
  std::size_t size = 0;
  for (const char c : cell.substr(0, whole.size() - 1)) {
    whole[size] = to_lower(c);
    size += c == '-' ? 0 : 1;
  }
  if (size == guid_digits && cell.size() < whole.size() &&
      (is_digit(whole[size - 1]) || is_letter(whole[size - 1])))
    return hash_text({whole.data(), size}) | 1U;

  std::string id = lower(cell);
  std::erase(id, '-');
  const std::size_t digits = std::min(id.find_first_not_of("0123456789abcdef"), id.size());
  // A list may mark the cut.
  const bool ends_there = digits == id.size() || contains("...>*…", id.substr(digits));
  if (digits >= narrowest_column && digits < guid_digits && ends_there) {
    in.notes.has_cut_key = true;
    return 0;
  }
  return id.empty() ? 0 : hash_text(id) | 1U;
}

PumpResult import_header_rows(const Import& in, const HeaderTable& header) {
  const HeaderDecoder decode(in, header);
  return import_many(
      in, in.snapshot.header_rows[header.area], decode.shared_fields(),
      [&](FieldReader& row) { return decode.begin(row); },
      [&](FieldReader& row, HeaderRow& record) { return decode.complete(row, record); });
}

bool shows_final_state(const RowView& cells, const Import& in, const HeaderTable& header) {
  Names unused;
  std::optional<Diagnostic> fault;
  return !header.states.empty() && in[header.states.front().field] &&
         HeaderDecoder(in, header).state_of(FieldReader(cells, unused, in.options, fault)) == RowState::final;
}

void merge_header_rows(Snapshot& snapshot) {
  const auto order = [](const HeaderRow& a, const HeaderRow& b) {
    return a.id != b.id ? a.id < b.id
                        : a.id != 0 && std::tie(a.table, a.subkey, a.time, a.input) <
                                           std::tie(b.table, b.subkey, b.time, b.input);
  };
  const auto same = [&](const HeaderRow& a, const HeaderRow& b) {
    const bool are_one = are_one_row(a, b);
    if (are_one) ++snapshot.merged_rows[a.table];
    return are_one;
  };
  for (auto& [area, rows] : snapshot.header_rows) {
    sort_by_hash(std::span(rows), order);
    merge_in_place(rows, order, same, [](const HeaderRow& a, const HeaderRow& b) {
      return std::tie(a.state, a.kept) > std::tie(b.state, b.kept);
    });
  }
}

}  // namespace basiscope
