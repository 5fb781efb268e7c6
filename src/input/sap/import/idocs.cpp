#include "sap/idoc_status.hpp"
#include "sap/import/shared_values.hpp"
#include "sap/import/tables.hpp"
#include "util/number.hpp"

namespace basiscope {
namespace {

constexpr std::int64_t any_32_bits = std::numeric_limits<std::uint32_t>::max();

std::uint32_t client_in(FieldReader& row, const Column& client) {
  return static_cast<std::uint32_t>(row.integer(client, 999).value_or(IdocKey::no_client));
}

std::uint32_t status_in(FieldReader& row, const Column& status) {
  row.required(status);
  return static_cast<std::uint32_t>(row.integer(status, 99).value_or(0));
}

/// 0 if it is cut short.
std::uint64_t idoc_number(FieldReader& row, const Column& number, const Import& in) {
  constexpr std::int64_t largest = 9'999'999'999'999'999;
  const std::string_view cell = row.required(number);
  if (cell.size() == 16 && is_eight_digits(word_at(cell.data())) && is_eight_digits(word_at(&cell[8])))
    return value_of_eight(word_at(cell.data())) * 100'000'000 + value_of_eight(word_at(&cell[8]));
  // A spreadsheet strips all leading zeros, and a narrow column the last digits.
  if (constexpr std::size_t usual_width = 10;
      cell.size() >= usual_width && cell.size() < 16 && cell.front() == '0' && all_digits(cell)) {
    in.notes.has_cut_key = true;
    return 0;
  }
  if (has_exponent(cell)) row.reject(number, say("this is not an IDoc number"), spreadsheet_damage);
  return static_cast<std::uint64_t>(row.integer(number, largest).value_or(0));
}

/// Those of `columns` that were exported, as `IdocStatusRow` keeps them.
Name variables_in(FieldReader& row, const std::array<Column, 4>& columns) {
  std::string all;
  for (const Column& column : columns) {
    if (!column) break;
    all.append(row.text(column)).push_back(IdocStatusRow::end_of_variable);
  }
  return all.empty() ? Name::none : row.intern(all);
}

/// As `import_records`, for a table so large that its records refer to a list of the `Kind`s that they share.
/// `decode` is given the row and its kind.
template <class Record, class Kind, class DecodeKind, class Decode>
PumpResult import_with_kinds(const Import& in, std::vector<Record>& records, std::vector<Kind>& kinds,
                             std::initializer_list<std::string_view> kind_fields, DecodeKind decode_kind,
                             Decode decode) {
  struct Shared {
    std::vector<Record>& records;
    std::size_t before;
    DistinctList<Kind> kinds;
    DecodeKind decode_kind;
    Decode decode;
  };
  struct Worker final : ChunkWorker {
    const Import& in;
    Shared& shared;
    CellMemo<Kind> memo;
    Names names;
    std::vector<Record> part;

    Worker(const Import& from, Shared& to, std::initializer_list<std::string_view> fields)
        : in(from), shared(to), memo(from, fields) {}
    [[gnu::flatten]] void convert(Chunk& chunk) override {
      names.clear();
      memo.clear();
      part.clear();
      const auto decode_row = [&](FieldReader& row) {
        const std::uint32_t kind = memo.index(row, std::cref(shared.decode_kind));
        Record record = row.failed() ? Record() : shared.decode(row, memo.values[kind]);
        record.kind = kind;
        return record;
      };
      decode_rows(in, chunk, names, decode_row, [&](const Record& record) {
        if (memo.values[record.kind].weight > 0) part.push_back(record);
      });
    }
    void commit(double progress) override {
      const std::vector<Name> adopted_names = in.snapshot.names.adopt(names);
      const std::vector<std::uint32_t> adopted = shared.kinds.adopt(memo.values, adopted_names);
      for (Record& record : part) {
        record.kind = adopted[record.kind];
        if constexpr (requires { record.names(); }) rename(record, adopted_names);
      }
      append_chunk(shared.records, part, shared.before, progress);
      in.progress(progress);
    }
  };
  Shared shared{records, records.size(), DistinctList(kinds), decode_kind, decode};
  return pump(in.table, in.options.threads,
              [&] { return std::make_unique<Worker>(in, shared, kind_fields); });
}

}  // namespace

PumpResult import_idocs(const Import& in) {
  const auto decode_kind = [&in, client = in["MANDT"], status = in["STATUS"], direction = in["DIRECT"],
                            type = in["MESTYP"], sender = in["SNDPRN"], receiver = in["RCVPRN"],
                            partner = in["PARTNER"], time = in["CRETIM"], segments = in["MAXSEGNUM"],
                            weight = in[count_field]](FieldReader& row) {
    const std::uint32_t code = status_in(row, status);
    const std::int64_t rows = row.weight(weight);
    const std::string_view way = row.text(direction);
    const bool inbound = way == "1" || way == "2" ? way == "2" : is_inbound_status(code);
    // An extract has counts by day beside those by hour.
    const bool timed = time && (!weight || !row.text(time).empty());
    return IdocKind{row.code(type),
                    row.name(partner   ? partner
                             : inbound ? sender
                                       : receiver),
                    row.name(inbound ? receiver : sender),
                    client_in(row, client),
                    code,
                    inbound ? 1U : 0U,
                    in.input,
                    timed ? 1U : 0U,
                    rows,
                    weight ? row.sum(segments, rows) : 0};
  };
  const auto decode = [&in, number = in["DOCNUM"], date = in["CREDAT"], time = in["CRETIM"],
                       segments = in[count_field] ? Column() : in["MAXSEGNUM"]](FieldReader& row,
                                                                                const IdocKind& kind) {
    return Idoc{{idoc_number(row, number, in), kind.client},
                row.latest_moment(date, kind.timed != 0 ? time : Column()),
                0,
                static_cast<std::uint32_t>(row.sum(segments, 1, any_32_bits))};
  };
  return import_with_kinds(
      in, in.snapshot.idocs.controls, in.snapshot.idocs.kinds,
      {"MANDT", "STATUS", "DIRECT", "MESTYP", "SNDPRN", "RCVPRN", "PARTNER", count_field,
       in[count_field] ? "MAXSEGNUM" : count_field, in[count_field] ? "CRETIM" : count_field},
      decode_kind, decode);
}

PumpResult import_idoc_statuses(const Import& in) {
  const auto decode_kind = [&in, status = in["STATUS"], id = in["STAMID"], number = in["STAMNO"],
                            text = in["STATXT"], weight = in[count_field]](FieldReader& row) {
    return IdocMessage{
        row.text(id).empty() ? Name::none : row.intern(trim(row.code_text(id) + ' ' + row.code_text(number))),
        row.name(text), status_in(row, status), in.input, row.weight(weight)};
  };
  const auto decode = [&in, client = in["MANDT"], number = in["DOCNUM"], counter = in["COUNTR"],
                       date = in["LOGDAT"], time = in["LOGTIM"], is_counted = bool(in[count_field]),
                       variables = std::array{in["STAPA1"], in["STAPA2"], in["STAPA3"], in["STAPA4"]}](
                          FieldReader& row, const IdocMessage& kind) {
    const bool is_error = idoc_status(kind.status).kind == IdocStatusInfo::Class::error;
    // A counter of 0 is still a counter.
    const std::optional<std::int64_t> nth = row.integer(counter, any_32_bits - 1);
    return IdocStatusRow{{idoc_number(row, number, in), client_in(row, client)},
                         static_cast<std::uint32_t>(nth.value_or(-1) + 1),
                         row.latest_moment(date, is_counted && row.text(time).empty() ? Column() : time),
                         0,
                         is_error ? variables_in(row, variables) : Name::none};
  };
  return import_with_kinds(in, in.snapshot.idocs.statuses, in.snapshot.idocs.messages,
                           {"STATUS", "STAMID", "STAMNO", "STATXT", count_field}, decode_kind, decode);
}

PumpResult import_idoc_segments(const Import& in) {
  const Column weight = in[count_field];
  return import_many(
      in, in.snapshot.idocs.segments, {"MANDT", count_field},
      [&, client = in["MANDT"]](FieldReader& row) {
        return IdocSegment{{0, client_in(row, client)}, 0, in.input, row.weight(weight)};
      },
      [&, number = in["DOCNUM"], counter = in["SEGNUM"], length = in["DTINT2"]](FieldReader& row,
                                                                                IdocSegment& segment) {
        segment = {{idoc_number(row, number, in), segment.key.client()},
                   weight ? 0 : static_cast<std::uint32_t>(row.small(counter)),
                   segment.input,
                   segment.weight,
                   {row.sum(length, segment.weight)}};
        return true;
      });
}

PumpResult import_status_rules(const Import& in) {
  return import_records(in, in.snapshot.idocs.rules,
                        [client = in["MANDT"], status = in["STATUS"], flag = in["ARCHFL"]](FieldReader& row) {
                          return StatusRule{client_in(row, client), status_in(row, status), row.flag(flag)};
                        });
}

}  // namespace basiscope
