package param

import (
	"fmt"
	"os"
	"strings"
)

// Usage lists the parameters that a job takes, one on each line, for --help. It is "" if there are none.
func Usage(defs []Definition) string {
	var names []string
	latest, width := map[string]Definition{}, 0
	for _, def := range defs {
		if def.Declared {
			continue
		}
		name := nameOf(def.Name)
		if _, seen := latest[name]; !seen {
			names = append(names, name)
		}
		latest[name], width = def, max(width, len(name))
	}
	var out strings.Builder
	for _, name := range names {
		fmt.Fprintf(&out, "  -p %-*s  %s\n", width+len("=VALUE"), name+"=VALUE", latest[name].describe())
	}
	return out.String()
}

func (d Definition) describe() string {
	value := os.Expand(d.Value, func(slot string) string {
		if slot == "$" {
			return "$"
		}
		return "${" + nameOf(slot) + "}"
	})
	var text string
	switch {
	case d.Fixed:
		return fmt.Sprintf("fixed to %q; rebuild to change it", d.FixedTo)
	case d.Required:
		text = "required"
	case d.Command:
		text = "default: the output of `" + value + "`"
	default:
		text = fmt.Sprintf("default %q", value)
	}
	if d.Number != "" {
		return d.Number + ", " + text
	}
	return text
}
