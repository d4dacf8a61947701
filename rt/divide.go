package rt

// DivideInt returns a / b. Like every division, it is not ok if b is zero.
func DivideInt(a, b int32) (int32, bool) {
	if b == 0 {
		return 0, false
	}
	return a / b, true
}

// DivideLong returns a / b.
func DivideLong(a, b int64) (int64, bool) {
	if b == 0 {
		return 0, false
	}
	return a / b, true
}

// DivideFloat returns a / b.
func DivideFloat(a, b float32) (float32, bool) { return a / b, b != 0 }

// DivideDouble returns a / b.
func DivideDouble(a, b float64) (float64, bool) { return a / b, b != 0 }

// ModuloInt returns a % b, which has the sign of a.
func ModuloInt(a, b int32) (int32, bool) {
	if b == 0 {
		return 0, false
	}
	return a % b, true
}

// ModuloLong returns a % b, which has the sign of a.
func ModuloLong(a, b int64) (int64, bool) {
	if b == 0 {
		return 0, false
	}
	return a % b, true
}
