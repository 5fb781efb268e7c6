#include "idocs/analyse.hpp"

#include "analysis/table_sizes.hpp"
#include "analysis/unjudged_rows.hpp"
#include "facts/idoc_model.hpp"
#include "idocs/assumptions.hpp"
#include "idocs/checks.hpp"

namespace basiscope {
namespace {

void check_idoc_filter(const Snapshot& data, const VolumeFilter& filter) {
  const auto has = [&](const char* field) { return data.has(TableId::idocs, field); };
  need_column(!filter.statuses.empty(), has("STATUS"), "--status", "STATUS of EDIDC");
  need_column(!filter.types.empty(), has("MESTYP"), "--type", "MESTYP");
  need_column(!filter.partners.empty(), has("PARTNER") || has("SNDPRN") || has("RCVPRN"), "--partner",
              "SNDPRN or RCVPRN");
  need_column(!filter.clients.empty(), has("MANDT"), "--client", "MANDT");
  need_column(filter.since || filter.until, has("CREDAT"), "a filter by time", "CREDAT");
}

void add_idoc_tables(const Context& context, const IdocModel& model, const IdocSurvey& survey,
                     Report& report) {
  const Snapshot& data = context.data;
  const BreakdownStyle style{"idocs", "IDocs", idocs_section, "Not archivable", model.knows_segments()};
  const auto add = [&](const TableColumn& by, const std::function<std::string(const IdocKind&)>& group_of) {
    std::map<std::string, Amount> amounts;
    for (std::size_t i = 0; i < survey.kinds.size(); ++i) {
      if (survey.kinds[i].amount.rows > 0) amounts[group_of(data.idocs.kinds[i])] += survey.kinds[i].amount;
    }
    add_breakdown(style, by, amounts, context, report);
  };
  add({"type", say("Message type")}, [&](const IdocKind& kind) { return data.text(kind.type); });
  add({"partner", say("Partner")}, [&](const IdocKind& kind) { return data.text(kind.partner); });
  add({"direction", say("Direction")},
      [](const IdocKind& kind) { return kind.inbound != 0 ? "inbound" : "outbound"; });
  add({"status", say("Status")}, [](const IdocKind& kind) { return status_label(kind.status); });
  survey.ages.report_to(style, report);

  if (survey.errors.size() == survey.errors.count("")) return;
  Table table{"idoc_errors",
              idocs_section,
              say("IDocs in error by their message"),
              {{"message", say("Message")},
               {"rows", say("IDocs"), Unit::count},
               {"oldest", say("Oldest"), Unit::time},
               {"types", say("Message types")}}};
  std::vector<std::pair<std::string, IdocSurvey::Errors>> ranked(survey.errors.begin(), survey.errors.end());
  keep_first(ranked, context.row_limit, table, [](const auto& a, const auto& b) {
    return std::tie(b.second.idocs, a.first) < std::tie(a.second.idocs, b.first);
  });
  for (const auto& [message, found] : ranked) {
    table.rows.push_back({message.empty() ? "(not in the export of EDIDS)" : message, found.idocs,
                          when(found.oldest != UtcTime::max(), context.time(found.oldest)),
                          largest_of(found.types, 3)});
  }
  report.add(std::move(table));
}

}  // namespace

void analyse_idocs(const Context& context, const IdocSettings& settings, const VolumeFilter& filter,
                   Report& report) {
  const Snapshot& data = context.data;
  check_idoc_filter(data, filter);
  check_unjudged_rows(data, Area::idocs, report);
  const IdocModel& model = context.facts.get<IdocModel>();
  const IdocSurvey survey(context, model, settings, filter);
  const auto add = [&](NamedValue fact, Metric::Rank rank = Metric::Rank::detail, bool measured = true) {
    report.metrics.push_back(
        {std::move(fact), idocs_section, rank, measured ? Metric::Basis::measured : Metric::Basis::assumed});
  };
  if (data.has(TableId::idocs)) {
    add({"idocs.rows", say("IDocs"), survey.total.rows}, Metric::Rank::headline);
    add({"idocs.errors", say("IDocs in error"), survey.total.errors}, Metric::Rank::headline);
    add({"idocs.bytes", say("IDoc size"), survey.total.bytes}, Metric::Rank::headline, model.is_measured());
    add({"idocs.not_archivable", say("Not archivable"), survey.total.blocked}, Metric::Rank::detail,
        !data.idocs.rules.empty());
    add_idoc_assumptions(context.facts, report);
    report.matched_rows += survey.total.rows;
    report.is_checked = report.is_checked || !survey.ages.days().empty();
    note_selection(data, TableId::idocs, report);
    if (survey.total.errors == 0 && !filter.active()) note_lack_of_failures(data, TableId::idocs, report);
    if (!data.has(TableId::idocs, "CREDAT"))
      report.gaps.push_back(gap("How old are the IDocs?", TableId::idocs, "CREDAT"));
    check_idoc_backlogs(context, settings, survey, report);
    check_bulk_loads(context, settings, survey, report);
    add_idoc_tables(context, model, survey, report);
  } else {
    report.gaps.push_back(gap("How many IDocs are there, and which are in error?", TableId::idocs));
  }
  if (model.segments > 0 && (model.knows_segments() || !filter.active()))
    add({"idocs.segments", say("Data records"), filter.active() ? survey.total.segments : model.segments});
  if (data.has(TableId::idoc_statuses)) {
    add({"idocs.status_rows", say("Status records"),
         check_retry_loops(context, settings, survey, filter.active(), report)});
  } else {
    report.gaps.push_back(
        gap("Why do IDocs fail, and are some retried without end?", TableId::idoc_statuses));
  }

  if (filter.active()) return;
  const std::int64_t whole_statuses = model.status_rows >= model.idocs ? model.status_rows : 0;
  for (const auto& [table, rows, size] : {std::tuple("EDIDC", model.idocs, model.control_row),
                                          std::tuple("EDIDS", whole_statuses, model.status_row),
                                          std::tuple("EDID4", model.segments, model.segment_row)})
    check_table_size({table, rows, {rows * size.expected}}, data, report);
}

}  // namespace basiscope
