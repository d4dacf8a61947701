SELECT upper(rider[:8]) || '@' || trim(zone), strpos(route, 'z') - 1, length(route), starts_with(day, '2025') FROM trips
