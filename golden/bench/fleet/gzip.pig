scans = LOAD '$data/scans.tsv.gz' AS (parcel:long, station:chararray, state:chararray, grams:int);
g = GROUP scans BY (station, state);
r = FOREACH g GENERATE FLATTEN(group), SUM(scans.grams);
STORE r INTO '$out';
