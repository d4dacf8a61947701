// Package scores ranks the results of a contest.
package scores

// RowMax returns the largest of its arguments, or null if all are null.
func RowMax(values ...*float64) *float64 {
	var largest *float64
	for _, value := range values {
		if value != nil && (largest == nil || *value > *largest) {
			largest = value
		}
	}
	return largest
}

// Place numbers sorted scores, of which equal ones share a place.
// Exec has a pointer receiver, so one Place sees every row, in order.
type Place struct {
	rows, place int
	previous    float64
}

// Exec returns the place of the next score.
func (p *Place) Exec(score float64) int {
	p.rows++
	if p.rows == 1 || score != p.previous {
		p.place, p.previous = p.rows, score
	}
	return p.place
}
