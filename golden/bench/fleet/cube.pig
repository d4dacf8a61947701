trips = LOAD '$data/trips.tsv' AS (id:long, driver:int, rider:chararray, zone:chararray, route:chararray, day:chararray, minutes:int, fare:double, tip:double);
slim = FOREACH trips GENERATE zone, SUBSTRING(day, 0, 7) AS month, minutes;
c = CUBE slim BY CUBE(zone, month);
r = FOREACH c GENERATE FLATTEN(group), COUNT_STAR(cube), SUM(cube.minutes);
STORE r INTO '$out';
