SELECT station, count(*), max(grams) FROM scans('shards/*.tsv') GROUP BY ALL
