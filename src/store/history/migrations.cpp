#include "history/migrations.hpp"

#include <array>

namespace basiscope {
namespace {

constexpr std::array<const char*, 3> migrations{R"sql(
CREATE TABLE system (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, zone TEXT NOT NULL, jobs_seen INTEGER NOT NULL DEFAULT 0);
CREATE TABLE job_run (system INTEGER NOT NULL, job TEXT NOT NULL, job_count TEXT NOT NULL, started INTEGER NOT NULL, twin INTEGER NOT NULL,
  status TEXT NOT NULL, stage INTEGER NOT NULL, planned INTEGER, ended INTEGER, scheduler TEXT NOT NULL, user TEXT NOT NULL, client TEXT NOT NULL,
  event TEXT NOT NULL, class TEXT NOT NULL, calendar TEXT NOT NULL, periodic INTEGER, period_s INTEGER NOT NULL, server TEXT NOT NULL,
  process INTEGER, pid INTEGER, log_hash INTEGER NOT NULL, runs INTEGER NOT NULL, flags INTEGER NOT NULL, last_seen INTEGER NOT NULL,
  PRIMARY KEY (system, job, job_count, started, twin)) WITHOUT ROWID;
CREATE TABLE job_step (system INTEGER NOT NULL, job TEXT NOT NULL, job_count TEXT NOT NULL, step INTEGER NOT NULL, program TEXT NOT NULL,
  variant TEXT NOT NULL, user TEXT NOT NULL, spool INTEGER NOT NULL, steps INTEGER NOT NULL, status TEXT NOT NULL, last_seen INTEGER NOT NULL,
  PRIMARY KEY (system, job, job_count, step, program)) WITHOUT ROWID;
CREATE TABLE job_field (system INTEGER NOT NULL, source TEXT NOT NULL, field TEXT NOT NULL, PRIMARY KEY (system, source, field)) WITHOUT ROWID;
CREATE TABLE daily_volume (system INTEGER NOT NULL, area TEXT NOT NULL, day TEXT NOT NULL, rows INTEGER NOT NULL, bytes INTEGER NOT NULL,
  PRIMARY KEY (system, area, day)) WITHOUT ROWID;
CREATE TABLE table_size (system INTEGER NOT NULL, name TEXT NOT NULL, day TEXT NOT NULL, as_of INTEGER NOT NULL, rows INTEGER, bytes INTEGER NOT NULL,
  PRIMARY KEY (system, name, day)) WITHOUT ROWID;
CREATE TABLE observation (system INTEGER NOT NULL, area TEXT NOT NULL, as_of INTEGER NOT NULL, covers_from INTEGER,
  PRIMARY KEY (system, area, as_of)) WITHOUT ROWID;
CREATE TABLE finding (system INTEGER NOT NULL, area TEXT NOT NULL, as_of INTEGER NOT NULL, rule TEXT NOT NULL, subject TEXT NOT NULL,
  severity TEXT NOT NULL, summary TEXT NOT NULL, accepted INTEGER NOT NULL, PRIMARY KEY (system, area, as_of, rule, subject)) WITHOUT ROWID;
CREATE TABLE stock (system INTEGER NOT NULL, area TEXT NOT NULL, as_of INTEGER NOT NULL, class TEXT NOT NULL, day TEXT NOT NULL,
  removable_rows INTEGER NOT NULL, removable_bytes INTEGER NOT NULL, blocked_rows INTEGER NOT NULL,
  PRIMARY KEY (system, area, as_of, class, day)) WITHOUT ROWID;
CREATE TABLE promise (system INTEGER NOT NULL, area TEXT NOT NULL, as_of INTEGER NOT NULL, class TEXT NOT NULL, keep_days INTEGER NOT NULL,
  rows INTEGER NOT NULL, bytes INTEGER NOT NULL, PRIMARY KEY (system, area, as_of, class)) WITHOUT ROWID;
CREATE TABLE latest_export (system INTEGER NOT NULL, source TEXT NOT NULL, file INTEGER NOT NULL, part INTEGER NOT NULL, as_of INTEGER NOT NULL,
  rows INTEGER NOT NULL, csv_gz BLOB NOT NULL, PRIMARY KEY (system, source, file, part));
)sql",
                                                R"sql(
CREATE TABLE unjudged (system INTEGER NOT NULL, source TEXT NOT NULL, rows INTEGER NOT NULL, PRIMARY KEY (system, source)) WITHOUT ROWID;
CREATE TABLE caution (system INTEGER NOT NULL, source TEXT NOT NULL, kind TEXT NOT NULL, PRIMARY KEY (system, source, kind)) WITHOUT ROWID;
CREATE TABLE other_host (system INTEGER NOT NULL, name TEXT NOT NULL, PRIMARY KEY (system, name)) WITHOUT ROWID;
CREATE TABLE memory_size (system INTEGER NOT NULL, name TEXT NOT NULL, day TEXT NOT NULL, PRIMARY KEY (system, name, day)) WITHOUT ROWID;
CREATE TABLE job_link (system INTEGER NOT NULL, job TEXT NOT NULL, job_count TEXT NOT NULL, after_job TEXT NOT NULL, after_count TEXT NOT NULL,
  PRIMARY KEY (system, job, job_count)) WITHOUT ROWID;
)sql",
                                                R"sql(
CREATE TABLE entry (id INTEGER PRIMARY KEY AUTOINCREMENT, system INTEGER NOT NULL, kind TEXT NOT NULL, made INTEGER, undone INTEGER,
  digest INTEGER NOT NULL DEFAULT 0, given_time INTEGER, jobs_since INTEGER, before INTEGER, config TEXT, keep TEXT, as_of INTEGER,
  place INTEGER NOT NULL DEFAULT 0, extract_of TEXT);
CREATE TABLE export  (id INTEGER PRIMARY KEY, entry INTEGER NOT NULL, source TEXT NOT NULL, file TEXT NOT NULL, claim TEXT NOT NULL,
  rows INTEGER NOT NULL, unjudged INTEGER NOT NULL, as_of INTEGER, coverage TEXT, replaced_by INTEGER);
CREATE INDEX entry_by_system ON entry (system);
CREATE INDEX export_by_entry ON export (entry);
CREATE TABLE export_part (export INTEGER NOT NULL, part INTEGER NOT NULL, csv_gz BLOB NOT NULL, PRIMARY KEY (export, part));
CREATE TABLE run_count (entry INTEGER NOT NULL, job TEXT NOT NULL, status TEXT NOT NULL, runs INTEGER NOT NULL,
  PRIMARY KEY (entry, job, status)) WITHOUT ROWID;
CREATE TABLE job_seen (system INTEGER NOT NULL, job TEXT NOT NULL, until INTEGER NOT NULL, PRIMARY KEY (system, job)) WITHOUT ROWID;
ALTER TABLE system ADD job_coverage TEXT;
ALTER TABLE stock ADD blocked_bytes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE stock ADD removable_disk INTEGER NOT NULL DEFAULT 0;
ALTER TABLE stock ADD removable_memory INTEGER NOT NULL DEFAULT 0;
ALTER TABLE promise ADD disk INTEGER NOT NULL DEFAULT 0;
ALTER TABLE promise ADD memory INTEGER NOT NULL DEFAULT 0;
-- Where a list gave only memory, it is not known which of the two an earlier size was.
UPDATE stock SET removable_disk = removable_bytes WHERE system NOT IN (SELECT system FROM memory_size);
UPDATE promise SET disk = bytes WHERE system NOT IN (SELECT system FROM memory_size);
ALTER TABLE observation ADD entry INTEGER;
ALTER TABLE observation ADD whole INTEGER NOT NULL DEFAULT 0;
ALTER TABLE observation ADD may_hide_failures INTEGER NOT NULL DEFAULT 0;
-- Two findings may have one rule and subject, as those on a job in two clients.
CREATE TABLE judged (system INTEGER NOT NULL, area TEXT NOT NULL, as_of INTEGER NOT NULL, rule TEXT NOT NULL, subject TEXT NOT NULL,
  severity TEXT NOT NULL, summary TEXT NOT NULL, accepted INTEGER NOT NULL, place INTEGER NOT NULL, under TEXT NOT NULL,
  same_as TEXT NOT NULL, exact_subject TEXT NOT NULL, since INTEGER NOT NULL, messages TEXT NOT NULL,
  PRIMARY KEY (system, area, as_of, place)) WITHOUT ROWID;
INSERT INTO judged SELECT *, row_number() OVER (), '', '', '', 0, '' FROM finding;
DROP TABLE finding;
ALTER TABLE judged RENAME TO finding;
-- Only an export that was added as the whole table left a stock.
UPDATE observation SET whole = (system, area, as_of) IN (SELECT system, area, as_of FROM stock);

INSERT INTO entry (id, system, kind, as_of, place) SELECT id, id, 'migration', (SELECT max(as_of) FROM observation WHERE system = system.id), 1 FROM system;
INSERT INTO export (id, entry, source, file, claim, rows, unjudged, as_of)
  SELECT rowid, system, source, source || '-' || file,
    iif((system, source, 'hidden_users') IN (SELECT system, source, kind FROM caution), 'hides_users=', ''), rows,
    coalesce((SELECT rows FROM unjudged WHERE (system, source) = (old.system, old.source)), 0), as_of FROM latest_export AS old WHERE part = 0;
INSERT INTO export_part SELECT (SELECT rowid FROM latest_export WHERE (system, source, file, part) = (old.system, old.source, old.file, 0)),
  part, csv_gz FROM latest_export AS old;
-- Counts of the runs that the system still has stand for its latest job export, so that the next can be compared with it.
-- The last days have no date, since these are UTC's days.
INSERT INTO export (entry, source, file, claim, rows, unjudged, as_of)
  SELECT system.id, 'TBTCO', 'TBTCO', '', sum(runs), coalesce((SELECT rows FROM unjudged WHERE (system, source) = (system.id, 'TBTCO')), 0),
    coalesce(nullif(jobs_seen, 0), min(last_seen)) FROM system JOIN job_run ON system = system.id AND last_seen >= jobs_seen GROUP BY system.id;
INSERT INTO export_part SELECT id, 0, 'JOBNAME,STATUS,SDLUNAME,AUTHCKMAN,STRTDATE,COUNT' || char(10) || (
    SELECT group_concat(line || ',' || runs || char(10), '') FROM (
      SELECT printf('"%w",%s,"%w","%w",%s', job, status, scheduler, client,
        iif(started BETWEEN 1 AND export.as_of - 4 * 86400, date(started, 'unixepoch'), '')) AS line, sum(runs) AS runs
      FROM job_run WHERE system = export.entry AND last_seen >= export.as_of GROUP BY line))
  FROM export WHERE source = 'TBTCO';
DELETE FROM job_run WHERE started = 0 AND stage < 4 AND last_seen < (SELECT jobs_seen FROM system WHERE id = system);
DROP TABLE latest_export;
DROP TABLE unjudged;
DROP TABLE caution;
-- See run_definitions.hpp. `periodic` is empty where it is not known.
CREATE TABLE run_definition (id INTEGER PRIMARY KEY, system INTEGER NOT NULL, scheduler TEXT NOT NULL, user TEXT NOT NULL, client TEXT NOT NULL,
  event TEXT NOT NULL, class TEXT NOT NULL, calendar TEXT NOT NULL, periodic INTEGER NOT NULL, period_s INTEGER NOT NULL, server TEXT NOT NULL,
  target TEXT NOT NULL, server_group TEXT NOT NULL,
  UNIQUE (system, scheduler, user, client, event, class, calendar, periodic, period_s, server, target, server_group));
INSERT INTO run_definition SELECT DISTINCT NULL, system, scheduler, user, client, event, class, calendar, coalesce(periodic, ''), period_s, server, '', '' FROM job_run;
-- The key of these three tables gets the column `past`: see past_runs.hpp. Unless a key's columns come first, the
-- integrity check of SQLite 3.40 finds faults that are none.
CREATE TABLE base_run_row AS SELECT system, 0 AS past, job, job_count, started, twin, status, stage, planned, ended, id AS definition, process, pid,
  log_hash, runs, flags, last_seen FROM job_run CROSS JOIN run_definition USING (system, scheduler, user, client, event, class, calendar, period_s, server)
  WHERE run_definition.periodic = coalesce(job_run.periodic, '');
CREATE TABLE base_job_step AS SELECT system, 0 AS past, job, job_count, step, program, variant, user, spool, steps, status, last_seen FROM job_step;
CREATE TABLE base_job_link AS SELECT system, 0 AS past, job, job_count, after_job, after_count FROM job_link;
DROP TABLE job_run;
DROP TABLE job_step;
DROP TABLE job_link;
CREATE TABLE run_row (system INTEGER NOT NULL, past INTEGER NOT NULL, job TEXT NOT NULL, job_count TEXT NOT NULL, started INTEGER NOT NULL, twin INTEGER NOT NULL,
  status TEXT NOT NULL, stage INTEGER NOT NULL, planned INTEGER, ended INTEGER, definition INTEGER NOT NULL,
  process INTEGER, pid INTEGER, log_hash INTEGER NOT NULL, runs INTEGER NOT NULL, flags INTEGER NOT NULL, last_seen INTEGER NOT NULL,
  PRIMARY KEY (system, past, job, job_count, started, twin)) WITHOUT ROWID;
CREATE VIEW job_run AS SELECT run_row.system, job, job_count, started, twin, status, planned, ended, scheduler, user, client, event, class, calendar,
  nullif(periodic, '') AS periodic, period_s, server, process, pid, runs, last_seen, past FROM run_row LEFT JOIN run_definition ON id = definition;
CREATE TABLE job_step (system INTEGER NOT NULL, past INTEGER NOT NULL, job TEXT NOT NULL, job_count TEXT NOT NULL, step INTEGER NOT NULL, program TEXT NOT NULL,
  variant TEXT NOT NULL, user TEXT NOT NULL, spool INTEGER NOT NULL, steps INTEGER NOT NULL, status TEXT NOT NULL, last_seen INTEGER NOT NULL,
  PRIMARY KEY (system, past, job, job_count, step, program)) WITHOUT ROWID;
CREATE TABLE job_link (system INTEGER NOT NULL, past INTEGER NOT NULL, job TEXT NOT NULL, job_count TEXT NOT NULL, after_job TEXT NOT NULL, after_count TEXT NOT NULL,
  PRIMARY KEY (system, past, job, job_count)) WITHOUT ROWID;
INSERT INTO run_row SELECT * FROM base_run_row;
INSERT INTO job_step SELECT * FROM base_job_step;
INSERT INTO job_link SELECT * FROM base_job_link;
CREATE INDEX run_without_start ON run_row (system) WHERE started = 0;
ALTER TABLE system ADD past_runs INTEGER NOT NULL DEFAULT 0;
-- See `RunsKept` in recent_runs.hpp.
ALTER TABLE system ADD started_runs INTEGER;
ALTER TABLE system ADD server_id TEXT;
ALTER TABLE system ADD precisions INTEGER;
-- The files that `nightly` has dealt with, by their names, sizes and times.
CREATE TABLE seen_file (version TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE base_job_field AS SELECT * FROM job_field;
CREATE TABLE base_other_host AS SELECT * FROM other_host;
CREATE TABLE base_daily_volume AS SELECT * FROM daily_volume;
CREATE TABLE base_table_size AS SELECT * FROM table_size;
CREATE TABLE base_memory_size AS SELECT * FROM memory_size;
CREATE TABLE base_observation AS SELECT * FROM observation;
CREATE TABLE base_finding AS SELECT * FROM finding;
CREATE TABLE base_stock AS SELECT * FROM stock;
CREATE TABLE base_promise AS SELECT * FROM promise;
-- See shared_rows.hpp. `taken_gz` has a 1 for each row of the copy that the export has, and else a 0.
CREATE TABLE shared_rows (id INTEGER PRIMARY KEY, csv_gz BLOB NOT NULL);
CREATE TABLE export_share (export INTEGER PRIMARY KEY, copy INTEGER NOT NULL, taken_gz BLOB NOT NULL);
)sql"};

}  // namespace

std::span<const char* const> schema_migrations() {
  return migrations;
}

}  // namespace basiscope
