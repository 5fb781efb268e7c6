#include "idocs/analyse.hpp"

#include "analysis/unjudged_rows.hpp"
#include "checks/idocs.hpp"
#include "facts/object_sizes.hpp"
#include "idocs/assumptions.hpp"
#include "idocs/worklist.hpp"
#include "options/options.hpp"
#include "report/bounds.hpp"
#include "sap/idoc_status.hpp"

namespace basiscope {
namespace {

void check_idoc_filter(const Snapshot& data, const VolumeFilter& filter) {
  const auto has = [&](const char* field) { return data.has(TableId::idocs, field); };
  need_column(options::idoc_status, filter.statuses, has("STATUS"), say("STATUS of EDIDC"));
  need_column(options::type, filter.types, has("MESTYP"), "MESTYP");
  need_column(options::partner, filter.partners, has("PARTNER") || has("SNDPRN") || has("RCVPRN"),
              say("SNDPRN or RCVPRN"));
  need_column(options::client, filter.clients, has("MANDT"), "MANDT");
  need_time_column(filter, has("CREDAT"), "CREDAT");
}

void note_idoc_limits(const Snapshot& data, const IdocSurvey& survey, Report& report) {
  report.scrutiny.note_matches(survey.total.rows);
  report.scrutiny.note_check(!survey.ages.days().empty());
  note_selection(data, TableId::idocs, report);
  if (survey.total.errors == 0 && !survey.is_filtered()) note_lack_of_failures(data, TableId::idocs, report);
  const auto newest = [&](TableId table) {
    return data.dates.contains(table) ? data.dates.at(table).newest : UtcTime();
  };
  const auto is_later_error = [&](const IdocStatusRow& row) {
    return row.time - newest(TableId::idocs) > one_sitting &&
           idoc_status(data.idocs.messages[row.kind].status).kind == IdocStatusInfo::Class::error;
  };
  // The extractor and collect vouch for the time after the last IDoc.
  if (newest(TableId::idocs) && data.coverage(TableId::idocs).proof != Coverage::Proof::source &&
      std::any_of(data.idocs.statuses.begin(), data.idocs.statuses.end(), is_later_error)) {
    report.scrutiny.note_blind_spot(true);
    report.gaps.push_back(
        gap(say("Which IDocs have failed lately? EDIDS has errors from after the last IDoc of EDIDC."),
            TableId::idocs));
  }
  if (!data.has(TableId::idocs, "CREDAT"))
    report.gaps.push_back(gap(say("How old are the IDocs?"), TableId::idocs, "CREDAT"));
}

void add_idoc_tables(const Context& context, const IdocSurvey& survey, const BreakdownStyle& style,
                     Report& report) {
  std::map<Name, Amount> types;
  std::map<Name, Amount> partners;
  std::map<bool, Amount> outbound;
  std::map<std::uint32_t, Amount> statuses;
  for (std::size_t i = 0; i < survey.kinds.size(); ++i) {
    if (survey.kinds[i].amount.rows == 0) continue;
    const IdocKind& kind = context.data.idocs.kinds[i];
    for (Amount* sum :
         {&types[kind.type], &partners[kind.partner], &outbound[kind.inbound == 0], &statuses[kind.status]})
      *sum += survey.kinds[i].amount;
  }
  report.add(breakdown_of(by_text(types, context.data), style, {"type", say("Message type")},
                          say("IDocs by message type"), context));
  report.add(breakdown_of(by_text(partners, context.data), style, {"partner", say("Partner")},
                          say("IDocs by partner"), context));
  report.add(breakdown_of(outbound, style, {"direction", say("Direction")}, say("IDocs by direction"),
                          context, [](bool is_out) { return is_out ? say("outbound") : say("inbound"); }));
  report.add(breakdown_of(statuses, style, {"status", say("Status")}, say("IDocs by status"), context,
                          status_label));
  report.add(survey.ages.table(style));
  report.add(survey.ages.chart(style));

  if (survey.errors.size() == survey.errors.count("")) return;
  Table table{"idoc_errors",
              idocs_section,
              say("IDocs in error by their message"),
              {{"message", say("Message")},
               {"rows", say("IDocs"), Unit::count},
               {"oldest", say("Oldest"), Unit::time},
               {"types", say("Message types")}}};
  for (const auto& [message, found] :
       largest_first(survey.errors, &IdocSurvey::Errors::idocs, context, table)) {
    table.rows.push_back({name_or(message, say("(not in the export of EDIDS)")), found.idocs,
                          when(found.oldest != UtcTime::max(), context.time(found.oldest)),
                          largest_of(found.types, 3)});
  }
  report.add(std::move(table));
}

}  // namespace

void check_idoc_traffic(const Context& context, const VolumeFilter& filter, Report& report) {
  const IdocSurvey survey(context, filter);
  note_idoc_limits(context.data, survey, report);
  report.metrics.push_back(
      {{"idocs.errors", say("IDocs in error"), survey.total.errors}, idocs_section, Metric::Rank::headline});
  for (IdocCheck* check : {checks::idoc_outage, checks::idoc_stuck, checks::idoc_error_backlog})
    check(context, survey, report);
}

void analyse_idocs(const Context& context, const VolumeFilter& filter, std::vector<ExplainedSize>& explained,
                   Report& report, bool asked_for) {
  const Snapshot& data = context.data;
  check_idoc_filter(data, filter);
  check_unjudged_rows(data, Area::idocs, report);
  const IdocModel& model = context.facts.get<IdocModel>();
  const IdocSurvey survey(context, filter);
  const auto add = [&](NamedValue fact, Metric::Rank rank = Metric::Rank::detail, bool measured = true) {
    report.metrics.push_back(
        {std::move(fact), idocs_section, rank, measured ? Metric::Basis::measured : Metric::Basis::assumed});
  };
  if (data.has(TableId::idocs)) {
    const bool are_bounds = context.facts.get<ObjectSizes>().are_bounds(TableId::idocs);
    const bool is_memory = model.all().database.count == 0 && model.all().memory.count > 0;
    add({"idocs.rows", say("IDocs"), survey.total.rows}, Metric::Rank::headline);
    add({"idocs.errors", say("IDocs in error"), survey.total.errors}, Metric::Rank::headline);
    add({"idocs.bytes", is_memory ? say("IDoc size in memory") : say("IDoc size on disk"),
         at_most(are_bounds, survey.total.bytes)},
        Metric::Rank::headline, model.is_measured());
    add({"idocs.not_archivable", say("Not archivable"), survey.total.blocked}, Metric::Rank::detail,
        !data.idocs.rules.empty());
    add_idoc_assumptions(context.facts, report);
    note_idoc_limits(data, survey, report);
    add_worklist(context, survey, report);
    if (asked_for) add_open_idocs(context, survey, report);
    add_idoc_tables(context, survey,
                    {"idocs", say("IDocs"), idocs_section, say("Not archivable"), model.knows_segments(),
                     true, are_bounds, label_of(is_memory ? Space::memory : Space::disk)},
                    report);
  } else {
    report.gaps.push_back(gap(say("How many IDocs are there, and which are in error?"), TableId::idocs));
  }
  if (model.segments > 0 && (model.knows_segments() || !filter.active()))
    add({"idocs.segments", say("Data records"), filter.active() ? survey.total.segments : model.segments});
  for (IdocCheck* check : checks::of_idocs) check(context, survey, report);

  if (filter.active()) return;
  const std::int64_t whole_statuses = model.status_rows >= model.idocs ? model.status_rows : 0;
  for (const auto& [table, rows, size] : {std::tuple("EDIDC", model.idocs, model.control_row),
                                          std::tuple("EDIDS", whole_statuses, model.status_row),
                                          std::tuple("EDID4", model.segments, model.segment_row)})
    explained.push_back({table, rows, {rows * size.expected}});
}

}  // namespace basiscope
