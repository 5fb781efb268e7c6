#include "idocs/worklist.hpp"

#include <fmt/core.h>

#include "idocs/error_text.hpp"
#include "sap/idoc_status.hpp"
#include "traffic/flows.hpp"

namespace basiscope {
namespace {

Value padded_id(std::uint64_t number, int digits) {
  return Value::of(fmt::format("{:0{}}", number, digits), Unit::id);
}

Value client_cell(std::uint32_t client) {
  return when(client != IdocKey::no_client, padded_id(client, 3));
}

struct CauseDraft {
  IdocCause cause;
  Name message_id{};
  /// A record and the number of IDocs, for each text with its variables.
  std::map<std::pair<Name, Name>, std::pair<const IdocStatusRow*, std::int64_t>> texts;
};

void choose_text(CauseDraft& draft, const Context& context) {
  std::map<std::string, std::int64_t> texts;
  for (const auto& [key, found] : draft.texts) texts[describe(*found.first, context)] += found.second;
  const auto commonest = std::max_element(texts.begin(), texts.end(),
                                          [](const auto& a, const auto& b) { return a.second < b.second; });
  if (commonest == texts.end()) return;
  draft.cause.text = commonest->first;
  draft.cause.variants = texts.size() - 1;
}

Value message_cell(const IdocCause& cause) {
  if (cause.text.empty()) return idoc_status(cause.kind->status).meaning;
  if (cause.variants == 0) return cause.text;
  return say("{text}, and {others:# variant|# variants} of it", cause.text, cause.variants);
}

std::vector<IdocCause> grouped_causes(std::span<const Idoc* const> idocs, bool by_flow,
                                      const Context& context) {
  const Snapshot& data = context.data;
  std::map<std::tuple<FlowKey, std::uint32_t, Name>, CauseDraft> drafts;
  for (const Idoc* idoc : idocs) {
    const IdocKind& kind = data.idocs.kinds[idoc->kind];
    const bool is_error = idoc_status(kind.status).kind == IdocStatusInfo::Class::error;
    const IdocStatusRow* const row = is_error ? status_row_of(*idoc, data.idocs) : nullptr;
    const IdocMessage message = row != nullptr ? data.idocs.messages[row->kind] : IdocMessage();
    CauseDraft& draft = drafts[{by_flow ? flow_of(kind) : FlowKey(), kind.status,
                                message.id != Name::none ? message.id : message.text}];
    IdocCause& cause = draft.cause;
    if (cause.kind == nullptr) cause.kind = &kind;
    cause.rows += kind.weight;
    if (idoc->created && (!cause.oldest || idoc->created < cause.oldest)) cause.oldest = idoc->created;
    cause.newest = std::max(cause.newest, idoc->created);
    cause.idocs.push_back(idoc);
    draft.message_id = message.id;
    if (row != nullptr)
      draft.texts.try_emplace({message.text, row->variables}, row, 0).first->second.second += kind.weight;
  }
  using Rank = std::tuple<std::int64_t, std::uint32_t, std::string, std::string, std::string, std::uint32_t>;
  std::multimap<Rank, IdocCause> ranked;
  for (auto& [key, draft] : drafts) {
    IdocCause& cause = draft.cause;
    const FlowKey& flow = std::get<FlowKey>(key);
    choose_text(draft, context);
    cause.remedy = remedy_for(cause.kind->status, data.names[draft.message_id]);
    const Rank rank(-cause.rows, cause.kind->status, cause.text, data.text(flow.partner),
                    data.text(flow.type), flow.client);
    ranked.emplace(rank, std::move(cause));
  }
  std::vector<IdocCause> causes;
  causes.reserve(ranked.size());
  for (auto& [rank, cause] : ranked) causes.push_back(std::move(cause));
  return causes;
}

/// Those that only wait for their next job come last.
std::vector<IdocCause> worklist_of(const IdocSurvey& survey, const Context& context) {
  std::vector<IdocCause> causes = grouped_causes(survey.open, true, context);
  const Seconds patience = scaled(context.facts.thresholds[outage_wait_hours], one_hour);
  std::stable_partition(causes.begin(), causes.end(), [&](const IdocCause& cause) {
    return idoc_status(cause.kind->status).kind == IdocStatusInfo::Class::error ||
           context.now - cause.oldest > patience;
  });
  return causes;
}

}  // namespace

Message number_ranges(std::span<const Idoc* const> idocs) {
  constexpr std::size_t most_ranges = 10;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> ranges;
  std::int64_t others = 0;
  for (const Idoc* idoc : idocs) {
    const std::uint64_t number = idoc->key.number();
    if (number == 0) continue;
    if (!ranges.empty() && number <= ranges.back().second + 1) {
      ranges.back().second = number;
    } else if (ranges.size() < most_ranges) {
      ranges.emplace_back(number, number);
    } else {
      ++others;
    }
  }
  std::vector<Value> parts;
  parts.reserve(ranges.size());
  for (const auto& [first, last] : ranges)
    parts.emplace_back(joined({padded_id(first, 1), when(last != first, padded_id(last, 1))}, "-"));
  const Message all = listed(std::move(parts));
  return others == 0 ? all : say("{ranges} and {others} more", all, others);
}

std::vector<IdocCause> causes_of(std::span<const Idoc* const> idocs, const Context& context) {
  return grouped_causes(idocs, false, context);
}

Message commonest_causes(std::span<const IdocCause> causes, std::size_t most) {
  std::vector<Value> parts;
  for (const IdocCause& cause : causes) {
    const Value status = padded_id(cause.kind->status, 2);
    parts.emplace_back(
        cause.text.empty() ? say("{rows} in status {status}", cause.rows, status_label(cause.kind->status))
        : cause.variants == 0
            ? say("{rows} in status {status} with “{text}”", cause.rows, status, cause.text)
            : say("{rows} in status {status} with texts such as “{text}”", cause.rows, status, cause.text));
  }
  return listed(std::move(parts), most);
}

void add_worklist(const Context& context, const IdocSurvey& survey, Report& report) {
  Table table{
      "idoc_worklist",
      idocs_section,
      say("Worklist: IDocs in error or waiting"),
      {{"partner", say("Partner")},
       {"type", say("Type")},
       {"status", say("Status")},
       {"rows", say("IDocs"), Unit::count},
       {"program", say("Program")},
       {"error_text", say("Message")},
       {"owner", say("Usual owner")},
       {"numbers", say("Numbers for BD87")},
       {"oldest", say("Oldest"), Unit::time},
       {"newest", say("Newest"), Unit::time, true},
       {"client", say("Client")}},
      say("Fix the cause first, and then process the IDocs again in BD87 or with the program. The owners "
          "are unconfirmed. RBDSYNEO and RBDSYNEI only go on despite the error.")};
  for (const IdocCause& cause : worklist_of(survey, context)) {
    if (table.rows.size() == context.row_limit) {
      ++table.left_out;
      continue;
    }
    const IdocKind& kind = *cause.kind;
    table.rows.push_back({context.text(kind.partner), context.text(kind.type), padded_id(kind.status, 2),
                          cause.rows, cause.remedy.program, message_cell(cause), cause.remedy.owner,
                          number_ranges(cause.idocs), context.time(cause.oldest), context.time(cause.newest),
                          client_cell(kind.client)});
  }
  report.add(std::move(table));
}

void add_open_idocs(const Context& context, const IdocSurvey& survey, Report& report) {
  const IdocData& idocs = context.data.idocs;
  Table table{"idoc_numbers",
              idocs_section,
              say("Each IDoc in error or waiting"),
              {{"idoc", say("IDoc")},
               {"client", say("Client")},
               {"partner", say("Partner")},
               {"type", say("Type")},
               {"status", say("Status")},
               {"created", say("Created"), Unit::time},
               {"error_text", say("Message")}},
              say("The highest numbers come first.")};
  std::int64_t numberless = 0;
  for (const Idoc* idoc : survey.open)
    numberless += idoc->key.number() == 0 ? idocs.kinds[idoc->kind].weight : 0;
  if (numberless > 0 && context.data.has(TableId::idocs, "DOCNUM"))
    report.warnings.push_back({.file = "EDIDC",
                               .cause = say("{idocs:# IDoc in error or waiting is|# IDocs in error or "
                                            "waiting are} only counted, and so in no list of numbers",
                                            numberless),
                               .remedy = say("Select them in BD87 by type, partner and status.")});
  for (auto each = survey.open.rbegin(); each != survey.open.rend() && (*each)->key.number() != 0; ++each) {
    if (table.rows.size() == context.row_limit) {
      ++table.left_out;
      continue;
    }
    const Idoc& idoc = **each;
    const IdocKind& kind = idocs.kinds[idoc.kind];
    const IdocStatusRow* const row = status_row_of(idoc, idocs);
    table.rows.push_back({padded_id(idoc.key.number(), 16), client_cell(kind.client),
                          context.text(kind.partner), context.text(kind.type), padded_id(kind.status, 2),
                          context.time(idoc.created), row != nullptr ? describe(*row, context) : ""});
  }
  report.add(std::move(table));
}

}  // namespace basiscope
