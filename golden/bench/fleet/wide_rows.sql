SELECT * FROM readings WHERE s7 + s41 > s59
