// Package invoke holds InvokeForString and its kin. In Pig they call any Java method by reflection;
// here they know the few methods of Java's own library that scripts commonly name, and refuse the rest.
package invoke

import (
	"errors"
	"fmt"

	"github.com/pig2go/pig2go/rt"
)

// invoker is the method that a DEFINE names.
type invoker struct {
	name string
	method
}

// newInvoker takes a method's full name. The parameter types that may follow it add nothing to the table's.
func newInvoker(args []string) (invoker, error) {
	if len(args) == 0 {
		return invoker{}, errors.New("define it with the full name of a Java method")
	}
	found, ok := findMethod(args[0])
	if !ok {
		return invoker{}, fmt.Errorf("there is no Java to run %s; write it as a Go function and REGISTER its package", args[0])
	}
	return invoker{args[0], found}, nil
}

// invoke gives null if any argument is null.
func (in invoker) invoke(sc *rt.Scratch, args rt.Tuple) (rt.Value, error) {
	if len(args) < in.least || len(args) > in.most {
		return rt.Value{}, fmt.Errorf("%s cannot take %d arguments", in.name, len(args))
	}
	for _, arg := range args {
		if arg.IsNull() {
			return rt.Value{}, nil
		}
	}
	result, ok := in.call(sc, args)
	if !ok {
		return rt.Value{}, fmt.Errorf("%s cannot take the arguments %.100s", in.name, args)
	}
	return result, nil
}

// ForString gives the chararray result of the Java method in its DEFINE. It knows URLDecoder.decode and URLEncoder.encode
// for UTF-8; valueOf, parse and toString methods of String, Integer, Long, Float and Double; toHexString and
// toBinaryString; and Math's pow, sqrt, exp, log, floor and ceil.
//
//pig2go:name InvokeForString
type ForString struct{ invoker }

// NewForString takes the arguments of DEFINE.
func NewForString(args ...string) (*ForString, error) {
	in, err := newInvoker(args)
	return &ForString{in}, err
}

// Exec calls the method.
func (f ForString) Exec(sc *rt.Scratch, args ...rt.Value) (rt.Opt[string], error) {
	result, err := f.invoke(sc, args)
	return rt.Maybe(result.ToText(sc)), err
}

// ForInt gives the int result of the Java method in its DEFINE.
//
//pig2go:name InvokeForInt
type ForInt struct{ invoker }

// NewForInt takes the arguments of DEFINE.
func NewForInt(args ...string) (*ForInt, error) {
	in, err := newInvoker(args)
	return &ForInt{in}, err
}

// Exec calls the method.
func (f ForInt) Exec(sc *rt.Scratch, args ...rt.Value) (rt.Opt[int32], error) {
	result, err := f.invoke(sc, args)
	return rt.Maybe(result.ToInt(sc)), err
}

// ForLong gives the long result of the Java method in its DEFINE.
//
//pig2go:name InvokeForLong
type ForLong struct{ invoker }

// NewForLong takes the arguments of DEFINE.
func NewForLong(args ...string) (*ForLong, error) {
	in, err := newInvoker(args)
	return &ForLong{in}, err
}

// Exec calls the method.
func (f ForLong) Exec(sc *rt.Scratch, args ...rt.Value) (rt.Opt[int64], error) {
	result, err := f.invoke(sc, args)
	return rt.Maybe(result.ToLong(sc)), err
}

// ForFloat gives the float result of the Java method in its DEFINE.
//
//pig2go:name InvokeForFloat
type ForFloat struct{ invoker }

// NewForFloat takes the arguments of DEFINE.
func NewForFloat(args ...string) (*ForFloat, error) {
	in, err := newInvoker(args)
	return &ForFloat{in}, err
}

// Exec calls the method.
func (f ForFloat) Exec(sc *rt.Scratch, args ...rt.Value) (rt.Opt[float32], error) {
	result, err := f.invoke(sc, args)
	return rt.Maybe(result.ToFloat(sc)), err
}

// ForDouble gives the double result of the Java method in its DEFINE.
//
//pig2go:name InvokeForDouble
type ForDouble struct{ invoker }

// NewForDouble takes the arguments of DEFINE.
func NewForDouble(args ...string) (*ForDouble, error) {
	in, err := newInvoker(args)
	return &ForDouble{in}, err
}

// Exec calls the method.
func (f ForDouble) Exec(sc *rt.Scratch, args ...rt.Value) (rt.Opt[float64], error) {
	result, err := f.invoke(sc, args)
	return rt.Maybe(result.ToDouble(sc)), err
}
