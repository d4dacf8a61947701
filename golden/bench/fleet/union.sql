SELECT id % 1000, sum(amount) FROM (SELECT id, minutes AS amount FROM trips UNION ALL SELECT id, stars FROM reviews) GROUP BY ALL
