visits = LOAD '$data/visits.tsv' AS (user:chararray, action:int, seconds:int, term:chararray, ip:chararray, at:chararray, revenue:double, url:chararray);
g = GROUP visits BY action;
r = FOREACH g GENERATE group, SUM(visits.seconds);
STORE r INTO '$out';
