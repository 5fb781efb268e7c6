#pragma once

#include "analysis/breakdown.hpp"
#include "traffic/outages.hpp"

/// What the findings on outages of IDocs and of PI/PO messages have in common.
namespace basiscope {

/// The outages of each message type or interface, by its name, the worst first.
using OutagesByType = std::map<std::string, std::vector<const Outage*>>;
OutagesByType by_type(std::vector<const Outage*> outages, const Snapshot& data);

/// Whether the filter asks for traffic that has stopped. That has no status, and lasts until now.
bool asks_for_stop(const Outage& outage, const VolumeFilter& filter, const Snapshot& data);

/// With its severity, summary and evidence. `outages` are those of one type.
Finding outage_finding(const Rule& rule, std::string subject, std::span<const Outage* const> outages,
                       const Context& context);

/// Says which outages the export cannot show, and which waits were excused.
void note_outage_limits(const Outages& outages, const Context& context, Report& report);

}  // namespace basiscope
