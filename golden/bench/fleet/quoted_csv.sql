SELECT payee, currency, sum(cents) FROM payments GROUP BY ALL
