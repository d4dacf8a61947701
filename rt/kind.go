package rt

// Kind is the Pig type of a dynamic value.
type Kind uint8

// The kinds, in the order in which Pig sorts values of different types.
const (
	KindNull Kind = iota
	KindBool
	KindInt
	KindLong
	KindFloat
	KindDouble
	KindTime
	KindBytes
	KindText
	KindBigInt
	KindDecimal
	KindMap
	KindTuple
	KindBag
)

var kindNames = [...]string{
	KindNull: "null", KindBool: "boolean", KindInt: "int", KindLong: "long",
	KindFloat: "float", KindDouble: "double", KindTime: "datetime",
	KindBytes: "bytearray", KindText: "chararray", KindBigInt: "biginteger", KindDecimal: "bigdecimal",
	KindMap: "map", KindTuple: "tuple", KindBag: "bag",
}

// String returns the name that a script uses for the type.
func (k Kind) String() string { return kindNames[k] }
