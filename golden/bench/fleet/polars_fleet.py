"""The fleet jobs in Polars.

Run in the data folder: polars_fleet.py JOB OUT. Prints the job's own seconds.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path

import polars as pl
from polars import Float64, Int32, Int64, LazyFrame, String, col


def tsv(file: str, **schema: type[pl.DataType]) -> LazyFrame:
    return pl.scan_csv(file, separator="\t", schema=schema, has_header=False, quote_char=None)


def scans(file: str) -> LazyFrame:
    return tsv(file, parcel=Int64, station=String, state=String, grams=Int32)


trips = tsv(
    "trips.tsv",
    id=Int64,
    driver=Int32,
    rider=String,
    zone=String,
    route=String,
    day=String,
    minutes=Int32,
    fare=Float64,
    tip=Float64,
)
drivers = tsv("drivers.tsv", driver=Int32, name=String, depot=Int32, rating=Float64)
depots = tsv("depots.tsv", depot=Int32, city=String, region=String)
zones = tsv("zones.tsv", zone=String, rate=Int32, band=String)
reviews = tsv("reviews.tsv", id=Int64, language=String, stars=Int32, body=String)
readings = tsv("readings.tsv", truck=Int32, **{f"s{i}": Int32 for i in range(1, 60)})
payments = pl.scan_csv(
    "payments.csv", schema={"id": Int64, "payee": String, "memo": String, "cents": Int64, "currency": String}
)


def cube() -> LazyFrame:
    finest = trips.group_by("zone", month=col("day").str.head(7)).agg(pl.len(), col("minutes").sum()).cache()
    nothing = pl.lit(None, String)
    return pl.concat(
        finest.with_columns(**dict.fromkeys(dropped, nothing)).group_by("zone", "month").sum()
        for dropped in ([], ["zone"], ["month"], ["zone", "month"])
    )


JOBS: dict[str, Callable[[], LazyFrame | list[LazyFrame]]] = {
    "long_key": lambda: trips.group_by("route").agg(pl.len(), col("fare").mean()),
    "many_field_key": lambda: trips.group_by("rider", "zone", "day").agg(col("minutes").sum()),
    "hot_key": lambda: trips.group_by("zone").agg(col("rider").n_unique(), col("fare").sum()),
    "hot_join": lambda: trips.join(zones, on="zone").select("id", "band", col("minutes") * col("rate")),
    "outer_join": lambda: trips.join(drivers, on="driver", how="full").select("id", "name", "depot", "minutes"),
    "three_way_join": lambda: (
        trips.join(drivers, on="driver")
        .join(depots, on="depot")
        .group_by("region", "day")
        .agg(col("fare").sum(), col("rating").max())
    ),
    "wide_rows": lambda: readings.filter(col("s7") + col("s41") > col("s59")),
    "nested_filter": lambda: trips.group_by("driver").agg(
        (col("tip") > 2).sum(), ((col("minutes") > 60) & (col("zone") != "central")).sum(), col("fare").max()
    ),
    "built_bags": lambda: trips.select("driver", "id", "minutes", total=col("minutes").sum().over("driver")).filter(
        col("total") > 3000
    ),
    "cube": cube,
    "rank": lambda: trips.select(col("fare").rank("min", descending=True).alias("rank"), "id", "fare"),
    "scalar": lambda: trips.select("id", "rider", "minutes").filter(col("minutes") > 1.8 * col("minutes").mean()),
    "union": lambda: (
        pl.concat([trips.select("id", amount="minutes"), reviews.select("id", amount="stars")])
        .group_by(col("id") % 1000)
        .agg(col("amount").sum())
    ),
    "several_stores": lambda: [
        trips.filter(col("minutes") < 5).select("id", "rider"),
        trips.filter(col("tip") > 9).select("id", "zone", "tip"),
        trips.group_by("day").agg(col("fare").sum()),
    ],
    "strings": lambda: trips.select(
        col("rider").str.head(8).str.to_uppercase() + "@" + col("zone").str.strip_chars(),
        col("route").str.find("z", literal=True).cast(Int32).fill_null(-1).alias("at"),
        col("route").str.len_chars(),
        col("day").str.starts_with("2025"),
    ),
    "matches_replace": lambda: trips.filter(col("route").str.contains(r"/(north|east)/[a-m]\w+/")).select(
        "id", col("route").str.replace_all("[0-9]+", "#")
    ),
    "non_ascii": lambda: (
        reviews.select("language", col("body").str.to_lowercase().str.split(" "))
        .explode("body")
        .group_by("language", "body")
        .len()
        .with_columns(size=col("body").str.len_chars())
    ),
    "quoted_csv": lambda: payments.group_by("payee", "currency").agg(col("cents").sum()),
    "gzip": lambda: scans("scans.tsv.gz").group_by("station", "state").agg(col("grams").sum()),
    "small_files": lambda: scans("shards/*.tsv").group_by("station").agg(pl.len(), col("grams").max()),
}


def main() -> None:
    job, out = sys.argv[1:]
    start = time.perf_counter()
    result = JOBS[job]()
    frames = result if isinstance(result, list) else [result]
    Path(out).mkdir()
    sinks = [
        frame.sink_csv(
            f"{out}/part-{i}",
            separator="\t",
            include_header=False,
            quote_style="never",
            maintain_order=False,
            lazy=True,
        )
        for i, frame in enumerate(frames)
    ]
    pl.collect_all(sinks, engine="streaming")
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main()
