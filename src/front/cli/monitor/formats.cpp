#include "cli/monitor/formats.hpp"

#include <fmt/core.h>

#include "rulebook/rulebook.hpp"
#include "util/translation.hpp"
#include "util/utf8.hpp"

namespace basiscope {
namespace {

struct Gauge {
  const char* key;
  const char* name;
};

/// The metrics of a report that monitoring gets, with their names in Prometheus' base units.
constexpr std::array<Gauge, 16> gauges{{{"jobs.rows", "job_runs"},
                                        {"jobs.status.aborted", "job_runs_cancelled"},
                                        {"jobs.status.running", "job_runs_active"},
                                        {"jobs.late_starts", "job_late_starts"},
                                        {"spool.requests", "spool_requests"},
                                        {"spool.bytes", "spool_bytes"},
                                        {"spool.range_used", "spool_range_used_ratio"},
                                        {"joblogs.bytes", "job_log_bytes"},
                                        {"idocs.rows", "idocs"},
                                        {"idocs.errors", "idoc_errors"},
                                        {"idocs.bytes", "idoc_bytes"},
                                        {"messages.rows", "messages"},
                                        {"messages.non_final", "messages_not_final"},
                                        {"messages.bytes", "message_bytes"},
                                        {"database.bytes", "database_bytes"},
                                        {"database.technical_bytes", "database_technical_bytes"}}};

std::int64_t findings_of(const Report& report, Severity severity, std::string_view rule) {
  return std::count_if(report.findings.begin(), report.findings.end(), [&](const Finding& each) {
    return each.severity == severity && each.rule.id == rule;
  });
}

std::string plain_number(double number) {
  std::string text = format_number(number, 6);
  std::erase(text, ',');
  return text;
}

/// A pipe would start the performance data, and a backslash a new line in Checkmk.
std::string status_text(const CheckResult& result) {
  const LanguageScope scope(result.report.language);
  std::string text = printable(joined({result.reasons.begin(), result.reasons.end()}, "; ").text());
  for (std::size_t at = 0; (at = text.find(".;", at)) != std::string::npos;) text.erase(at, 1);
  std::replace_if(
      text.begin(), text.end(), [](char c) { return c == '|' || c == '\\'; }, '/');
  return shorten(text, 400);
}

/// Checkmk's own lines take no units.
std::vector<std::string> performance_data(const CheckResult& result, bool with_units) {
  if (!result.age) return {};
  const Report& report = result.report;
  std::vector<std::string> data{fmt::format("critical={}", report.count(Severity::critical)),
                                fmt::format("warnings={}", report.count(Severity::warning)),
                                fmt::format("accepted={}", report.accepted.size()),
                                fmt::format("age={}{}", *result.age, with_units ? "s" : "")};
  for (const Metric& metric : report.metrics) {
    const auto limit = std::find_if(result.limits.begin(), result.limits.end(),
                                    [&](const MetricLimit& each) { return each.key == metric.key; });
    const bool is_gauge =
        std::any_of(gauges.begin(), gauges.end(), [&](const Gauge& each) { return each.key == metric.key; });
    if (!metric.value.number() || (!is_gauge && limit == result.limits.end())) continue;
    std::string label = metric.key;
    std::replace(label.begin(), label.end(), '.', '_');
    data.push_back(fmt::format("{}={}{}", label, plain_number(*metric.value.number()),
                               with_units && metric.value.unit == Unit::bytes ? "B" : ""));
    if (limit != result.limits.end())
      data.back() += fmt::format(";{};{}", limit->warning ? plain_number(*limit->warning) : "",
                                 limit->critical ? plain_number(*limit->critical) : "");
  }
  return data;
}

std::string plain_name(std::string name) {
  std::erase_if(name, [](char c) { return !is_letter(c) && !is_digit(c) && c != '_' && c != '-'; });
  return name;
}

const char* word_for(CheckState state) {
  constexpr std::array<const char*, 4> words{"OK", "WARNING", "CRITICAL", "UNKNOWN"};
  return words[static_cast<std::size_t>(state)];
}

std::string nagios_line(const CheckResult& result, const std::vector<std::string>& data) {
  return fmt::format("BASISCOPE {} - {}{}{}\n", word_for(result.state),
                     result.system.empty() ? "" : plain_name(result.system) + ": ", status_text(result),
                     data.empty() ? "" : " | " + join(data, " "));
}

}  // namespace

CheckState worst_state(const std::vector<CheckResult>& results) {
  for (const CheckState state : {CheckState::critical, CheckState::warning, CheckState::unknown}) {
    if (std::any_of(results.begin(), results.end(),
                    [&](const CheckResult& each) { return each.state == state; }))
      return state;
  }
  return CheckState::ok;
}

std::string nagios_text(const std::vector<CheckResult>& results) {
  if (results.size() == 1) return nagios_line(results.front(), performance_data(results.front(), true));
  CheckResult all{.state = worst_state(results), .reasons = {say("{systems} systems", results.size())}};
  const Translation* const language = results.empty() ? nullptr : results.front().report.language;
  if (std::ranges::all_of(results, [&](const CheckResult& each) { return each.report.language == language; }))
    all.report.language = language;
  std::vector<std::string> data;
  std::string lines;
  for (const CheckState state :
       {CheckState::critical, CheckState::warning, CheckState::unknown, CheckState::ok}) {
    std::vector<std::string> names;
    for (const CheckResult& each : results) {
      if (each.state != state) continue;
      names.push_back(each.system);
      lines += nagios_line(each, {});
    }
    data.push_back(fmt::format("systems_{}={}", lower(word_for(state)), names.size()));
    if (!names.empty()) all.reasons.push_back(say("{state}: {systems}", word_for(state), listed(names, 10)));
  }
  return nagios_line(all, data) + lines;
}

std::string checkmk_text(const std::vector<CheckResult>& results) {
  std::string lines;
  for (const CheckResult& result : results) {
    const std::vector<std::string> data = performance_data(result, false);
    lines += fmt::format("{} \"{}\" {} {}\n", static_cast<int>(result.state),
                         trim("basiscope " + plain_name(result.system)), data.empty() ? "-" : join(data, "|"),
                         status_text(result));
  }
  return lines;
}

std::string prometheus_text(const std::vector<CheckResult>& results) {
  // The samples of a gauge must stand together, whichever system they are of.
  std::vector<std::pair<std::string_view, std::string>> by_gauge;
  for (const CheckResult& result : results) {
    const auto add = [&](std::string_view name, std::string_view help, double value,
                         const std::string& labels = "") {
      auto gauge = std::find_if(by_gauge.begin(), by_gauge.end(),
                                [&](const auto& each) { return each.first == name; });
      if (gauge == by_gauge.end())
        gauge = by_gauge.emplace(
            gauge, name, fmt::format("# HELP basiscope_{0} {1}\n# TYPE basiscope_{0} gauge\n", name, help));
      gauge->second += fmt::format("basiscope_{}{{system=\"{}\"{}}} {}\n", name, plain_name(result.system),
                                   labels, plain_number(value));
    };
    add("check_state", "0 OK, 1 warning, 2 critical, 3 unknown", static_cast<int>(result.state));
    if (!result.age) continue;
    const Report& report = result.report;
    add("data_age_seconds", "How old the data was at the check", static_cast<double>(*result.age));
    add("findings_accepted", "Findings that the config accepts", static_cast<double>(report.accepted.size()));
    for (const Rule* rule : all_rules()) {
      for (const Severity severity : {Severity::warning, Severity::critical})
        add("findings", "Findings by rule and severity",
            static_cast<double>(findings_of(report, severity, rule->id)),
            fmt::format(R"(,rule="{}",severity="{}")", rule->id, id_of(severity)));
    }
    for (const Gauge& gauge : gauges) {
      if (const Metric* metric = report.metric(gauge.key); metric != nullptr && metric->value.number())
        add(gauge.name, metric->label.text(), *metric->value.number());
    }
  }
  std::string text;
  for (const auto& [name, samples] : by_gauge) text += samples;
  return text;
}

}  // namespace basiscope
