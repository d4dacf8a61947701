visits = LOAD '$data/visits.tsv' AS (user:chararray, action:int, seconds:int, term:chararray, ip:chararray, at:chararray, revenue:double, url:chararray);
kept = FILTER visits BY ENDSWITH(url, '777');
r = FOREACH kept GENERATE user;
STORE r INTO '$out';
