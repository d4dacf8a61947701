REGISTER 'github.com/pig2go/pig2go/golden/bench/udfs/forms';
visits = LOAD '$data/visits.tsv' AS (user:chararray, action:int, seconds:int, term:chararray, ip:chararray, at:chararray, revenue:double, url:chararray);
g = GROUP visits BY user;
r = FOREACH g GENERATE group, Total(visits.seconds);
STORE r INTO '$out';
