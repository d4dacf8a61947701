SELECT region, day, sum(fare), max(rating) FROM trips JOIN drivers ON driver = drivers.id JOIN depots ON depot = depots.id GROUP BY ALL
