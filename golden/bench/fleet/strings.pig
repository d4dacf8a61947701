trips = LOAD '$data/trips.tsv' AS (id:long, driver:int, rider:chararray, zone:chararray, route:chararray, day:chararray, minutes:int, fare:double, tip:double);
r = FOREACH trips GENERATE CONCAT(UPPER(SUBSTRING(rider, 0, 8)), '@', TRIM(zone)), INDEXOF(route, 'z', 0), SIZE(route), STARTSWITH(day, '2025');
STORE r INTO '$out';
