-- The most frequent searches, whatever their case.
%default top 10

searches = LOAD 'searches.tsv' AS (user:chararray, query:chararray);
queries = FOREACH searches GENERATE LOWER(query) AS query;
by_query = GROUP queries BY query;
counts = FOREACH by_query GENERATE group AS query, COUNT(queries) AS n;
ranked = ORDER counts BY n DESC, query;
frequent = LIMIT ranked $top;
STORE frequent INTO 'frequent';
