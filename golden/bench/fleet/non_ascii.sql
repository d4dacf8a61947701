SELECT language, word, count(*), length(word) FROM (SELECT language, unnest(string_split(lower(body), ' ')) AS word FROM reviews) GROUP BY language, word
