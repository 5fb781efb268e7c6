#include "buffer/sql/judge.hpp"

#include "util/say.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

class Judge {
  using enum SqlVerdict::Kind;
  using Given = SqlCondition::Kind;

 public:
  Judge(const SqlAccess& access, const TableFacts& table, Release release)
      : access_(access),
        table_(table),
        release_(release),
        buffering_(table.buffering.value_or(Buffering())),
        key_{static_cast<int>(table.keys.size()), table.client_dependent.value_or(false)} {}

  SqlVerdict verdict() {
    if (table_.buffering && !buffering_) return {not_buffered, say("The table is not buffered.")};
    if (access_.is_damaged) return {unknown, access_.doubt};
    return access_.kind == SqlAccess::Kind::read ? of_read() : of_write();
  }

 private:
  SqlVerdict of_read() {
    doubt_ = access_.doubt;
    if (access_.has_dynamic_where) doubt_ = say("Its WHERE is made at run time.");
    std::set<Construct> constructs = access_.constructs;
    add_constructs_by_table(constructs);
    Message obstacles;
    bool intended = false;
    for (const Construct construct : constructs) {
      const ConstructRule& rule = rule_of(construct);
      if (release_.number < rule.listed_from) {
        doubt_ = say("It has {construct}, of which the rules of release {release} say nothing.", rule.words,
                     release_.text());
      } else if (release_.number < rule.usable_from) {
        const Message obstacle =
            rule.usable_from == ConstructRule::never
                ? rule.words
                : say("{construct} (until {release})", rule.words, Release{rule.usable_from}.text());
        obstacles = obstacles.empty() ? obstacle : say("{first}, and {next}", obstacles, obstacle);
        intended = intended || construct == Construct::bypassing_buffer || construct == Construct::for_update;
      }
    }
    if (!obstacles.empty()) {
      return {bypasses, say("It has {constructs}.", obstacles),
              intended ? say("Nothing, if it must see the database's own state.")
                       : say("Read the table with a plain SELECT by its key, and do the rest in ABAP."),
              intended};
    }
    if (!table_.buffering && doubt_.empty())
      return {unknown, say("Nothing in it bypasses a buffer, but the table's setting is not known.")};
    if (!table_.buffering) return {unknown, doubt_};
    if (std::optional<SqlVerdict> by_key = of_unit_key()) return *by_key;
    if (!doubt_.empty()) return {unknown, doubt_};
    return of_search();
  }

  void add_constructs_by_table(std::set<Construct>& constructs) {
    if (table_.has_replacement) constructs.insert(Construct::replacement);
    if (access_.names_client && !access_.has_dynamic_where && access_.origin != SqlOrigin::native)
      check_client(constructs);
    if (!access_.order_by.empty()) check_order(constructs);
    for (const SqlCondition& condition : access_.conditions) {
      if (!compares_columns(condition)) continue;
      constructs.insert(Construct::column_comparison);
      const std::string kinds{kind_of_type(condition.column), kind_of_type(condition.other_column)};
      if (kinds != "nn" && kinds != "cc")
        doubt_ = say(
            "It compares two columns, which the buffer can do only if both are numeric, character-like, or "
            "RAW of one length.");
    }
    if (buffering_.type != BufferType::single) return;
    if (access_.for_all_entries) constructs.insert(Construct::entries_on_single);
    if (!access_.single && !access_.for_all_entries && access_.origin == SqlOrigin::abap)
      constructs.insert(Construct::without_single);
  }

  void check_client(std::set<Construct>& constructs) {
    const auto is_client = [&](const SqlCondition& each) {
      return each.kind == Given::equals &&
             (table_.keys.empty() ? is_usual_client_field(each.column) : each.column == table_.keys[0]);
    };
    if (table_.client_dependent == false ||
        std::any_of(access_.conditions.begin(), access_.conditions.end(), is_client))
      return;
    if (!table_.keys.empty() && given(0) == Given::range_table) {
      doubt_ = say("Its client is in a range table, whose content is known only at run time.");
    } else if (table_.client_dependent) {
      constructs.insert(Construct::no_client);
    } else {
      doubt_ = say("It names no client, and whether the table has one is not known.");
    }
  }

