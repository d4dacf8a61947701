-- Ranks long jumpers by their best attempt.
REGISTER './examples/ranking/scores';

jumps  = LOAD 'examples/ranking/jumps.tsv' AS (name:chararray, first:double, second:double, third:double);
best   = FOREACH jumps GENERATE name, RowMax(first .. third) AS metres;
landed = FILTER best BY metres IS NOT NULL;
sorted = ORDER landed BY metres DESC, name;
placed = FOREACH sorted GENERATE Place(metres) AS place, name, metres;
DUMP placed;
