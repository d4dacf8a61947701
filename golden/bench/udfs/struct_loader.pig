REGISTER 'github.com/pig2go/pig2go/golden/bench/udfs/forms';
visits = LOAD '$data/visits.tsv' USING StructLoader('forms.Visit');
g = GROUP visits BY action;
r = FOREACH g GENERATE group, SUM(visits.seconds), MAX(visits.revenue), MAX(visits.user);
STORE r INTO '$out';
