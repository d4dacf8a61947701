scans = LOAD '$data/shards' AS (parcel:long, station:chararray, state:chararray, grams:int);
g = GROUP scans BY station;
r = FOREACH g GENERATE group, COUNT(scans), MAX(scans.grams);
STORE r INTO '$out';
