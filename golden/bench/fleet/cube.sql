SELECT zone, day[:7] AS month, count(*), sum(minutes) FROM trips GROUP BY CUBE (zone, month)
