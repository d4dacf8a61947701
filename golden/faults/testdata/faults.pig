%default fault none
%default command cat
REGISTER './udfs';
numbers = LOAD '$in' AS (n:int);
passed = FOREACH numbers GENERATE Pass(n, '$fault') AS n;
streamed = STREAM passed THROUGH `$command` AS (n:int);
sorted = ORDER streamed BY n;
STORE sorted INTO 'out' USING PigStorage('\t', '-overwrite true');
