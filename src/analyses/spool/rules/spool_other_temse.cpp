#include "checks/spool.hpp"
#include "rules/spool.hpp"
#include "spool/breakdowns.hpp"

namespace basiscope {
namespace {

constexpr Threshold other_temse_percent{
    "other_temse_percent", 20, 0, 100,
    say("Report TemSe objects other than spool and job logs from this share of its size")};

}  // namespace

const Rule rules::spool_other_temse{.id = "spool.other_temse",
                                    .title = say("TemSe objects outside spool clean-up"),
                                    .area = "spool",
                                    .link = {say("Open the spool"), "report/spool"},
                                    .thresholds = {&other_temse_percent},
                                    .manual =
                                        "Objects that are neither spool nor job logs take "
                                        "`other_temse_percent` of TemSe. No spool clean-up removes them."};

void checks::spool_other_temse(const SpoolCase& spool, Report& report) {
  constexpr Bytes notable{std::int64_t{1} << 20U};
  Bytes all;
  Amount other;
  std::map<std::string, Bytes> groups;
  for (const ObjectEntry& entry : spool.inventory.objects) {
    all += entry.object->size;
    if (entry.kind != TemseKind::other) continue;
    other += entry.volume();
    groups[temse_group(spool.context.data.names[entry.object->name])] += entry.object->size;
  }
  const double share = ratio(other.bytes.count, all.count);
  if (other.bytes < notable || share * 100 < spool.context.facts.thresholds[other_temse_percent]) return;
  const auto& [group, size] = *std::max_element(
      groups.begin(), groups.end(), [](const auto& a, const auto& b) { return a.second < b.second; });
  const Value largest = name_or(group, other_temse_group);
  Finding finding{rules::spool_other_temse, Severity::info, "TST01"};
  finding.summary =
      say("{share} of TemSe ({size}) is neither spool nor job logs, so spool clean-up will not remove it. "
          "The largest part is {kind}* with {its_size}.",
          Value::share(share), other.bytes, largest, size);
  finding.evidence = {{"rows", say("Rows"), other.rows},
                      {"bytes", say("Size"), other.bytes},
                      {"share", say("Share of TemSe"), Value::share(share)},
                      {"largest", say("Largest kind"), largest}};
  finding.action =
      say("Look at these objects in SP12, and agree their retention with the application that owns them. "
          "Never delete KONS objects: RSPO1043 uses them.");
  finding.chart = "temse_by_age";
  report.findings.push_back(std::move(finding));
}

}  // namespace basiscope
