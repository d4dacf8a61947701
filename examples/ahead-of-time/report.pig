-- The users who fetched the most bytes on one day.
%default top 2

visits = LOAD 'visits/$day.tsv' AS (user:chararray, url:chararray, bytes:long);
people = FILTER visits BY user != 'crawler';
by_user = GROUP people BY user;
totals = FOREACH by_user GENERATE group AS user, SUM(people.bytes) AS bytes;
ranked = ORDER totals BY bytes DESC;
heaviest = LIMIT ranked $top;
STORE heaviest INTO 'reports/$day';
