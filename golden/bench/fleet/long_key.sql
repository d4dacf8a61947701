SELECT route, count(*), avg(fare) FROM trips GROUP BY ALL
