-- The input files as DuckDB views, with the options that make it read them fastest.
SET preserve_insertion_order = false;
CREATE MACRO delimited(file, sep, cols) AS TABLE
  FROM read_csv(file, delim = sep, columns = cols, header = false, quote = '', escape = '', auto_detect = false);
CREATE MACRO scans(file) AS TABLE FROM delimited(file, '\t', {parcel: 'BIGINT', station: 'TEXT', state: 'TEXT', grams: 'INT'});
CREATE VIEW trips AS FROM delimited('trips.tsv', '\t', {id: 'BIGINT', driver: 'INT', rider: 'TEXT', zone: 'TEXT', route: 'TEXT', day: 'TEXT', minutes: 'INT', fare: 'DOUBLE', tip: 'DOUBLE'});
CREATE VIEW drivers AS FROM delimited('drivers.tsv', '\t', {id: 'INT', name: 'TEXT', depot: 'INT', rating: 'DOUBLE'});
CREATE VIEW depots AS FROM delimited('depots.tsv', '\t', {id: 'INT', city: 'TEXT', region: 'TEXT'});
CREATE VIEW zones AS FROM delimited('zones.tsv', '\t', {zone: 'TEXT', rate: 'INT', band: 'TEXT'});
CREATE VIEW reviews AS FROM delimited('reviews.tsv', '\t', {id: 'BIGINT', language: 'TEXT', stars: 'INT', body: 'TEXT'});
CREATE VIEW readings AS FROM delimited('readings.tsv', '\t', {truck: 'INT', s1: 'INT', s2: 'INT', s3: 'INT', s4: 'INT', s5: 'INT', s6: 'INT', s7: 'INT', s8: 'INT', s9: 'INT', s10: 'INT', s11: 'INT', s12: 'INT', s13: 'INT', s14: 'INT', s15: 'INT', s16: 'INT', s17: 'INT', s18: 'INT', s19: 'INT', s20: 'INT', s21: 'INT', s22: 'INT', s23: 'INT', s24: 'INT', s25: 'INT', s26: 'INT', s27: 'INT', s28: 'INT', s29: 'INT', s30: 'INT', s31: 'INT', s32: 'INT', s33: 'INT', s34: 'INT', s35: 'INT', s36: 'INT', s37: 'INT', s38: 'INT', s39: 'INT', s40: 'INT', s41: 'INT', s42: 'INT', s43: 'INT', s44: 'INT', s45: 'INT', s46: 'INT', s47: 'INT', s48: 'INT', s49: 'INT', s50: 'INT', s51: 'INT', s52: 'INT', s53: 'INT', s54: 'INT', s55: 'INT', s56: 'INT', s57: 'INT', s58: 'INT', s59: 'INT'});
CREATE VIEW payments AS FROM read_csv('payments.csv', header = true, auto_detect = false, delim = ',', quote = '"', escape = '"',
  columns = {id: 'BIGINT', payee: 'TEXT', memo: 'TEXT', cents: 'INT', currency: 'TEXT'});
