SELECT driver, id, minutes, sum(minutes) OVER (PARTITION BY driver) AS total FROM trips QUALIFY total > 3000
