REGISTER 'github.com/pig2go/pig2go/golden/bench/udfs/forms';
visits = LOAD '$data/visits.tsv' AS (user:chararray, action:int, seconds:int, term:chararray, ip:chararray, at:chararray, revenue:double, url:chararray);
kept = FILTER visits BY Rate(revenue, seconds) > 250.0;
r = FOREACH kept GENERATE action, seconds;
STORE r INTO '$out';
