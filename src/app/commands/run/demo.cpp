#include "commands/run/demo.hpp"

#include "buffer/advice/advise.hpp"
#include "buffer/sim/report.hpp"
#include "commands/run/all_mornings.hpp"
#include "commands/run/analyse.hpp"
#include "commands/run/schedule.hpp"
#include "commands/run/window.hpp"
#include "config/design_file.hpp"
#include "config/parse.hpp"
#include "config/simulation_file.hpp"
#include "demo/exports.hpp"
#include "demo/landscape_files.hpp"
#include "options/options.hpp"
#include "util/parallel.hpp"
#include "util/whole_file.hpp"

namespace basiscope {
namespace {

void save_exports(const std::vector<SampleFile>& files, const std::string& folder) {
  for (const SampleFile& file : files) {
    if (!os::exists(folder + '/' + file.name)) continue;
    throw Failure({.file = folder + '/' + file.name,
                   .cause = say("it exists, and the sample must not replace a real export"),
                   .remedy = say("Give --save a new folder.")});
  }
  for (const SampleFile& file : files) {
    const std::string path = folder + '/' + file.name;
    os::make_folder(path.substr(0, path.rfind('/')));
    write_whole_file(path, file.text);
  }
}

Outcome run_sample_landscape(Request sample, std::uint64_t seed) {
  const std::string folder = sample.arguments.text(options::save_landscape);
  std::vector<SampleFile> files = sample_landscape(seed);
  // An empty file is a new history, and one that exists stays as it is.
  files.push_back({"basiscope-history.db", ""});
  save_exports(files, folder);
  sample.files = find_files({folder + "/extracts"});
  sample.attachments[options::config.name] = find_files({folder + "/basiscope.toml"}).front();
  sample.arguments.add(options::history, folder + '/' + files.back().name);
  sample.arguments.add(options::clock, sample_morning);
  Outcome outcome = run_nightly(sample);
  std::get<Report>(outcome.result).title = say("Morning check of the sample landscape");
  return outcome;
}

/// The main tables of `schedule optimize`, `calendar` and `window`, in one section.
void add_batch_examples(Request sample, Report& report) {
  sample.arguments.add(options::may_start, "Z_CO_SETTLEMENT=00:00-06:00");
  sample.arguments.add(options::may_start, "Z_BW_LOAD*=00:00-06:00");
  sample.arguments.add(options::length, "2h");
  const std::set<std::string> shown{"replay",         "moves",         "moves_trial",
                                    "replay_by_hour", "calendar_days", "windows"};
  for (const auto run : {run_optimize, run_calendar, run_window}) {
    Report part = std::get<Report>(run(sample).result);
    const auto keep_the_shown = [&](auto& parts) {
      std::erase_if(parts, [&](const Table& each) { return !shown.contains(each.id); });
      for (Table& each : parts) each.section = say("Planning the batch");
    };
    keep_the_shown(part.tables);
    keep_the_shown(part.charts);
    report.add(Report{.tables = std::move(part.tables), .charts = std::move(part.charts)});
  }
}

/// What `buffer design` and `buffer simulate` make of their templates, each in a section of its own.
void add_buffer_examples(Report& report) {
  Settings settings;
  const TableUse planned =
      read_design(memory_source("design.toml", std::string(design_template())), settings);
  const Report design = advise_on_design(planned, settings.buffering, settings.thresholds);
  const Table& factors = *design.table("buffer_factors");
  report.add(Table{"design_factors", say("A planned table"), design.title, factors.columns, design.verdict,
                   factors.rows});

  Simulation simulation =
      read_simulation(memory_source("scenario.toml", std::string(simulation_template())), {}, settings);
  simulation.duration_s = 600;
  Report simulated =
      simulation_report(simulation, {true, {{&sweep_quantities().back()}}, "", default_threads()});
  const auto move_to_one_section = [](auto& parts) {
    for (auto& part : parts) part.section = part.section.empty() ? Phrase() : say("A simulated table");
  };
  move_to_one_section(simulated.tables);
  move_to_one_section(simulated.charts);
  std::erase_if(simulated.tables, [](const Table& table) { return table.id == "sim_tables"; });
  report.add(Report{.tables = simulated.tables, .charts = simulated.charts});
}

}  // namespace

std::vector<Source> sample_sources(std::uint64_t seed) {
  std::vector<Source> sources;
  for (SampleFile& file : sample_exports(seed))
    sources.push_back(memory_source(file.name, std::move(file.text)));
  return sources;
}

void mark_as_sample(Report& report) {
  report.title = say("{title} of the sample system", report.title);
  report.notice = say("All data is synthetic, with faults planted in it.");
  report.assumptions.insert(report.assumptions.begin(), report.notice);
}

Outcome run_demo(const Request& request) {
  const std::uint64_t seed = request.arguments.parsed(options::seed, parse_seed).value_or(1);
  if (request.arguments.has(options::save))
    save_exports(sample_exports(seed), request.arguments.text(options::save));

  if (request.arguments.has(options::save_landscape)) return run_sample_landscape(request, seed);

  Request sample = request;
  sample.arguments.add(options::zone, sample_zone);
  sample.files = sample_sources(seed);
  std::shared_ptr<const Snapshot> loaded;
  sample.load = [&](const std::vector<Source>& files, const ImportOptions& import) {
    return loaded ? loaded : loaded = read_exports(files, import);
  };
  Outcome outcome = run_report(sample);
  auto& report = std::get<Report>(outcome.result);
  add_batch_examples(sample, report);
  add_buffer_examples(report);
  report.key_parts.insert(report.key_parts.end(), {"moves", "windows"});
  mark_as_sample(report);
  return outcome;
}

}  // namespace basiscope
