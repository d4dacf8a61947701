REGISTER 'github.com/pig2go/pig2go/golden/bench/udfs/forms';
visits = LOAD '$data/visits.tsv' AS (user:chararray, action:int, seconds:int, term:chararray, ip:chararray, at:chararray, revenue:double, url:chararray);
parts = FOREACH visits GENERATE FLATTEN(Octets(ip)) AS part;
g = GROUP parts BY part;
r = FOREACH g GENERATE group, COUNT(parts);
STORE r INTO '$out';
