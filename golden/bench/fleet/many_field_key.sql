SELECT rider, zone, day, sum(minutes) FROM trips GROUP BY ALL
