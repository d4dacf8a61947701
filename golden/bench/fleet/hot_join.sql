SELECT id, band, minutes * rate FROM trips JOIN zones USING (zone)
