trips = LOAD '$data/trips.tsv' AS (id:long, driver:int, rider:chararray, zone:chararray, route:chararray, day:chararray, minutes:int, fare:double, tip:double);
SPLIT trips INTO quick IF minutes < 5, generous IF tip > 9.0;
a = FOREACH quick GENERATE id, rider;
b = FOREACH generous GENERATE id, zone, tip;
g = GROUP trips BY day;
c = FOREACH g GENERATE group, SUM(trips.fare);
STORE a INTO '$out/0';
STORE b INTO '$out/1';
STORE c INTO '$out/2';
