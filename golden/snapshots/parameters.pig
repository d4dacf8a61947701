%default least 10
%declare today `date +%F`
rmf reports/$today
sales = LOAD '$input' USING PigStorage(',') AS (shop:chararray, amount:int);
large = FILTER sales BY amount >= $least;
STORE large INTO 'reports/$today';
