package emit

import (
	"strconv"

	"github.com/pig2go/pig2go/rt"
	"github.com/pig2go/pig2go/transpile/emit/internal/gocode"
	"github.com/pig2go/pig2go/transpile/plan"
	"github.com/pig2go/pig2go/transpile/schema"
)

// arithmeticWords are what rt's functions for big numbers call the operators.
var arithmeticWords = map[plan.Op]string{
	plan.Add: "Add", plan.Subtract: "Subtract", plan.Multiply: "Multiply", plan.Divide: "Divide", plan.Modulo: "Modulo",
}

func isBig(t *schema.Type) bool { return t.Kind == schema.BigInteger || t.Kind == schema.BigDecimal }

func isFloating(t *schema.Type) bool { return t.Kind == schema.Float || t.Kind == schema.Double }

func infix(left string, op plan.Op, right string) string {
	return gocode.Operand(left) + " " + string(op) + " " + gocode.Operand(right)
}

func (e *emitter) unary(x *plan.Unary) value {
	v := e.expr(x.Value)
	switch {
	case x.Op == plan.IsNull:
		return present(booleanType, gocode.Not(v.ok))
	case x.Op == plan.Not:
		return value{typ: booleanType, data: gocode.Not(v.data), ok: v.ok, isTrue: v.whenFalse(), isFalse: v.whenTrue()}
	case isBig(x.T):
		return e.when(v.ok, "negated", x.T, func() value { return present(x.T, gof("rt.Negate%s(%s)", word(x.T), v.data)) })
	}
	return present(x.T, "-"+gocode.Operand(e.variableOf(v).data)).onlyWhen(v.ok)
}

func (e *emitter) binary(x *plan.Binary) value {
	if x.Op == plan.And || x.Op == plan.Or {
		return e.logical(x)
	}
	left, right := e.expr(x.Left), e.expr(x.Right)
	if left.constant && right.constant {
		left = e.variableOf(left)
	}
	switch {
	case allPresent(left, right) == "false":
		return e.null(x.T)
	case arithmeticWords[x.Op] == "":
		return e.comparison(x.Op, left, right)
	case isBig(x.T):
		return e.bigArithmetic(x.Op, left, right)
	case x.Op == plan.Divide || x.Op == plan.Modulo:
		return e.division(x.Op, left, right)
	}
	return present(x.T, e.rounded(x.T, infix(left.data, x.Op, right.data))).onlyWhen(allPresent(left, right))
}

// rounded keeps Go from fusing a multiplication with the addition after it, which Java never does.
func (e *emitter) rounded(t *schema.Type, expr string) string {
	if isFloating(t) {
		return e.goType(t) + "(" + expr + ")"
	}
	return expr
}

// division is null when the divisor is zero, for floating types too.
func (e *emitter) division(op plan.Op, left, right value) value {
	if right.data == e.zero(right.typ) {
		return e.null(left.typ)
	}
	right = e.named("divisor", right)
	ok := allPresent(left, right)
	if !right.constant {
		ok = gocode.All(ok, right.data+" != 0")
	}
	quotient := func() value { return present(left.typ, e.rounded(left.typ, infix(left.data, op, right.data))) }
	if right.constant || isFloating(left.typ) {
		return quotient().onlyWhen(ok)
	}
	return e.when(ok, "quotient", left.typ, quotient)
}

func (e *emitter) bigArithmetic(op plan.Op, left, right value) value {
	return e.when(allPresent(left, right), "result", left.typ, func() value {
		call := gof("rt.%s%s(%s, %s)", arithmeticWords[op], word(left.typ), left.data, right.data)
		if op == plan.Divide || op == plan.Modulo {
			return fromNullable(left.typ, e.let("quotient", gof("rt.Maybe(%s)", call)))
		}
		return present(left.typ, e.let("result", call))
	})
}

func (e *emitter) comparison(op plan.Op, left, right value) value {
	ok := allPresent(left, right)
	equality := op == plan.Equal || op == plan.NotEqual
	switch kind := left.typ.Kind; {
	case kind == schema.Int || kind == schema.Long || kind == schema.Bytearray,
		equality && (kind == schema.Chararray || kind == schema.Boolean),
		// UTF-8 and UTF-16 order agree when either side is ASCII.
		kind == schema.Chararray && (isASCIIConstant(left) || isASCIIConstant(right)):
		return present(booleanType, infix(left.data, op, right.data)).onlyWhen(ok)
	case isFloating(left.typ):
		order := func(v value) string { return gof("rt.OrderOf(%s)", converted(v.data, e.goType(v.typ), "float64")) }
		return present(booleanType, infix(order(left), op, order(right))).onlyWhen(ok)
	case isScalar(left.typ) && !isBig(left.typ):
		return present(booleanType, gof("rt.Compare%s(%s, %s) %s 0", word(left.typ), left.data, right.data, op)).onlyWhen(ok)
	}
	return e.when(ok, "compared", booleanType, func() value {
		a, b := e.nullable(e.box(left)), e.nullable(e.box(right))
		switch {
		case !equality:
			return present(booleanType, gof("rt.CompareValue(%s, %s) %s 0", a, b, op))
		case op == plan.NotEqual:
			return present(booleanType, gof("!rt.EqualValue(%s, %s)", a, b))
		}
		return present(booleanType, gof("rt.EqualValue(%s, %s)", a, b))
	})
}

func isASCIIConstant(v value) bool {
	literal, err := strconv.Unquote(v.data)
	return err == nil && rt.IsASCII(literal)
}

// logical is AND and OR. The right side is not computed once the left decides.
func (e *emitter) logical(x *plan.Binary) value {
	combineTrue, combineFalse := gocode.All, gocode.Any
	if x.Op == plan.Or {
		combineTrue, combineFalse = gocode.Any, gocode.All
	}
	left := e.expr(x.Left)
	var right value
	rightSide := &gocode.Block{}
	e.inside(rightSide, false, func() { right = e.expr(x.Right) })
	if rightSide.Empty() {
		isTrue := combineTrue(left.whenTrue(), right.whenTrue())
		if comparesNumbers(x.Right) && isTrue != "true" && isTrue != "false" {
			isTrue = gof("rt.%s(%s, %s)", eagerWords[x.Op], left.whenTrue(), right.whenTrue())
		}
		return threeValued(isTrue, combineFalse(left.whenFalse(), right.whenFalse()))
	}
	isTrue, isFalse := e.let("isTrue", left.whenTrue()), e.let("isFalse", left.whenFalse())
	decided := isFalse
	if x.Op == plan.Or {
		decided = isTrue
	}
	e.ifThen("!"+decided, func() {
		e.block.Append(rightSide)
		e.block.Assign(combineTrue(isTrue, right.whenTrue()), isTrue)
		e.block.Assign(combineFalse(isFalse, right.whenFalse()), isFalse)
	})
	return threeValued(isTrue, isFalse)
}

// eagerWords are what rt calls AND and OR when both sides are computed.
var eagerWords = map[plan.Op]string{plan.And: "Both", plan.Or: "Either"}

// comparesNumbers recognizes a condition that is quicker to compute than to skip.
func comparesNumbers(x plan.Expr) bool {
	comparison, ok := x.(*plan.Binary)
	return ok && isPrimitiveNumber(comparison.Left.Type())
}
