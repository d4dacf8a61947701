"""Times the benchmark's jobs on pig2go's Spark engine and on Spark SQL, and checks pig2go's rows against its local engine.

    spark-submit --master URL bench.py PIG2GO DATA [JOB...]

Both engines run in this one application, after a warm-up, so neither pays for Spark's start. Both go from text to text.
"""

from __future__ import annotations

import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pyspark.sql import SparkSession

from shared import serve_queue, write_submit

JOBS = Path(__file__).resolve().parent.parent / "bench" / "jobs"
WARM_UP = ("json", "cogroup_anti")
VISITS = "user STRING, action INT, seconds INT, term STRING, ip STRING, at STRING, revenue DOUBLE, url STRING"
ITEMS = (
    "okey BIGINT, part INT, qty INT, price DOUBLE, disc DOUBLE, tax DOUBLE, "
    "flag STRING, status STRING, shipped STRING, mode STRING, note STRING"
)
TABLES = {
    "visits": ("visits.tsv", "\t", VISITS),
    "users": ("users.tsv", "\t", "name STRING, age INT, city STRING, joined STRING"),
    "items": ("items.tbl", "|", ITEMS),
    "orders": ("orders.tbl", "|", "okey BIGINT, customer INT, placed STRING, priority STRING, note STRING"),
    "pages": ("pages.tsv", "\t", "id BIGINT, info STRING, links STRING"),
}
EVENTS = "id BIGINT, user STRING, kind STRING, city STRING, amount DOUBLE, note STRING"
LOG_LINE = r"""r'^(\S+) \S+ \S+ \[([^\]]+)\] "(\w+) /([^/]+)/\S* [^"]*" (\d+) (\d+)$'"""
# These jobs differ in Spark's dialect. The others use the benchmark's own SQL.
QUERIES = {
    "log_regex": "SELECT m[0], m[1], count(*), sum(try_cast(m[2] AS BIGINT)) FROM "
    f"(SELECT split(regexp_replace(value, {LOG_LINE}, '$4 $5 $6'), ' ') AS m FROM access) GROUP BY 1, 2",
    "nested_text": "SELECT substring_index(l, ',', 1), sum(try_cast(substring_index(l, ',', -1) AS INT)) FROM "
    r"(SELECT explode(split(substring(links, 3, length(links) - 4), r'\),\(')) AS l FROM pages "
    "WHERE contains(info, 'lang#en,')) GROUP BY ALL",
    "top_per_group": "SELECT user, revenue, url FROM (SELECT *, row_number() OVER "
    "(PARTITION BY user ORDER BY revenue DESC, url) AS n FROM visits) WHERE n <= 3",
    "word_count": "SELECT word, count(*) FROM (SELECT explode(split(value, ' ')) AS word FROM lines) GROUP BY ALL",
}


def define_tables(spark: SparkSession, data: Path) -> None:
    for name, (file, separator, schema) in TABLES.items():
        spark.read.csv(str(data / file), schema=schema, sep=separator, quote="").createTempView(name)
    spark.read.json(str(data / "events.json"), schema=EVENTS).createTempView("events")
    spark.read.text(str(data / "text.txt")).createTempView("lines")
    spark.read.text(str(data / "access.log")).createTempView("access")


def run_sql(spark: SparkSession, job: str, out: Path) -> None:
    query = QUERIES.get(job) or (JOBS / f"{job}.sql").read_text().replace('"', "`")
    spark.sql(query).write.csv(str(out), sep="\t", quote="")


def seconds(run: Callable[[], object]) -> float:
    start = time.perf_counter()
    run()
    return time.perf_counter() - start


def read_parts(out: Path) -> list[Path]:
    return sorted(out.glob("part-*"))


def count_rows(out: Path) -> int:
    return sum(part.read_bytes().count(b"\n") for part in read_parts(out))


def digest(out: Path, ordered: bool, rounded: bool) -> int:
    """Sums up an output. Sums of decimals may be rounded, as they depend on the order of adding."""
    total = 0
    for part in read_parts(out):
        text = part.read_bytes()
        if ordered:
            total = zlib.crc32(text, total)
        else:
            total += sum(map(zlib.crc32, map(round_decimals, text.splitlines()) if rounded else text.splitlines()))
    return total


def round_decimals(line: bytes) -> bytes:
    fields = line.split(b"\t")
    return b"\t".join(b"%.8e" % (float(f) + 1e-5 / 3) if f.count(b".") == 1 and f[:1].isdigit() else f for f in fields)


def compare(spark: SparkSession, pig2go: str, data: Path, work: Path, job: str) -> tuple[float, float, bool]:
    """Gives the seconds of pig2go and of Spark SQL, and whether the answers agree."""
    binary, outputs = work / job, work / "out"
    subprocess.run([pig2go, "build", "-o", binary, JOBS / f"{job}.pig"], check=True)

    def run_binary(out: str, *flags: str) -> None:
        subprocess.run([binary, "-p", f"data={data}", "-p", f"out={outputs / out}", *flags], check=True)

    ours = seconds(partial(run_binary, "ours", "--engine", "spark", "--spark-submit", str(work / "submit")))
    theirs = seconds(partial(run_sql, spark, job, outputs / "sql"))
    run_binary("local")
    ordered = job in ("order", "top_k")
    same = any(digest(outputs / "ours", ordered, r) == digest(outputs / "local", ordered, r) for r in (False, True))
    same = same and count_rows(outputs / "ours") == count_rows(outputs / "sql")
    shutil.rmtree(outputs)
    return ours, theirs, same


def main(pig2go: str, data: Path, jobs: list[str]) -> bool:
    spark = SparkSession.builder.getOrCreate()
    spark.sparkContext.setLogLevel("ERROR")
    # The default of 200 partitions would only slow Spark SQL on a small cluster.
    spark.conf.set("spark.sql.shuffle.partitions", str(4 * spark.sparkContext.defaultParallelism))
    define_tables(spark, data)
    leads, agreed = [], True
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        write_submit(work)
        threading.Thread(target=serve_queue, args=[work], daemon=True).start()
        for job in WARM_UP:
            compare(spark, pig2go, data, work, job)
        print(f"{'job':16}{'pig2go s':>10}{'SQL s':>10}")
        for job in jobs or sorted(script.stem for script in JOBS.glob("*.pig")):
            ours, theirs, same = compare(spark, pig2go, data, work, job)
            leads.append(theirs / ours)
            agreed = agreed and same
            print(f"{job:16}{ours:10.2f}{theirs:10.2f}  {leads[-1]:.2f}x{'' if same else '  DIFFERS'}", flush=True)
    print(f"geometric mean {statistics.geometric_mean(leads):.2f}x, worst {min(leads):.2f}x")
    spark.stop()
    return agreed


if __name__ == "__main__":
    sys.exit(0 if main(sys.argv[1], Path(sys.argv[2]).resolve(), sys.argv[3:]) else 1)
