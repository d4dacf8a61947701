SELECT driver, count(*) FILTER (tip > 2.0), count(*) FILTER (minutes > 60 AND zone != 'central'), max(fare) FROM trips GROUP BY ALL
