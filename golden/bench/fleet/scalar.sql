SELECT id, rider, minutes FROM trips WHERE minutes > 1.8 * (SELECT avg(minutes) FROM trips)
