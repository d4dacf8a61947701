SELECT zone, count(DISTINCT rider), sum(fare) FROM trips GROUP BY ALL
