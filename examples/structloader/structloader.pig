-- A Go struct is the schema of a LOAD, and reads its own lines.
REGISTER './examples/structloader/model';

parcels = LOAD 'examples/structloader/*.log' USING StructLoader('model.Parcel');
DESCRIBE parcels;

by_city = GROUP parcels BY city;
totals  = FOREACH by_city GENERATE group AS city, SUM(parcels.kilos) AS kilos, SUM(parcels.express) AS express;
DUMP totals;
