reviews = LOAD '$data/reviews.tsv' AS (id:long, language:chararray, stars:int, body:chararray);
words = FOREACH reviews GENERATE language, FLATTEN(TOKENIZE(LOWER(body))) AS word;
g = GROUP words BY (language, word);
r = FOREACH g GENERATE FLATTEN(group), COUNT(words), SIZE(group.word);
STORE r INTO '$out';
