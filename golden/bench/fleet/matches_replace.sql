SELECT id, regexp_replace(route, '[0-9]+', '#', 'g') FROM trips WHERE regexp_matches(route, '/(north|east)/[a-m]\w+/')
