#include "analysis/unjudged_rows.hpp"

#include "options/options.hpp"

namespace basiscope {

Message whole_setting(TableId table) {
  const std::string_view name = spec_of(table).name;
  return either(joined({options::whole.message(), name}, " "),
                say("{setting} for {table}", options::whole, name));
}

void note_selection(const Snapshot& data, TableId table, Report& report) {
  const Coverage& coverage = data.coverage(table);
  const std::string name(spec_of(table).name);
  report.scrutiny.note_blind_spot(coverage.may_hide_failures());
  if (coverage.until)
    report.gaps.push_back(
        {say("What has happened in {table} since {time}? The later exports are selections.", name,
             data.local(coverage.until)),
         name,
         say("Add a whole export of {table}. If the latest is one, add it again with {whole}.", name,
             whole_setting(table))});
  if (!coverage.is_selection()) return;
  report.gaps.push_back(
      {say("What is in the rest of {table}? The export is a selection: {reason}.", name, coverage.reason()),
       name,
       coverage.proof == Coverage::Proof::source
           ? say("Let the extractor or collect read all of it.")
           : say("Export {table} without any condition or limit. If this is all of it, say so with {whole}.",
                 name, whole_setting(table)),
       coverage.may_hide_failures()});
}

void note_unseen_failures(const Snapshot& data, const TablesJudged& choice,
                          const std::vector<std::string>& clients, Report& report) {
  const UnseenFailures unseen(data, choice, clients);
  report.scrutiny.note_blind_spot(unseen.any());
  for (const TableId table : unseen.left_out) {
    const std::string name(spec_of(table).name);
    report.gaps.push_back(
        {table == TableId::number_ranges
             ? say("Does a number range run out? The last attempt to read all of NRIV did not succeed.")
             : say("Does {table} show failures? The last attempt to read all of it did not succeed.", name),
         name, say("Give the extractor or collect the time and the right to read it."), true});
  }
  if (unseen.lacks_a_client)
    report.gaps.push_back(
        {say("What has failed in other clients? The extract has {tables} of client {client} only.",
             listed(unseen.of_one_client), unseen.client),
         std::string(unseen.of_one_client.front()), say("Run the extractor for all clients."), true});
  else if (!unseen.of_one_client.empty() && clients.empty())
    report.assumptions.push_back(
        say("The extract has {tables} of client {client} only. The other clients are taken to be unused, "
            "since they run no jobs.",
            listed(unseen.of_one_client), unseen.client));
}

void note_lack_of_failures(const Snapshot& data, TableId table, Report& report) {
  const Coverage& coverage = data.coverage(table);
  if (coverage.proof >= Coverage::Proof::row_count || !coverage.has_all_outcomes()) return;
  const std::string name(spec_of(table).name);
  report.gaps.push_back(
      {say("Has nothing failed, or does the export of {table} leave failures out?", name), name,
       say("Export it in all statuses. If you did, say so with {whole}.", whole_setting(table))});
}

}  // namespace basiscope
