// Package shop loads and stores sales through database/sql. The location in the script is the data source name.
package shop

import (
	"database/sql"
	"iter"

	_ "modernc.org/sqlite" // registers the driver
)

const driver = "sqlite"

// Sale is a row of the table sales. A pointer carries NULL both ways.
type Sale struct {
	Customer string   `pig:"customer"`
	Amount   *float64 `pig:"amount"`
}

// Query loads the answer of a SELECT that gives a customer and an amount.
type Query struct{ text string }

// NewQuery takes the argument of USING.
func NewQuery(text string) Query { return Query{text} }

// Load takes a string and not an io.Reader, so it is handed the location itself.
func (q Query) Load(source string) iter.Seq2[Sale, error] {
	return func(yield func(Sale, error) bool) {
		if err := q.each(source, func(sale Sale) bool { return yield(sale, nil) }); err != nil {
			yield(Sale{}, err)
		}
	}
}

func (q Query) each(source string, use func(Sale) bool) error {
	db, err := sql.Open(driver, source)
	if err != nil {
		return err
	}
	defer db.Close()
	rows, err := db.Query(q.text)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var sale Sale
		if err := rows.Scan(&sale.Customer, &sale.Amount); err != nil || !use(sale) {
			return err
		}
	}
	return rows.Err()
}

// Replace makes the stored rows the whole content of the table sales.
type Replace struct{}

// Store is called once, with all the rows, so one transaction covers them.
func (Replace) Store(source string, sales iter.Seq[Sale]) error {
	db, err := sql.Open(driver, source)
	if err != nil {
		return err
	}
	defer db.Close()
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after Commit
	if _, err := tx.Exec("CREATE TABLE IF NOT EXISTS sales (customer TEXT, amount REAL); DELETE FROM sales"); err != nil {
		return err
	}
	insert, err := tx.Prepare("INSERT INTO sales VALUES (?, ?)")
	if err != nil {
		return err
	}
	for sale := range sales {
		if _, err := insert.Exec(sale.Customer, sale.Amount); err != nil {
			return err
		}
	}
	return tx.Commit()
}
