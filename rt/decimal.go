package rt

import "math/big"

// Decimal is a bigdecimal: an unscaled integer divided by ten to the power of a scale.
// Its zero value is 0. It is never changed once made, and borrows nothing.
type Decimal struct {
	large *big.Int // the unscaled value if it does not fit small, or else nil
	small int64
	scale int32
}

// NewDecimal returns unscaled divided by ten to the power of scale. It may keep unscaled.
func NewDecimal(unscaled *big.Int, scale int32) Decimal {
	if unscaled.IsInt64() {
		return Decimal{small: unscaled.Int64(), scale: scale}
	}
	return Decimal{large: unscaled, scale: scale}
}

// Unscaled returns the digits of d as an integer, which must not be changed.
func (d Decimal) Unscaled() *big.Int {
	if d.large != nil {
		return d.large
	}
	return big.NewInt(d.small)
}

// Scale returns the number of digits after the point. It is negative for 1E+3.
func (d Decimal) Scale() int32 { return d.scale }
