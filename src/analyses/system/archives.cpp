#include "facts/archives.hpp"

#include <algorithm>

#include "checks/system.hpp"
#include "options/options.hpp"
#include "system/analyse.hpp"

namespace basiscope {
namespace {

constexpr Phrase archives_section = say("Archiving");

struct ArchiveTotals {
  std::string object;
  UtcTime last_written;
  UtcTime last_deleted;
  std::int64_t runs = 0;
  std::int64_t files = 0;
  std::int64_t waiting_files = 0;
  std::int64_t deleted_objects = 0;
  Bytes size;
};

ArchiveTotals archive_totals(const std::string& object, const std::vector<ArchiveSession>& sessions,
                             bool has_files) {
  using enum ArchiveFile::State;
  ArchiveTotals totals{object};
  for (const ArchiveSession& session : sessions) {
    if (session.is_invalid()) continue;
    const std::int64_t files_before = totals.files;
    for (const ArchiveFile* file : session.files) {
      if (file->state < written || file->state == reloaded) continue;
      ++totals.files;
      totals.size += file->size;
      totals.waiting_files += awaits_deletion(*file) ? 1 : 0;
      if (file->state != deleted) continue;
      totals.deleted_objects += std::max<std::int64_t>(0, file->objects);
      totals.last_deleted = session.start;
    }
    if (has_files && totals.files == files_before) continue;
    ++totals.runs;
    totals.last_written = session.start;
  }
  return totals;
}

}  // namespace

void analyse_archives(const Context& context, Report& report) {
  const Snapshot& data = context.data;
  const bool has_files = data.has(TableId::archive_files);
  if (!has_files && !data.has(TableId::archive_runs)) return;
  const auto& by_object = context.facts.get<archive_sessions>();
  if (!has_files)
    report.gaps.push_back(
        gap(say("Were the archived objects deleted from the database?"), TableId::archive_files));
  if (by_object.contains(""))
    report.gaps.push_back(gap(say("Which objects do the archive files hold, and are their runs valid?"),
                              TableId::archive_runs));
  const std::vector<ArchiveFile>& files = data.system.archive_files;
  const auto unjudged = std::count_if(files.begin(), files.end(), [](const ArchiveFile& file) {
    return file.state == ArchiveFile::State::unknown;
  });
  if (unjudged > 0)
    report.assumptions.push_back(
        say("{files:# archive file has|# archive files have} no known status, and {files:is|are} not judged.",
            unjudged));
  if (!context.now && !files.empty())
    report.gaps.push_back(
        {say("Is the deletion of an archive file overdue? These exports do not show when they were taken."),
         "ADMI_FILES", say("Give that time with {setting}.", options::now)});
  report.scrutiny.note_check(context.now && unjudged < std::ssize(files));
  checks::archive_not_deleted(context, report);

  Table table{"archives",
              archives_section,
              say("When each object was last archived"),
              {{"object", say("Archiving object")},
               {"last_written", say("Last written"), Unit::date},
               {"last_deleted", say("Last run that deleted"), Unit::date},
               {"runs", say("Runs"), Unit::count},
               {"files", say("Files"), Unit::count},
               {"waiting_files", say("Files not deleted"), Unit::count},
               {"deleted_objects", say("Objects deleted"), Unit::count},
               {"archive_bytes", say("Size of the files"), Unit::bytes}},
              say("Without invalid runs, and without cancelled or reloaded files. The size of a file is not "
                  "the space that its deletion frees.")};
  std::vector<ArchiveTotals> all;
  all.reserve(by_object.size());
  for (const auto& [object, sessions] : by_object) all.push_back(archive_totals(object, sessions, has_files));
  keep_first(all, context.row_limit, table, [](const ArchiveTotals& a, const ArchiveTotals& b) {
    return std::tie(b.last_written, a.object) < std::tie(a.last_written, b.object);
  });
  const auto day = [&](UtcTime time) {
    return when(static_cast<bool>(time), Value::date(data.local(time).day()));
  };
  for (const ArchiveTotals& each : all)
    table.rows.push_back({each.object.empty() ? Value(say("(not known)")) : Value(each.object),
                          day(each.last_written), day(each.last_deleted), each.runs,
                          when(has_files, each.files), when(has_files, each.waiting_files),
                          when(data.has(TableId::archive_files, "OBJ_COUNT"), each.deleted_objects),
                          when(each.size.count > 0, each.size)});
  report.add(std::move(table));
}

}  // namespace basiscope
