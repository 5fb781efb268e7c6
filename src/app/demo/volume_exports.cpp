#include "demo/volume_exports.hpp"

#include <fmt/core.h>

#include <utility>

#include "demo/sample_jobs.hpp"
#include "demo/sheet.hpp"

namespace basiscope {
namespace {

struct SampleFlow {
  const char* type;
  const char* partner;
  bool inbound;
  std::int64_t per_day;
  std::int64_t segments;
};

/// The old days come as counts, as from a GROUP BY; the IDocs that did not get through come as rows.
std::vector<SampleFile> idoc_exports(Random& random, SampleSheet& sizes) {
  constexpr std::int64_t days = 180;
  constexpr std::int64_t bulk_day = 45;
  constexpr std::array<SampleFlow, 4> flows{{{"ORDERS", "EDI_HUB", true, 9000, 30},
                                             {"INVOIC", "TAX_PORTAL", false, 6000, 45},
                                             {"DESADV", "CARRIER_1", false, 5000, 22},
                                             {"MATMAS", "MDMCLNT100", true, 1500, 60}}};
  SampleSheet counts{{{"MANDT", "CREDAT", "MESTYP", "PARTNER", "STATUS", "COUNT(*)", "SUM(MAXSEGNUM)"}}};
  SampleSheet open{
      {{"MANDT", "DOCNUM", "STATUS", "DIRECT", "MESTYP", "SNDPRN", "CREDAT", "CRETIM", "MAXSEGNUM"}}};
  SampleSheet statuses{
      {{"MANDT", "DOCNUM", "LOGDAT", "LOGTIM", "COUNTR", "STATUS", "STAMID", "STAMNO", "STATXT", "STAPA1"}}};
  std::int64_t idocs = 0;
  std::int64_t segments = 0;
  const auto add_open = [&](LocalTime time, const SampleFlow& flow, const char* status, std::int64_t tries,
                            const char* number, const char* text, const char* variable) {
    const std::string idoc = fmt::format("{:016}", 7'000'000 + open.rows.size());
    open.rows.push_back({"100", idoc, status, "2", flow.type, flow.partner, shown_date(time),
                         shown_time(time), std::to_string(flow.segments)});
    for (std::int64_t i = 0; i < tries; ++i, time = time + 15 * one_minute)
      statuses.rows.push_back({"100", idoc, shown_date(time), shown_time(time), std::to_string(i + 1), status,
                               *number == '\0' ? "" : "ZEDI", number, text, variable});
  };
  add_open(sample_now - 6 * one_day, flows[0], "51", 570, "004", "Customer & is blocked", "100777");
  for (std::int64_t age = days; age > 0; --age) {
    const LocalTime noon = sample_now - age * one_day + 5 * one_hour;
    for (const SampleFlow& flow : flows) {
      std::int64_t count = random.around(flow.per_day) * (1000 - age) / 1000 / (noon.weekday() >= 5 ? 4 : 1);
      if (age == bulk_day && &flow == &flows.back()) count += 400'000;
      counts.rows.push_back({"100", shown_date(noon), flow.type, flow.partner, flow.inbound ? "53" : "03",
                             std::to_string(count), std::to_string(count * flow.segments)});
      idocs += count;
      segments += count * flow.segments;
    }
    for (std::int64_t i = random.between(0, 6); i > 0; --i) {
      const bool unit = i % 3 == 0;
      add_open(noon + i * one_minute, flows[0], "51", 1, unit ? "011" : "007",
               unit ? "Unit & is not defined" : "Material & does not exist",
               unit         ? "PAL"
               : i % 2 == 0 ? "M-4410"
                            : "M-2087");
    }
    if (age <= 9) add_open(noon, flows[3], "64", 1, "", "", "");
  }
  const SampleSheet rules{{{"MANDT", "STATUS", "ARCHFL"},
                           {"100", "03", "X"},
                           {"100", "51", ""},
                           {"100", "53", "X"},
                           {"100", "64", ""},
                           {"100", "68", "X"}}};
  const auto size_row = [](const char* table, std::int64_t rows, std::int64_t bytes) {
    return std::vector<std::string>{table, std::to_string(rows), std::to_string(rows * bytes)};
  };
  sizes.rows.insert(sizes.rows.end(), {size_row("EDIDC", idocs, 610), size_row("EDIDS", 3 * idocs, 240),
                                       size_row("EDID4", segments, 710)});
  return {{"EDIDC_counts.csv", counts.separated_by(";")},
          {"EDIDC_open.txt", open.as_pipe_list("Dynamic List Display")},
          {"EDIDS.csv", statuses.separated_by(";")},
          {"STACUST.csv", rules.separated_by(",")}};
}

std::vector<SampleFile> message_exports(Random& random) {
  constexpr std::array<std::pair<const char*, std::int64_t>, 3> interfaces{
      {{"SI_Orders_In", 30'000}, {"SI_Invoice_Pdf_Out", 900'000}, {"SI_Stock_Out", 6000}}};
  SampleSheet messages{{{"MSG_ID", "DIRECTION", "STATUS", "SENT_RECV_TIME", "PERSIST_UNTIL",
                         "TO_SERVICE_NAME", "ACTION_NAME", "BYTES_LENGTH"}}};
  SampleSheet versions{{{"MSG_ID", "DIRECTION", "VERSION_NBR", "BYTES_LENGTH"}}};
  bool blocked = false;
  for (LocalTime time = sample_now - 35 * one_day; time < sample_now - one_hour;
       time = time + random.between(5, 25) * one_minute) {
    const auto which = static_cast<std::size_t>(random.between(0, 2));
    const char* status = "DLVD";
    if (which == 2 && sample_now - time < 3 * one_day)
      status = std::exchange(blocked, true) ? "HOLD" : "NDLV";
    const std::string id =
        fmt::format("{:08x}-5a3c-11f1-8000-{:012x}", random.between(0, 0x7FFF'FFFF), messages.rows.size());
    const std::string bytes = std::to_string(random.around(interfaces[which].second));
    const LocalTime utc = time - sample_utc_offset;
    messages.rows.push_back({id, "OUTBOUND", status, format_iso(utc), format_iso(utc + one_week),
                             "BS_PARTNER", interfaces[which].first, bytes});
    if (which == 1) versions.rows.push_back({id, "OUTBOUND", "1", bytes});
  }
  return {{"BC_MSG.csv", messages.separated_by(",")}, {"BC_MSG_VERSION.csv", versions.separated_by(",")}};
}

}  // namespace

std::vector<SampleFile> volume_exports(Random& random, SampleSheet& sizes) {
  std::vector<SampleFile> files = idoc_exports(random, sizes);
  for (SampleFile& file : message_exports(random)) files.push_back(std::move(file));
  return files;
}

}  // namespace basiscope
