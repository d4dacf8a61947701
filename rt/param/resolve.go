package param

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
)

// Definition is one open value of a script, in the order of the script.
type Definition struct {
	// Name is the slot that templates refer to: the parameter's name, with #2,
	// #3... after it if the script gives that name several values.
	Name     string
	Value    string // a template, which may refer to earlier definitions
	Command  bool   // Value is a command, and its output is the value
	Required bool   // there is no Value; the command line must give one
	Declared bool   // from %declare, so the command line cannot change it

	Quoted bool   // it stands inside a quoted string
	Number string // it stands as a number of this Pig type

	Fixed   bool   // it shaped the program, so its value must be FixedTo
	FixedTo string // plain text

	Position string // where the script defines or first uses it
}

// Values holds the value of each definition.
type Values struct {
	slots map[string]string
}

// Resolved gives the values by the names of their definitions, for FromResolved in another process.
func (v *Values) Resolved() map[string]string { return v.slots }

// FromResolved gives the Values of which slots is the Resolved form.
func FromResolved(slots map[string]string) *Values { return &Values{slots: slots} }

// Resolve gives each definition its value, running backtick commands as needed.
func Resolve(ctx context.Context, defs []Definition, given Given) (*Values, error) {
	chosen, err := given.evaluate(ctx)
	if err != nil {
		return nil, err
	}
	if err := checkRequired(defs, chosen); err != nil {
		return nil, err
	}
	values := &Values{slots: make(map[string]string, len(defs))}
	for _, def := range defs {
		value, ok := chosen[nameOf(def.Name)]
		if !ok || def.Declared {
			value = values.masked(def.Value)
			if def.Command {
				value, err = RunCommand(ctx, unmask(value), given.Dir)
			}
		}
		if err == nil {
			err = def.check(value)
		}
		if err != nil {
			return nil, def.locate(fmt.Errorf("parameter %s: %w", nameOf(def.Name), err))
		}
		values.slots[def.Name] = value
	}
	return values, nil
}

func (g Given) evaluate(ctx context.Context) (map[string]string, error) {
	assignments, err := g.Assignments()
	if err != nil {
		return nil, err
	}
	values := map[string]string{}
	lookup := func(name string) (string, error) {
		if value, ok := values[name]; ok {
			return value, nil
		}
		return "", Undefined(name)
	}
	for _, a := range assignments {
		value, err := a.Substitute(lookup)
		if err == nil && a.Command {
			value, err = RunCommand(ctx, value, g.Dir)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", a.Origin, err)
		}
		values[a.Name] = strings.ToValidUTF8(value, "\uFFFD")
	}
	for name, value := range g.Values {
		values[name] = mask(value)
	}
	return values, nil
}

// Undefined returns the error for a parameter that has no value.
func Undefined(name string) error {
	return fmt.Errorf("the parameter %s has no value; give it one with -p %s=VALUE", name, name)
}

// checkRequired reports every missing parameter at once, before any command of the script runs.
func checkRequired(defs []Definition, chosen map[string]string) error {
	var missing []error
	for _, def := range defs {
		if _, ok := chosen[nameOf(def.Name)]; def.Required && !ok {
			missing = append(missing, def.locate(Undefined(nameOf(def.Name))))
		}
	}
	return errors.Join(missing...)
}

func (d Definition) locate(err error) error {
	if d.Position == "" {
		return err
	}
	return fmt.Errorf("%s: %w", d.Position, err)
}

// check refuses a value with which plain substitution would have given another program.
func (d Definition) check(value string) error {
	if len(value) > MaxValue {
		return ErrTooLong
	}
	if d.Fixed && unmask(value) != d.FixedTo {
		return fmt.Errorf("it shapes the program, which was built for %q; rebuild it to use %q", d.FixedTo, unmask(value))
	}
	if d.Number != "" {
		if _, digits, ok := ParseNumber(strings.TrimSpace(value)); !ok || !fits(digits, d.Number) {
			return fmt.Errorf("%q is not a number of type %s; to use such a value, rebuild with it", value, d.Number)
		}
	}
	if d.Quoted {
		if _, err := Unescape(value); err != nil {
			return fmt.Errorf("%q stands inside a string, and %w", value, err)
		}
	}
	return nil
}

// Text fills in the template of a quoted string. Escapes in a value are decoded, as they would be in the script.
func (v *Values) Text(template string) string { return unmask(v.fill(template, Decode)) }

// Command fills in the template of a command, with each value as it is.
func (v *Values) Command(template string) string { return unmask(v.masked(template)) }

func (v *Values) masked(template string) string {
	return v.fill(template, func(value string) string { return value })
}

// Words fills in the template of a command's arguments and then splits them, as a value may hold several.
func (v *Values) Words(template string) []string {
	words := Words(v.masked(template))
	for i, word := range words {
		words[i] = unmask(word)
	}
	return words
}

// Number fills in the template of a number. The result has no type suffix, and is
// a valid number of its definition's type.
func (v *Values) Number(template string) string {
	_, digits, _ := ParseNumber(strings.TrimSpace(v.Command(template)))
	return digits
}

// Decode is Unescape for text that need not be a valid string, which it returns unchanged.
func Decode(text string) string {
	decoded, _ := Unescape(text)
	return cmp.Or(decoded, text)
}

func (v *Values) fill(template string, convert func(string) string) string {
	return os.Expand(template, func(slot string) string {
		if slot == "$" {
			return "$"
		}
		return convert(v.slots[slot])
	})
}
