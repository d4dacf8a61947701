-- Each input is a file of its own, so that a run can give rows to one job and none to the others.
REGISTER './udfs';
DEFINE everything(path) RETURNS g {
    a = LOAD '$path' AS (n:int, k:chararray, s:chararray);
    $g = FOREACH (GROUP a ALL) GENERATE a AS members;
};

g = everything('whole');
r = FOREACH g { sorted = ORDER members BY s DESC; GENERATE COUNT(sorted), sorted; };
STORE r INTO 'out/whole';

g = everything('distinct');
f = FOREACH g { texts = DISTINCT members.s; GENERATE COUNT(texts), FLATTEN(texts); };
r = FOREACH f GENERATE $0, TOBAG(STRSPLIT($1, '-'));
STORE r INTO 'out/distinct';

g = everything('iterator');
r = FOREACH g GENERATE Letters(members.s), FLATTEN(TOP(1, 0, members));
STORE r INTO 'out/iterator';

a = LOAD 'hot' AS (n:int, k:chararray, s:chararray);
b = FOREACH a GENERATE (n == 0 ? k : s) AS k;
j = JOIN a BY k, b BY k;
r = RANK j BY s;
STORE r INTO 'out/hot';

a = LOAD 'slice' AS (n:int, k:chararray, s:chararray);
r = FOREACH (FILTER a BY n == 0) GENERATE Length(Copies(s, 100000000));
STORE r INTO 'out/slice';
