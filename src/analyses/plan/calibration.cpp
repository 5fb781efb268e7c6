#include "plan/calibration.hpp"

#include "facts/idoc_model.hpp"
#include "facts/message_expiry.hpp"
#include "facts/traffic_rate.hpp"
#include "retention/daily_rows.hpp"

namespace basiscope {
namespace {

class Measurer {
 public:
  explicit Measurer(const Context& context) : facts_(context.facts), data_(context.data), now_(context.now) {}

  std::map<std::string, double> inputs;

  void measure_jobs() {
    const std::optional<double> jobs = add_flow(Area::jobs, "jobs", "job_retention");
    const std::optional<double> requests = add_flow(Area::spool, "", "spool_retention");
    if (jobs && requests && *jobs > 0) {
      inputs["spool_share"] = std::min(1.0, *requests / *jobs);
      inputs["other_requests"] = std::max(0.0, *requests - *jobs);
    }
    std::set<JobKey> stepped;
    for (const JobStep& step : data_.steps) stepped.insert(step.job);
    if (data_.has(TableId::steps, "JOBCOUNT"))
      add_ratio("steps", std::ssize(data_.steps), std::ssize(stepped));
    for (const auto& [prefix, size_key, store_key] :
         {std::tuple("SPOOL", "spool_kb", "spool_store"), std::tuple("JOBLG", "log_kb", "")}) {
      Mass mass;
      for (const TemseObject& object : data_.temse) {
        if (!data_.names[object.name].starts_with(prefix)) continue;
        mass.rows += object.part > 1 ? 0 : object.weight;
        (object.storage == TemseObject::Storage::file ? mass.files : mass.database).count +=
            object.size.count;
      }
      add_ratio(size_key, mass.disk().count, mass.rows * 1024);
      if (mass.rows > 0 && *store_key != '\0' && data_.has(TableId::temse, "DSTOTYP"))
        inputs[store_key] = mass.files > mass.database ? 1 : 0;
    }
    std::int64_t in_tables_over_others = 0;
    for (const JobRun& run : facts_.present_runs()) in_tables_over_others += run.log_in_table ? 1 : -1;
    if (data_.has_job_field("JOBLOG")) inputs["log_store"] = in_tables_over_others > 0 ? 1 : 0;
    if (const std::optional<std::int64_t> numbers = data_.spool_numbers())
      inputs["spool_numbers"] = static_cast<double>(*numbers);
  }

  void measure_idocs() {
    const IdocModel& model = facts_.get<IdocModel>();
    add_flow(Area::idocs, "idocs", "retention");
    if (model.segments > 0) {
      add_ratio("segments", model.segments, model.idocs);
    } else if (!model.assumes_segments() && model.idocs > 0) {
      inputs["segments"] = static_cast<double>(model.mean_segments());
    }
    if (model.status_rows >= model.idocs) add_ratio("status_records", model.status_rows, model.idocs);
    if (model.segment_length) inputs["segment_bytes"] = *model.segment_length;
    // The database's own sizes include all overhead, so it takes all three.
    if (model.is_measured() && model.idocs > 0) {
      for (const auto& [key, size] :
           {std::pair("control_bytes", model.control_row), std::pair("status_bytes", model.status_row),
            std::pair("segment_bytes", model.segment_row)})
        inputs[key] = static_cast<double>(size.bytes);
      inputs["overhead"] = 0;
      inputs.emplace("segments", model.mean_segments());
      inputs.emplace("status_records", model.statuses_each);
    }
    const Stock* const stock = stock_of(facts_, Area::idocs);
    if (stock == nullptr) return;
    const DailyRows daily = rows_seen(*stock);
    if (!daily.arrivals) return;
    inputs["stuck_share"] = daily.normal_mix(stock->by_age()).blocked_share;
    inputs["stuck_days"] = static_cast<double>(stock->by_age().size() - 1);
    double& bulk = inputs["bulk_idocs"];
    for (std::size_t day = 0; day < daily.arrivals->bulk_days().size(); ++day)
      bulk += daily.arrivals->bulk_days()[day]
                  ? daily.rows[daily.first_complete + day] - daily.arrivals->per_day()
                  : 0;
  }

