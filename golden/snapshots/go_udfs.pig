REGISTER './udfs';
pages = LOAD 'pages.tsv' AS (url:chararray, text:chararray);
links = FOREACH pages GENERATE Host(url) AS host, FLATTEN(Links(text));
by_host = GROUP links BY host;
widest = FOREACH by_host GENERATE group, Longest(links.target);
DUMP widest;
