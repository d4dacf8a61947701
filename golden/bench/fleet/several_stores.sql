SELECT id, rider FROM trips WHERE minutes < 5;
SELECT id, zone, tip FROM trips WHERE tip > 9.0;
SELECT day, sum(fare) FROM trips GROUP BY ALL
