package check

import (
	"regexp"
	"slices"
	"strings"

	"github.com/pig2go/pig2go/transpile/plan"
	"github.com/pig2go/pig2go/transpile/schema"
)

// intrinsics are the builtins that become plan nodes where the types of their arguments are known.
var intrinsics = []string{"IsEmpty", "PluckTuple", "SIZE", "TOBAG", "TOMAP", "TOTUPLE"}

// intrinsic lowers a call of one of the intrinsics. If ok is false, the ordinary builtin serves it.
func (c *checker) intrinsic(k call) (v value, ok bool) {
	args := k.values
	switch k.builtin {
	case "TOTUPLE":
		return c.makeTuple(args, k.at), true
	case "PluckTuple":
		return c.pluck(k), true
	}
	if anySpread(args) {
		return value{}, false
	}
	switch single := len(args) == 1; {
	case k.builtin == "TOBAG":
		return c.makeBag(args, k.at), true
	case k.builtin == "TOMAP" && !single:
		return c.makeMap(args, k.at), true
	case k.builtin == "SIZE" && single && args[0].kind() == schema.Bag:
		return c.callBuiltin("COUNT_STAR", k.at, args[0]), true
	case k.builtin == "SIZE" && single && args[0].kind() == schema.Tuple && !args[0].typ.Open:
		width := constant(int64(len(args[0].typ.Fields)), longType, k.at)
		return choice(test(plan.IsNull, args[0], k.at), null(longType, k.at), width, k.at), true
	case k.builtin == "IsEmpty" && single && args[0].kind() == schema.Bag:
		return boolean(plan.Equal, c.callBuiltin("COUNT_STAR", k.at, args[0]), constant(int64(0), longType, k.at), k.at), true
	}
	return value{}, false
}

// pluck is PluckTuple, which keeps the arguments whose names start with a prefix or match it as a pattern.
func (c *checker) pluck(k call) value {
	if len(k.args) == 0 || len(k.args) > 2 {
		c.diags.Errorf(k.class.At, "PluckTuple needs a prefix").Suggestf("DEFINE it first, as in DEFINE pluck PluckTuple('a::')")
		return invalid(k.at)
	}
	if anySpread(k.values) {
		c.diags.Errorf(k.at, "PluckTuple picks fields by name, but its input has no schema").Suggestf("name the fields with AS")
		return invalid(k.at)
	}
	options, known := c.fixedArgs(k.reference)
	if !known {
		return invalid(k.at)
	}
	pattern, err := regexp.Compile("^(?:" + options[0] + ")$")
	wanted := len(options) == 1 || strings.EqualFold(options[1], "true")
	fields := slices.DeleteFunc(slices.Clone(k.values), func(v value) bool {
		return wanted != (strings.HasPrefix(v.name, options[0]) || err == nil && pattern.MatchString(v.name))
	})
	v := c.makeTuple(fields, k.at)
	v.name, v.madeUp = "plucked", true
	return v
}

// fixedArgs returns the arguments of DEFINE for a function whose schema depends on them.
func (c *checker) fixedArgs(ref reference) (texts []string, known bool) {
	for _, arg := range ref.args {
		text, ok := c.params.Fix(arg.Value, arg.At)
		if !ok {
			return nil, false
		}
		texts = append(texts, text)
	}
	return texts, true
}