  void check_order(std::set<Construct>& constructs) {
    if (table_.keys.empty()) {
      if (release_.number < rule_of(Construct::order_by_other_columns).usable_from)
        doubt_ = say("Its ORDER BY cannot be compared with the key, which is not known.");
      constructs.insert(Construct::order_by_key_columns);
      return;
    }
    const std::vector<std::string>& order = access_.order_by;
    const auto first_key = table_.keys.begin() + (order[0] == table_.keys[0] ? 0 : key_.client_fields());
    const auto [in_order, in_key] = std::mismatch(order.begin(), order.end(), first_key, table_.keys.end());
    constructs.insert(in_order == order.end() || in_key == table_.keys.end()
                          ? Construct::order_by_key_columns
                          : Construct::order_by_other_columns);
  }

  bool compares_columns(const SqlCondition& condition) const { return !condition.other_column.empty(); }

  /// 'n' for numeric, 'c' for character-like, and '?' for any other.
  char kind_of_type(const std::string& column) const {
    const auto type = table_.types.find(column);
    const std::string name = type == table_.types.end() ? "||" : '|' + type->second + '|';
    if (contains("|INT1|INT2|INT4|INT8|DEC|CURR|QUAN|FLTP|", name)) return 'n';
    return contains("|CHAR|NUMC|DATS|TIMS|CLNT|LANG|CUKY|UNIT|ACCP|", name) ? 'c' : '?';
  }

  /// The best that the WHERE says of a key field; nothing if it says nothing.
  std::optional<Given> given(int field) const {
    if (field < key_.client_fields() && !access_.names_client) return Given::equals;
    return given(table_.keys[static_cast<std::size_t>(field)]);
  }

  std::optional<Given> given(const std::string& column) const {
    std::optional<Given> best;
    for (const SqlCondition& condition : access_.conditions) {
      const Given kind = compares_columns(condition) ? Given::other : condition.kind;
      if (condition.column == column) best = std::min(best.value_or(kind), kind);
    }
    return best;
  }

  bool knows_unit_key() const {
    return !table_.keys.empty() &&
           (buffering_.type != BufferType::generic ||
            (buffering_.generic_fields > 0 && buffering_.generic_fields <= key_.fields));
  }

  /// Nothing if the statement picks its row or area.
  std::optional<SqlVerdict> of_unit_key() const {
    if (buffering_.type == BufferType::full) return std::nullopt;
    if (!knows_unit_key())
      return SqlVerdict{unknown, say("The table's key, or its generic length, is not known.")};
    if (access_.has_dynamic_where) return SqlVerdict{unknown, doubt_};
    std::vector<std::string> lacking;
    std::string in_range;
    for (int field = 0; field < buffering_.unit_fields(key_); ++field) {
      const std::string& name = table_.keys[static_cast<std::size_t>(field)];
      const std::optional<Given> how = given(field);
      if (how == Given::per_entry && buffering_.type == BufferType::generic) {
        return SqlVerdict{bypasses,
                          say("FOR ALL ENTRIES varies {field}, so it does not name one generic area.", name),
                          say("Read each area with a SELECT of its own.")};
      }
      if (how == Given::range_table) in_range = name;
      if (!how || how == Given::other) lacking.push_back(name);
    }
    if (!lacking.empty() && access_.doubt.empty()) {
      return SqlVerdict{
          bypasses,
          buffering_.type == BufferType::single
              ? say("It does not give {fields} with = and AND, which buffering by single records needs.",
                    listed(lacking))
              : say("It does not give {fields} with = and AND, which buffering by this generic key needs.",
                    listed(lacking)),
          say("Give {fields} with =, or buffer by fewer key fields.", listed(lacking))};
    }
    if (in_range.empty()) return std::nullopt;
    return SqlVerdict{unknown,
                      say("{field} is in a range table, whose content is known only at run time.", in_range)};
  }

