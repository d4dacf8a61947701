package pigtest

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pig2go/pig2go/internal/textdiff"
)

// order says whose order counts in an answer.
type order struct {
	rows, bags, maps bool
}

var orders = map[string]order{
	"none":  {},
	"rows":  {rows: true},
	"bags":  {bags: true},
	"all":   {rows: true, bags: true},
	"exact": {rows: true, bags: true, maps: true},
}

var (
	decimalPattern  = regexp.MustCompile(`-?\d+\.\d+(?:E-?\d+)?`)
	describePattern = regexp.MustCompile(`^\w+: \{`)
)

// differences returns a diff for each output that is not what the case wants, or nil.
func (c *Case) differences(outputs map[string][]byte) error {
	var diffs []error
	for _, name := range outputNames(c.want, outputs) {
		want, got := c.canonical(string(c.want[name])), c.canonical(string(outputs[name]))
		if want != got {
			diffs = append(diffs, errors.New(name+" differs:\n"+textdiff.Unified("want", "got", want, got)))
		}
	}
	return errors.Join(diffs...)
}

func outputNames(a, b map[string][]byte) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b)))))
}

// canonical returns the one text that stands for all those that the case accepts in place of text.
func (c *Case) canonical(text string) string {
	if c.digits > 0 {
		text = decimalPattern.ReplaceAllStringFunc(text, func(decimal string) string {
			number, _ := strconv.ParseFloat(decimal, 64)
			return strconv.FormatFloat(number, 'e', c.digits-1, 64)
		})
	}
	lines := slices.Collect(strings.Lines(text))
	for i, line := range lines {
		if !describePattern.MatchString(line) {
			lines[i] = c.order.sortMembers(line)
		}
	}
	if !c.order.rows {
		slices.Sort(lines)
	}
	return strings.Join(lines, "")
}

// container is a tuple, bag or map whose closing bracket has not come yet.
type container struct {
	opener  byte
	members []string
	current []byte
}

// sortMembers sorts the bags and maps in a line whose order is open. It leaves a line with unbalanced brackets alone.
func (o order) sortMembers(line string) string {
	stack := []*container{{}}
	for _, char := range []byte(line) {
		top := stack[len(stack)-1]
		switch pair := string([]byte{top.opener, char}); {
		case char == '(' || char == '[' || char == '{':
			stack = append(stack, &container{opener: char})
		case pair == "()" || pair == "[]" || pair == "{}":
			top.members = append(top.members, string(top.current))
			if pair == "[]" && !o.maps || pair == "{}" && !o.bags {
				slices.Sort(top.members)
			}
			stack = stack[:len(stack)-1]
			outer := stack[len(stack)-1]
			outer.current = append(outer.current, pair[:1]+strings.Join(top.members, ",")+pair[1:]...)
		case char == ',' && len(stack) > 1:
			top.members, top.current = append(top.members, string(top.current)), nil
		default:
			top.current = append(top.current, char)
		}
	}
	if len(stack) > 1 {
		return line
	}
	return string(stack[0].current)
}
