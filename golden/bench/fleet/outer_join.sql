SELECT trips.id, name, depot, minutes FROM trips FULL JOIN drivers ON driver = drivers.id
