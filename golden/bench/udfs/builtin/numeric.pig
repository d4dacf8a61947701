visits = LOAD '$data/visits.tsv' AS (user:chararray, action:int, seconds:int, term:chararray, ip:chararray, at:chararray, revenue:double, url:chararray);
kept = FILTER visits BY revenue * 60.0 / (seconds + 1) > 250.0;
r = FOREACH kept GENERATE action, seconds;
STORE r INTO '$out';
