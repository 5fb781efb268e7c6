#include "history/export_outline.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace basiscope {
namespace {

using Covers = decltype(ExportOutline::covers);

Covers coverage_of(const Snapshot& data, TableId table) {
  Covers covers;
  std::set<std::uint32_t> clients;
  const auto add = [&](const auto& records, auto scope_of, auto item_of) {
    for (const auto& record : records)
      covers.emplace(data.text(std::invoke(scope_of, record)), data.text(std::invoke(item_of, record)));
  };
  const auto any = [](const auto& /*record*/) { return Name::none; };
  switch (table) {
    case TableId::idocs:
      for (const IdocKind& kind : data.idocs.kinds) clients.insert(kind.client);
      break;
    case TableId::idoc_statuses:
      for (const IdocStatusRow& row : data.idocs.statuses) clients.insert(row.key.client());
      break;
    case TableId::idoc_segments:
      for (const IdocSegment& row : data.idocs.segments) clients.insert(row.key.client());
      break;
    case TableId::status_rules:
      for (const StatusRule& rule : data.idocs.rules) clients.insert(rule.client);
      break;
    case TableId::processes: add(data.processes, &WorkProcess::instance, any); break;
    case TableId::log_list:
      add(data.log_messages, any, [](const LogMessage& line) { return line.job.name; });
      break;
    case TableId::traffic: add(data.traffic, &Traffic::component, any); break;
    case TableId::table_sizes: add(data.table_sizes, any, &TableSize::table); break;
    case TableId::table_calls: add(data.buffers.calls, &TableCalls::server, &TableCalls::table); break;
    case TableId::buffer_gauges: add(data.buffers.gauges, &BufferGauge::server, any); break;
    case TableId::technical_settings: add(data.buffers.settings, any, &TechnicalSettings::table); break;
    case TableId::table_classes: add(data.buffers.classes, any, &TableClass::table); break;
    case TableId::table_fields:
    case TableId::abapgit_tables: add(data.buffers.fields, any, &TableField::table); break;
    default: break;
  }
  if (const HeaderTable* header = header_of(table); header != nullptr && header->has_client) {
    std::set<Name> names;
    for (const HeaderRow& row : data.rows_of(header->area)) {
      if (row.table == table) names.insert(row.subkey);
    }
    for (const Name client : names)
      covers.emplace(client == Name::none ? "" : "client " + data.text(client), "");
  }
  for (const std::uint32_t client : clients)
    covers.emplace(client == IdocKey::no_client ? "" : fmt::format("client {:03}", client), "");
  return covers;
}

/// Those that a file of counts stands for, where the table is an area's main one.
std::int64_t rows_of(const Snapshot& data, TableId table) {
  std::int64_t rows = 0;
  if (table == TableId::idocs) {
    for (const Idoc& idoc : data.idocs.controls) rows += data.idocs.kinds[idoc.kind].weight;
  } else if (table == TableId::spool) {
    for (const SpoolRequest& request : data.spool) rows += request.weight;
  } else if (const HeaderTable* header = header_of(table)) {
    for (const HeaderRow& row : data.rows_of(header->area)) rows += row.table == table ? row.weight : 0;
  } else {
    for (const InputFile& input : data.inputs) rows += input.table == table ? input.tally.used : 0;
  }
  return rows;
}

}  // namespace

ExportOutline::ExportOutline(const Snapshot& data, TableId table)
    : covers(coverage_of(data, table)),
      dates(data.dates.contains(table) ? data.dates.at(table) : RowDates()),
      rows(rows_of(data, table)) {}

bool ExportOutline::overlaps(const ExportOutline& other) const {
  std::set<std::string_view> items;
  for (const auto& [scope, item] : other.covers) items.insert(item);
  return covers.empty() || other.covers.empty() ||
         std::any_of(covers.begin(), covers.end(), [&](const auto& each) {
           return other.covers.contains(each) || other.covers.contains({"", each.second}) ||
                  (each.first.empty() && items.contains(each.second));
         });
}

std::set<std::string> ExportOutline::lacking_in(const ExportOutline& other) const {
  std::set<std::string> lacking;
  for (const auto& [scope, item] : covers) lacking.insert(scope.empty() ? "the rest of the system" : scope);
  for (const auto& [scope, item] : other.covers) {
    if (scope.empty()) return {};
    lacking.erase(scope);
  }
  return other.covers.empty() ? std::set<std::string>() : lacking;
}

std::strong_ordering ExportOutline::compare_rows(const ExportOutline& other, const Zone& zone) const {
  if (!dates.newest || !other.dates.newest) return std::strong_ordering::equal;
  const auto is_day_alone = [&](UtcTime time) {
    return time.time_of_day() == one_day - 1 || zone.to_local(time).time_of_day() == one_day - 1;
  };
  const bool by_day = is_day_alone(dates.newest) || is_day_alone(other.dates.newest);
  const auto order = [&](const RowDates& of) {
    return std::pair(by_day ? of.newest.day() : of.newest.seconds(), of.rows_of_newest_day);
  };
  return order(dates) <=> order(other.dates);
}

ExportOutline& ExportOutline::operator+=(const ExportOutline& other) {
  covers.insert(other.covers.begin(), other.covers.end());
  rows += other.rows;
  const auto rows_of_day = [&](const RowDates& of) {
    return of.newest.day() == std::max(dates.newest, other.dates.newest).day() ? of.rows_of_newest_day : 0;
  };
  dates = {std::max(dates.newest, other.dates.newest), rows_of_day(dates) + rows_of_day(other.dates)};
  return *this;
}

}  // namespace basiscope
