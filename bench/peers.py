"""Per-job statistics of a TBTCO by a general engine. Run by bench/run as: peers.py polars|duckdb FILE"""
import importlib
import json
import sys
import time
from types import ModuleType
from typing import Any

MOMENTS = {"planned": ("SDLSTRTDT", "SDLSTRTTM"), "began": ("STRTDATE", "STRTTIME"), "ended": ("ENDDATE", "ENDTIME")}


def by_polars(pl: ModuleType, path: str) -> list[tuple[Any, ...]]:
    types: dict[str, Any] = {}
    moments: dict[str, Any] = {}
    for name, (day, clock) in MOMENTS.items():
        types |= {day: pl.String, clock: pl.Int32}
        digits = pl.col(clock)
        # HHMMSS counts 40 too many for each minute, and 2,400 more for each hour.
        moments[name] = (pl.col(day).str.to_date("%Y%m%d").dt.epoch("s")
                         + digits - digits // 100 * 40 - digits // 10_000 * 2400)
    runtime = moments["ended"] - moments["began"]
    if path.endswith(".xlsx"):
        table = pl.read_excel(path, columns=["JOBNAME", "STATUS", *types]).lazy().cast(types)
    else:
        table = pl.scan_csv(path, schema_overrides=types)
    runs = table.select(
        "JOBNAME", failed=pl.col("STATUS") == "A", runtime=runtime, delay=moments["began"] - moments["planned"])
    jobs = runs.group_by("JOBNAME").agg(
        runs=pl.len(), failed=pl.sum("failed"), total=pl.sum("runtime"), median=pl.median("runtime"),
        p95=pl.quantile("runtime", 0.95), delay=pl.max("delay"))
    return jobs.collect(engine="streaming").rows()


def by_duckdb(duckdb: ModuleType, path: str) -> list[tuple[Any, ...]]:
    moments = ", ".join(f"epoch(strptime({day} || {clock}, '%Y%m%d%H%M%S'))::BIGINT AS {name}"
                        for name, (day, clock) in MOMENTS.items())
    query = ("SELECT JOBNAME, count(*), count(*) FILTER (STATUS = 'A'), sum(ended - began),"
             " quantile_disc(ended - began, [0.5, 0.95]), max(began - planned)"
             f" FROM (SELECT JOBNAME, STATUS, {moments} FROM read_csv($1, all_varchar = true)) GROUP BY ALL")
    return duckdb.execute(query, [path]).fetchall()


def main(peer: str, path: str) -> None:
    engine = importlib.import_module(peer)
    began = time.perf_counter()
    jobs = (by_polars if peer == "polars" else by_duckdb)(engine, path)
    seconds = time.perf_counter() - began
    runs, failed, runtime = (int(sum(job[column] for job in jobs)) for column in (1, 2, 3))
    print(json.dumps({"seconds": seconds, "metrics": {
        "jobs.names": len(jobs), "jobs.rows": runs, "jobs.status.aborted": failed, "jobs.runtime_total_s": runtime}}))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2])
