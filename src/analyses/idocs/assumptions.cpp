#include "idocs/assumptions.hpp"

#include "facts/idoc_model.hpp"

namespace basiscope {

void add_idoc_assumptions(const Facts& facts, Report& report) {
  const IdocModel& model = facts.get<IdocModel>();
  const auto phrase = [](const IdocModel::RowSize& size) {
    return size.measured ? say("{bytes} (measured)", size.bytes) : say("{bytes} (assumed)", size.bytes);
  };
  Message sizes =
      say("IDoc sizes take these bytes per row, with indexes: EDIDC {control}, EDIDS {status} and EDID4 "
          "{segment}.",
          phrase(model.control_row), phrase(model.status_row), phrase(model.segment_row));
  if (!model.knows_segments())
    sizes.add(say("Each IDoc is given {segments:# segment|# segments}.", model.mean_segments()));
  report.assumptions.push_back(std::move(sizes));
  if (!model.is_measured())
    report.gaps.push_back(gap(say("How much space do the IDoc tables really take?"), TableId::table_sizes));
  const std::vector<std::string> clients = model.clients_without_rules();
  if (!clients.empty()) {
    report.warnings.push_back({.cause = say("STACUST has no rows of client {clients}, so there a status is "
                                            "archivable only if the other clients and the default agree",
                                            listed(clients, 5)),
                               .remedy = say("Export STACUST in that client.")});
  }
  if (!facts.data.idocs.rules.empty()) return;
  report.assumptions.emplace_back(
      say("IDocs count as archivable in the statuses 03, 12, 31, 33, 41, 53, 68 and 70. That default is "
          "unconfirmed, and customers change it."));
  report.gaps.push_back(gap(say("Which IDoc statuses can be archived?"), TableId::status_rules));
}

}  // namespace basiscope