  /// For a read that the buffer can answer.
  SqlVerdict of_search() const {
    const int unit_fields = buffering_.unit_fields(key_);
    const auto beyond_unit = [&](const SqlCondition& condition) {
      const auto place =
          std::find(table_.keys.begin(), table_.keys.end(), condition.column) - table_.keys.begin();
      return table_.keys.empty() ? !is_usual_client_field(condition.column) : place >= unit_fields;
    };
    const bool filters = std::any_of(access_.conditions.begin(), access_.conditions.end(), beyond_unit);
    if (access_.origin == SqlOrigin::traced && !filters &&
        (!access_.order_by.empty() || buffering_.type == BufferType::single))
      return {loads, say("It reads one whole unit, as the buffer's own load does.")};
    if (!filters || unit_fields > key_.client_fields() ||
        (unit_fields == key_.fields && !table_.keys.empty()))
      return {uses, buffering_.type == BufferType::full ? say("It reads the whole table.")
                                                        : say("It names its row or area.")};
    if (table_.keys.empty())
      return {uses, say("Whether it scans the buffer depends on the key, which is not known.")};
    const std::string& first = table_.keys[static_cast<std::size_t>(unit_fields)];
    const std::optional<Given> how = given(first);
    if (how == Given::equals || how == Given::per_entry)
      return {uses, say("It searches by the key, from {field}.", first)};
    for (const std::string& start : table_.index_starts) {
      if (release_.number >= 740 && given(start) == Given::equals)
        return {uses, say("It searches by the secondary index on {field}.", start)};
    }
    if (how == Given::range_table)
      return {uses, say("Whether it scans the buffer depends on the range table for {field}.", first)};
    return {scans,
            say("It does not give {field}, the first key field, with =, so it goes through all rows in the "
                "buffer.",
                first),
            release_.number >= 740
                ? say("Give {field}, or check in SE11 for a secondary index on the fields that it does give.",
                      first)
                : say("Give {field}, or read the table once into a sorted internal table.", first)};
  }

  SqlVerdict of_write() const {
    if (!table_.buffering)
      return {unknown, access_.tables.empty() ? access_.doubt : say("The table's setting is not known.")};
    if (access_.origin == SqlOrigin::native)
      return {unnoticed, say("Native SQL invalidates nothing, so every server keeps its old rows."),
              say("Write the table with ABAP SQL.")};
    if (buffering_.type == BufferType::full)
      return {invalidates_table, say("Any write invalidates a fully buffered table, for the whole client."),
              say("Nothing, if it runs seldom. Otherwise buffer by a generic key or single records, or not "
                  "at all."),
              true};
    int leading = 0;
    while (leading < key_.fields && given(leading) == Given::equals) ++leading;
    // The database sees a write from a work area as one with the whole key in its WHERE.
    if (access_.kind == SqlAccess::Kind::write_rows ||
        (access_.origin == SqlOrigin::traced && leading == key_.fields && leading > 0))
      return {invalidates_part, buffering_.type == BufferType::single
                                    ? say("It invalidates only its rows.")
                                    : say("It invalidates only the areas of its rows.")};
    if (buffering_.type == BufferType::single && (access_.origin == SqlOrigin::abap || !table_.keys.empty()))
      return {invalidates_table,
              say("A write by WHERE invalidates all single records, even if it gives the whole key."),
              say("Write from a work area or an internal table.")};
    if (table_.keys.empty()) return {unknown, say("The table's key is not known.")};
    if (leading > key_.client_fields())
      return {invalidates_part, say("It invalidates the areas that match the key fields that it gives.")};
    if (access_.has_dynamic_where || !access_.doubt.empty() ||
        (leading < key_.fields && given(leading) == Given::range_table))
      return {unknown, say("Which areas it invalidates is known only at run time.")};
    return {invalidates_table,
            say("It gives no start of the generic key with =, so it invalidates all areas."),
            say("Give the generic key, or write from a work area.")};
  }

  const SqlAccess& access_;
  const TableFacts& table_;
  Release release_;
  Buffering buffering_;
  KeyShape key_;
  Message doubt_;
};

}  // namespace

Phrase word_for(SqlVerdict::Kind kind) {
  constexpr std::array words{say("unnoticed"),
                             say("bypasses"),
                             say("invalidates table"),
                             say("scans"),
                             say("cannot be judged"),
                             say("invalidates part"),
                             say("loads"),
                             say("uses"),
                             say("not buffered")};
  return words[static_cast<std::size_t>(kind)];
}

SqlVerdict judge(const SqlAccess& access, const TableFacts& table, Release release) {
  return Judge(access, table, release).verdict();
}

}  // namespace basiscope
