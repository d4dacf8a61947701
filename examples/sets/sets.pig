-- Compares the catalogues of two years, and then places each new price between the old year's bounds.
old = LOAD 'examples/sets/old.tsv' AS (item:chararray, price:double);
new = LOAD 'examples/sets/new.tsv' AS (item:chararray, price:double);

-- An item that is in one set alone has an empty bag on the other side.
both    = COGROUP old BY item, new BY item;
differs = FILTER both BY IsEmpty(old) OR IsEmpty(new);
changes = FOREACH differs GENERATE group AS item, (IsEmpty(old) ? 'added' : 'dropped') AS change;
DUMP changes;

-- CROSS with a relation of one row hands that row to every other.
everything = GROUP old ALL;
bounds     = FOREACH everything GENERATE MIN(old.price) AS low, MAX(old.price) AS high;
paired     = CROSS new, bounds;
scaled     = FOREACH paired GENERATE item, ROUND_TO((price - low) / (high - low), 2) AS position;
sorted     = ORDER scaled BY position;
DUMP sorted;
