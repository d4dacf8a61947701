SELECT rank() OVER (ORDER BY fare DESC), id, fare FROM trips