  void measure_messages() {
    if (!add_flow(Area::messages, "msgs", "retention")) measure_traffic();
    if (const std::optional<Days> set = facts_.get<MessageExpiry>().retention)
      inputs["retention"] = set->count;
    Amount stored;
    for (const HeaderRow& message : data_.rows_of(Area::messages))
      stored += is_on_abap(message) ? Amount() : amount_of(message);
    if (stored.bytes.count > 0) add_ratio("payload", stored.bytes.count, stored.rows * 1024);
    std::int64_t copies = 0;
    for (const MessageCopy& copy : data_.message_copies)
      copies += copy.kind == MessageCopy::Kind::audit ? 0 : copy.weight;
    if (copies > 0) add_ratio("versions", stored.rows + copies, stored.rows);
    const Stock* const stock = stock_of(facts_, Area::messages);
    if (stock == nullptr || !inputs.contains("msgs")) return;
    const std::vector<Holding> by_age = stock->by_age();
    inputs["err"] = rows_seen(*stock).normal_mix(by_age).blocked_share;
    // Little's law: what is there, over what arrives a day.
    if (inputs["err"] > 0)
      inputs["err_ret"] = static_cast<double>(stored.blocked) / (inputs["err"] * inputs["msgs"]);
  }

  void measure_peak() {
    std::map<std::int64_t, std::int64_t> by_hour;
    std::int64_t timed = 0;
    std::int64_t untimed = 0;
    for (const Idoc& idoc : data_.idocs.controls) {
      const IdocKind& kind = data_.idocs.kinds[idoc.kind];
      if (kind.inbound == 0) continue;
      const bool has_time = kind.timed != 0 && idoc.created;
      (has_time ? timed : untimed) += kind.weight;
      if (has_time) by_hour[idoc.created.seconds() / one_hour] += kind.weight;
    }
    // A day's count is no hour's, and the few IDocs that have a time beside it do not show the peak.
    if (untimed * 10 > timed) return;
    for (const auto& [hour, rows] : by_hour)
      inputs["peak_per_hour"] = std::max(inputs["peak_per_hour"], static_cast<double>(rows));
  }

  void measure_backlog() {
    constexpr std::int64_t recent_days = 28;
    if (!data_.has(TableId::idocs)) return;
    const IdocModel& model = facts_.get<IdocModel>();
    std::int64_t recent = 0;
    inputs["backlog"] = 0;
    for (const Idoc& idoc : data_.idocs.controls) {
      const std::int64_t errors = model.amount_of(idoc).errors;
      inputs["backlog"] += static_cast<double>(errors);
      recent += now_ - idoc.created < recent_days * one_day ? errors : 0;
    }
    const Stock* const stock = stock_of(facts_, Area::idocs);
    // The calculator's days are working days.
    if (stock != nullptr && std::ssize(stock->by_age()) > recent_days)
      add_ratio("new_per_day", recent, recent_days * 5 / 7);
  }

 private:
  /// No clean-up is presumed, so that a retention is what the rows themselves show.
  DailyRows rows_seen(const Stock& stock) const { return {stock, stock.busy_days, facts_}; }

  void add_ratio(const char* key, std::int64_t part, std::int64_t whole) {
    if (whole > 0) inputs[key] = ratio(part, whole);
  }

  /// The normal rows a day, if there are two whole days, and how long they stay.
  std::optional<double> add_flow(Area area, const std::string& rate_key, const char* retention_key) {
    const Stock* const stock = stock_of(facts_, area);
    if (stock == nullptr) return std::nullopt;
    const DailyRows daily = rows_seen(*stock);
    if (daily.complete_days() < 2) return std::nullopt;
    const double rate = daily.arrivals
                            ? daily.arrivals->per_day()
                            : ratio(daily.normal_mix(stock->by_age()).all.rows, daily.complete_days());
    if (!rate_key.empty()) inputs[rate_key] = rate;
    inputs[retention_key] = static_cast<double>(stock->busy_days);
    return rate;
  }

  void measure_traffic() {
    const auto all = [](const Traffic& /*row*/) { return true; };
    const TrafficRate daily = traffic_rate(data_, all, all);
    if (daily.messages == 0) return;
    inputs["msgs"] = daily.messages;
    inputs["payload"] = daily.bytes / daily.messages / 1024;
  }

  const Facts& facts_;
  const Snapshot& data_;
  UtcTime now_;
};

}  // namespace

std::map<std::string, double> measure_inputs(std::string_view calculator, const Context& context,
                                             const std::function<double(std::string_view)>& present_value) {
  using Measure = void (Measurer::*)();
  const std::map<std::string_view, Measure> measures{{"jobs", &Measurer::measure_jobs},
                                                     {"idoc", &Measurer::measure_idocs},
                                                     {"pipo", &Measurer::measure_messages},
                                                     {"idoc-workers", &Measurer::measure_peak},
                                                     {"idoc-backlog", &Measurer::measure_backlog}};
  Measurer measurer(context);
  (measurer.*measures.at(calculator))();
  // Only those that cannot be reprocessed in bulk need a person.
  if (measurer.inputs.contains("new_per_day"))
    measurer.inputs["new_per_day"] *= 1 - present_value("bulk_share");
  return std::move(measurer.inputs);
}

}  // namespace basiscope
