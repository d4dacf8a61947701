trips = LOAD '$data/trips.tsv' AS (id:long, driver:int, rider:chararray, zone:chararray, route:chararray, day:chararray, minutes:int, fare:double, tip:double);
zones = LOAD '$data/zones.tsv' AS (zone:chararray, rate:int, band:chararray);
j = JOIN trips BY zone, zones BY zone;
r = FOREACH j GENERATE id, band, minutes * rate;
STORE r INTO '$out';
