#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <string>
#include <vector>

#include "commands/command.hpp"

/// Runs commands within the test's process, on files in memory.
namespace basiscope::test {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAre;

using Texts = std::vector<std::string>;

/// By name. They count as found in a folder, but one such as "config.toml" is given to the option of its
/// name.
using Files = std::vector<std::pair<std::string, std::string>>;

/// `words` are the command, its operands and its options, as on a command line. `paths` are further inputs,
/// on disk.
Outcome outcome_of(const Texts& words, const Files& files = {}, const Texts& paths = {});
Report report_of(const Texts& words, const Files& files = {}, const Texts& paths = {});

/// The header and rows that `convert` makes of a file, each with its cells joined by "|".
Texts converted(const std::string& content, const Texts& options = {});

/// "job.failing Z_JOB" for each finding whose rule starts with `rule`.
Texts findings(const Report& report, std::string_view rule = "");

/// These throw if the report has no such thing.
const Finding& finding(const Report& report, std::string_view rule);
std::string evidence(const Finding& finding, std::string_view key);
std::string metric(const Report& report, std::string_view key);
double number(const Report& report, std::string_view key);
/// The rows of a table, each with the cells of `columns` joined by "|".
Texts rows(const Report& report, std::string_view table, const Texts& columns);

Texts texts_of(const std::vector<Message>& messages);

/// All warnings and skipped files, one to a line.
std::string warnings(const Report& report);

/// The message of the `Failure` that `work` throws. Empty if it throws none.
std::string failure_of(const std::function<void()>& work);

}  // namespace basiscope::test
