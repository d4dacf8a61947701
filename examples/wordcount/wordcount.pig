-- The five most common words of a text.
lines  = LOAD 'examples/wordcount/story.txt' USING TextLoader() AS (line:chararray);
words  = FOREACH lines GENERATE FLATTEN(TOKENIZE(LOWER(line), ' ,.')) AS word;
groups = GROUP words BY word;
counts = FOREACH groups GENERATE group AS word, COUNT(words) AS n;
sorted = ORDER counts BY n DESC, word;
top    = LIMIT sorted 5;
DUMP top;
