trips = LOAD '$data/trips.tsv' AS (id:long, driver:int, rider:chararray, zone:chararray, route:chararray, day:chararray, minutes:int, fare:double, tip:double);
g = GROUP trips BY zone;
r = FOREACH g {
  riders = DISTINCT trips.rider;
  GENERATE group, COUNT(riders), SUM(trips.fare);
};
STORE r INTO '$out';
