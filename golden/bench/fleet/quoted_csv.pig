payments = LOAD '$data/payments.csv' USING org.apache.pig.piggybank.storage.CSVExcelStorage(',', 'NO_MULTILINE', 'UNIX', 'SKIP_INPUT_HEADER')
  AS (id:long, payee:chararray, memo:chararray, cents:int, currency:chararray);
g = GROUP payments BY (payee, currency);
r = FOREACH g GENERATE FLATTEN(group), SUM(payments.cents);
STORE r INTO '$out';
