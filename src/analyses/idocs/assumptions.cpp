#include "idocs/assumptions.hpp"

#include <fmt/format.h>

#include "facts/idoc_model.hpp"
#include "util/text.hpp"

namespace basiscope {

void add_idoc_assumptions(const Facts& facts, Report& report) {
  const IdocModel& model = facts.get<IdocModel>();
  const auto phrase = [](const IdocModel::RowSize& size) {
    return fmt::format("{} ({})", format_count(size.bytes), size.measured ? "measured" : "assumed");
  };
  report.assumptions.push_back(
      fmt::format("IDoc sizes take these bytes per row, with indexes: EDIDC {}, EDIDS {} and EDID4 {}.{}",
                  phrase(model.control_row), phrase(model.status_row), phrase(model.segment_row),
                  model.knows_segments()
                      ? ""
                      : fmt::format(" Each IDoc is given {}.", counted(model.mean_segments(), "segment"))));
  if (!model.is_measured())
    report.gaps.push_back(gap("How much space do the IDoc tables really take?", TableId::table_sizes));
  const std::vector<std::string> clients = model.clients_without_rules();
  if (!clients.empty()) {
    report.warnings.push_back(
        {.cause = fmt::format("STACUST has no rows of client {}, so there a status is archivable only if the "
                              "other clients and the default agree",
                              join_some(clients, 5)),
         .remedy = say("Export STACUST in that client.")});
  }
  if (!facts.data.idocs.rules.empty()) return;
  report.assumptions.emplace_back(
      "IDocs count as archivable in the statuses 03, 12, 31, 33, 41, 53, 68 and 70. That default is "
      "unconfirmed, and customers change it.");
  report.gaps.push_back(gap("Which IDoc statuses can be archived?", TableId::status_rules));
}

}  // namespace basiscope
