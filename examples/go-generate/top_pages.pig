-- The most visited pages, whatever their query strings.
%default top 10

visits = LOAD 'visits.tsv' AS (user:chararray, url:chararray);
pages = FOREACH visits GENERATE Page(url) AS page;
by_page = GROUP pages BY page;
counts = FOREACH by_page GENERATE group AS page, COUNT(pages) AS visits;
ranked = ORDER counts BY visits DESC, page;
popular = LIMIT ranked $top;
STORE popular INTO 'popular';
