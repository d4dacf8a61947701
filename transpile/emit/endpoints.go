package emit

import (
	"slices"

	"github.com/pig2go/pig2go/rt/job"
	"github.com/pig2go/pig2go/rt/param"
	"github.com/pig2go/pig2go/transpile/diag"
	"github.com/pig2go/pig2go/transpile/optimize"
	"github.com/pig2go/pig2go/transpile/plan"
	"github.com/pig2go/pig2go/transpile/schema"
)

// endpoint is a LOAD, STORE or DUMP of the script.
type endpoint struct {
	// verb is Load, Store or Dump, and name is what job.Options calls the statement.
	verb, name  string
	alias, path string
	span        diag.Span
	schema      *schema.Type
}

// findEndpoints lists the statements that the program runs. Each batch has its own copy of a LOAD.
func (e *emitter) findEndpoints(r *optimize.Result) {
	for n := range r.Nodes() {
		switch n := n.(type) {
		case *plan.Load:
			e.addEndpoint(&e.inputs, n, endpoint{verb: "Load", path: n.Path, schema: n.Schema})
		case *plan.Write:
			if n.Sample {
				continue
			}
			out := endpoint{verb: "Store", path: n.Output.Path, schema: n.Output.Relation.Schema}
			if n.Output.Format == nil {
				out.verb = "Dump"
			}
			e.addEndpoint(&e.outputs, n, out)
		}
	}
}

func (e *emitter) addEndpoint(known *[]endpoint, n plan.Node, added endpoint) {
	added.alias, added.name, added.span = n.From().Alias, n.From().Alias, n.From().Span
	namesakes := 0
	for _, other := range *known {
		if other.span == added.span && other.path == added.path && other.schema.String() == added.schema.String() {
			e.siteNames[n] = other.name
			return
		}
		if other.alias == added.alias {
			namesakes++
		}
	}
	// A caller must be able to tell apart the statements that share an alias.
	if namesakes > 0 && e.options.IsTyped() {
		added.name = gof("%s#%d", added.alias, namesakes+1)
	}
	e.siteNames[n] = added.name
	*known = append(*known, added)
}

// endpointsField returns a field of the job.Script, or "" if it would be empty.
func endpointsField(name string, endpoints []endpoint) string {
	var listed []job.Endpoint
	for _, end := range endpoints {
		if entry := (job.Endpoint{Alias: end.name, Path: param.Template(end.path)}); !slices.Contains(listed, entry) {
			listed = append(listed, entry)
		}
	}
	if listed == nil {
		return ""
	}
	return name + ": " + literal(listed, verbatim) + ",\n"
}
