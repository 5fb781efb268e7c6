#include "support/commands.hpp"

#include <algorithm>
#include <stdexcept>

#include "cli/command_line.hpp"
#include "cli/commands.hpp"
#include "util/text.hpp"

namespace basiscope::test {
namespace {

template <class Items, class Match>
const auto& only(const Items& items, std::string_view wanted, Match match) {
  const auto found = std::find_if(items.begin(), items.end(), match);
  if (found == items.end()) throw std::out_of_range("there is no " + std::string(wanted));
  return *found;
}

}  // namespace

Outcome outcome_of(const Texts& words, const Files& files, const Texts& paths) {
  const Command& command = only(program_commands(), words.front(), [&](const Command& each) {
    return (join(words, " ") + ' ').starts_with(std::string(each.name) + ' ');
  });
  const bool takes_files = command.takes_files();
  Texts all = words;
  if (takes_files) all.emplace_back("in-memory");
  const CommandLine line = parse_command_line(all);
  Request request{line.arguments};
  if (!paths.empty()) request.files = find_files(paths);
  if (!takes_files) request.words = line.operands;
  for (const auto& [name, content] : files) {
    if (command.operands == Command::Operands::optional_file && name != "config.toml") {
      if (name.ends_with(".toml"))
        request.files.emplace_back(memory_source(name, content)).named_directly = true;
    } else if (name.ends_with(".toml")) {
      const auto gives_it = [&wanted = name](const Option& option) {
        return wanted.starts_with(option.name);
      };
      request.attachments[only(command.options, name, gives_it).name] = memory_source(name, content);
    } else {
      request.files.push_back(memory_source(name, content));
      request.files.back().named_directly = files.size() == 1;
    }
  }
  request.find_beside = [&](const Source& /*within*/, const std::string& path) {
    std::vector<Source> found;
    for (const auto& [name, content] : files) {
      if (name.starts_with(path)) found.push_back(memory_source(name, content));
    }
    return found;
  };
  return command.run(request);
}

Report report_of(const Texts& words, const Files& files, const Texts& paths) {
  return std::get<Report>(outcome_of(words, files, paths).result);
}

Texts converted(const std::string& content, const Texts& options) {
  Texts words{"convert"};
  words.insert(words.end(), options.begin(), options.end());
  const Outcome outcome = outcome_of(words, {{"export", content}});
  const auto& listing = std::get<Listing>(outcome.result);
  Texts cells;
  for (const TableColumn& column : listing.columns) cells.push_back(column.label.text());
  Texts lines{join(cells, "|")};
  listing.for_each_row([&](const Row& row) {
    std::transform(row.begin(), row.end(), cells.begin(), [](const Value& value) { return value.exact(); });
    lines.push_back(join(cells, "|"));
  });
  return lines;
}

Texts findings(const Report& report, std::string_view rule) {
  Texts found;
  for (const Finding& each : report.findings) {
    if (each.rule.id.starts_with(rule)) found.push_back(std::string(each.rule.id) + ' ' + each.subject);
  }
  return found;
}

const Finding& finding(const Report& report, std::string_view rule) {
  return only(report.findings, rule, [&](const Finding& each) { return each.rule.id == rule; });
}

std::string evidence(const Finding& finding, std::string_view key) {
  return only(finding.evidence, key, [&](const NamedValue& fact) { return fact.key == key; }).value.exact();
}

std::string metric(const Report& report, std::string_view key) {
  return only(report.metrics, key, [&](const Metric& each) { return each.key == key; }).value.exact();
}

double number(const Report& report, std::string_view key) {
  return std::stod(metric(report, key));
}

Texts rows(const Report& report, std::string_view table, const Texts& columns) {
  const Table& found = only(report.tables, table, [&](const Table& each) { return each.id == table; });
  Texts lines;
  for (const Row& row : found.rows) {
    Texts cells;
    for (const std::string& key : columns) {
      const TableColumn& column =
          only(found.columns, key, [&](const TableColumn& each) { return each.key == key; });
      cells.push_back(row[static_cast<std::size_t>(&column - found.columns.data())].exact());
    }
    lines.push_back(join(cells, "|"));
  }
  return lines;
}

Texts texts_of(const std::vector<Message>& messages) {
  Texts texts;
  texts.reserve(messages.size());
  for (const Message& message : messages) texts.push_back(message.text());
  return texts;
}

std::string warnings(const Report& report) {
  std::string text;
  for (const auto* list : {&report.skipped_files, &report.warnings}) {
    for (const Diagnostic& each : *list) text += describe(each) + '\n';
  }
  return text;
}

std::string failure_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const Failure& failure) {
    return describe(failure.diagnostic());
  }
  return {};
}

}  // namespace basiscope::test
