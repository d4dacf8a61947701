REGISTER 'github.com/pig2go/pig2go/golden/bench/udfs/forms';
visits = LOAD '$data/visits.tsv' AS (user:chararray, action:int, seconds:int, term:chararray, ip:chararray, at:chararray, revenue:double, url:chararray);
numbered = FOREACH visits GENERATE Number(), user;
kept = FILTER numbered BY $0 % 1000 == 0;
r = FOREACH kept GENERATE $0, user;
STORE r INTO '$out';
