visits = LOAD '$data/visits.tsv' AS (user:chararray, action:int, seconds:int, term:chararray, ip:chararray, at:chararray, revenue:double, url:chararray);
parts = FOREACH visits GENERATE FLATTEN(TOKENIZE(ip, '.')) AS part;
g = GROUP parts BY part;
r = FOREACH g GENERATE group, COUNT(parts);
STORE r INTO '$out';
