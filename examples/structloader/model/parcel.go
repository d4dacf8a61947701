// Package model holds the types of a delivery service.
package model

import "fmt"

// Address is embedded in Parcel, so its fields become the row's own.
type Address struct {
	City    string `pig:"city"`
	Country string `pig:"country"`
}

// Grams is a weight.
type Grams uint32

// Kilos converts a weight, which has no Pig type, to one that has.
func Kilos(g Grams) float64 { return float64(g) / 1000 }

// Parcel is one line of a log.
type Parcel struct {
	ID string `pig:"id"`
	Address
	Weight  Grams `pig:"kilos,convert=Kilos"`
	Express bool  `pig:"express,int"`
}

// Inflate reads a line. Without this method each line would be read as JSON.
func (p *Parcel) Inflate(line string) error {
	_, err := fmt.Sscan(line, &p.ID, &p.City, &p.Country, &p.Weight, &p.Express)
	return err
}
