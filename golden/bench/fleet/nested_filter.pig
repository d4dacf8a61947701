trips = LOAD '$data/trips.tsv' AS (id:long, driver:int, rider:chararray, zone:chararray, route:chararray, day:chararray, minutes:int, fare:double, tip:double);
g = GROUP trips BY driver;
r = FOREACH g {
  tipped = FILTER trips BY tip > 2.0;
  slow = FILTER trips BY minutes > 60 AND zone != 'central';
  GENERATE group, COUNT(tipped), COUNT(slow), MAX(trips.fare);
};
STORE r INTO '$out';
