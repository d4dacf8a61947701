SELECT station, state, sum(grams) FROM scans('scans.tsv.gz') GROUP BY ALL
