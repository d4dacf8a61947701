-- Makes up click traffic: a shell script turns names into accounts, and a Go function gives each account a bag of clicks.
-- The jar and the Java class's name stay as they were. The class is found in the Go package.
REGISTER traffic.jar;
REGISTER './examples/clicks/traffic';
DEFINE make_accounts `sh accounts.sh` SHIP('examples/clicks/accounts.sh');

names    = LOAD 'examples/clicks/names.txt' AS (name:chararray);
accounts = STREAM names THROUGH make_accounts AS (account:chararray, visits:int);
clicks   = FOREACH accounts GENERATE FLATTEN(com.example.traffic.Clicks(*));

by_page = GROUP clicks BY page;
pages   = FOREACH by_page {
    visitors = DISTINCT clicks.account;
    GENERATE group AS page, COUNT(clicks) AS clicks, COUNT(visitors) AS visitors;
};
DUMP pages;
