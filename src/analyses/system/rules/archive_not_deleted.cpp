#include <algorithm>

#include "checks/system.hpp"
#include "facts/archives.hpp"
#include "rules/system.hpp"

namespace basiscope {
namespace {

constexpr Threshold archive_delete_days{
    "archive_delete_days", 14, 1, 3650,
    say("The objects of an archive file should be deleted within so many days")};

/// The files of one archiving object whose deletion is overdue.
struct Undeleted {
  std::int64_t files = 0;
  std::int64_t broken_off = 0;
  std::int64_t objects = 0;
  UtcTime oldest = UtcTime::max();
  /// The runs: with all those files stored and nothing against them; with a file that is not stored; that
  /// were interrupted, or that ADMI_RUN does not show to be valid.
  std::vector<Value> stored;
  std::vector<Value> not_stored;
  std::vector<Value> doubtful;
  /// The stored ones with their files, since an export may lack those that are not stored.
  std::vector<Value> to_delete;
  bool has_later_run = false;
};

Undeleted undeleted_of(const std::vector<ArchiveSession>& sessions, const Context& context) {
  const Snapshot& data = context.data;
  const Seconds limit = scaled(context.facts.thresholds[archive_delete_days], one_day);
  Undeleted found;
  for (const ArchiveSession& session : sessions) {
    if (session.is_invalid()) continue;
    found.has_later_run = found.files > 0;
    bool is_overdue = false;
    bool is_stored = true;
    for (const ArchiveFile* file : session.files) {
      if (!awaits_deletion(*file)) continue;
      is_stored = is_stored && file->is_stored;
      // The deletion may have run since an older export.
      const UtcTime exported = data.inputs[file->input].exported;
      const UtcTime written = std::max(file->created, session.start);
      if (!written || (exported ? std::min(exported, context.now) : context.now) - written <= limit) continue;
      is_overdue = true;
      ++found.files;
      found.broken_off += file->state == ArchiveFile::State::deleting ? 1 : 0;
      found.objects += std::max<std::int64_t>(0, file->objects);
      found.oldest = std::min(found.oldest, written);
    }
    if (!is_overdue) continue;
    const bool is_valid =
        session.run != nullptr && session.run->is_invalid == false && !session.run->is_interrupted;
    if (!is_stored) found.not_stored.push_back(context.text(session.number));
    if (!is_valid) found.doubtful.push_back(context.text(session.number));
    if (!is_stored || !is_valid) continue;
    found.stored.push_back(context.text(session.number));
    Message run =
        say("{run} with {files:# file|# files}", context.text(session.number), session.files.size());
    if (session.run->client != Name::none)
      run = say("{run} in client {client}", run, context.text(session.run->client));
    found.to_delete.emplace_back(std::move(run));
  }
  return found;
}

Message deletion_steps(const Undeleted& found) {
  constexpr std::size_t most = 5;
  Message steps =
      say("Ask the data's owner why the deletion has not run: the files may have been meant as a copy, or "
          "the data may be on hold.");
  if (found.has_later_run)
    steps.add(
        say("A later run may have archived the same objects again. Compare the runs' variants in SARA under "
            "Management."));
  if (!found.not_stored.empty())
    steps.add(
        say("Do not delete yet for these runs, since a file is not known to be in a storage system: {runs}. "
            "Store or back up their files first.",
            listed(found.not_stored, most)));
  if (!found.doubtful.empty())
    steps.add(
        say("Do not delete for these runs until SARA shows that they are complete and not marked as invalid: "
            "{runs}.",
            listed(found.doubtful, most)));
  if (!found.stored.empty())
    steps.add(say(
        "The files of these runs are stored: {runs}. Once the owner agrees, check in SARA that the runs have "
        "no other files, and that these can be read. Then choose Delete for them alone, in test mode first.",
        listed(found.to_delete, most)));
  return steps;
}

}  // namespace

/// An archive file was written more than `archive_delete_days` ago, and ADMI_FILES shows that the deletion
/// of its objects has not run or not ended. So they still take space in the database. The finding is a
/// warning. Cancelled and reloaded files do not count, and nor do runs that are marked as invalid. The
/// action names a run for deletion only if its files are in a storage system and ADMI_RUN shows it as valid
/// and not interrupted.
const Rule rules::archive_not_deleted{
    .id = "archive.not_deleted",
    .title = say("Archived, but not deleted"),
    .area = "growth",
    .owner = say("Basis, with the data's owner"),
    .thresholds = {&archive_delete_days},
    .manual =
        "An [archive file](database.md#archiving) was written more than `archive_delete_days` ago, but its "
        "objects are still in the database."};

void checks::archive_not_deleted(const Context& context, Report& report) {
  for (const auto& [object, sessions] : context.facts.get<archive_sessions>()) {
    Undeleted found = undeleted_of(sessions, context);
    if (found.files == 0) continue;
    // Runs without a known object have nothing to do with each other.
    found.has_later_run = found.has_later_run && !object.empty();
    const Value oldest = Value::date(context.data.local(found.oldest).day());
    Finding finding{rules::archive_not_deleted, Severity::warning, object.empty() ? "ADMI_FILES" : object,
                    say("{files:# archive file was|# archive files were} written, the first on {day}, and "
                        "the deletion from the database has not followed.",
                        found.files, oldest)};
    if (found.objects > 0)
      finding.summary.add(say("That concerns {objects:# object|# objects}.", found.objects));
    if (found.broken_off > 0)
      finding.summary.add(say("For {files:# file|# files}, it began and has not ended.", found.broken_off));
    finding.evidence = {{"files", say("Files"), found.files},
                        {"objects", say("Objects"), when(found.objects > 0, found.objects)},
                        {"oldest", say("Oldest file"), oldest},
                        {"stored_runs", say("Runs that are stored and valid"), listed(found.stored, 50)},
                        {"unstored_runs", say("Runs that are not stored"), listed(found.not_stored, 50)},
                        {"doubtful_runs", say("Runs to check first"), listed(found.doubtful, 50)}};
    finding.action = deletion_steps(found);
    finding.impact = static_cast<double>(found.objects + found.files);
    report.findings.push_back(std::move(finding));
  }
}

}  // namespace basiscope
