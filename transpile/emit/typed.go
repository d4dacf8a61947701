package emit

import (
	"cmp"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/pig2go/pig2go/internal/goname"
	"github.com/pig2go/pig2go/rt/param"
	"github.com/pig2go/pig2go/transpile/emit/internal/gocode"
	"github.com/pig2go/pig2go/transpile/plan"
	"github.com/pig2go/pig2go/transpile/schema"
)

// typedFunction writes the function through which Go code runs a script, and the types in its signature.
type typedFunction struct {
	*emitter
	// exported holds the names of the types, and rows those of the structs by their hint and schema.
	exported     goname.Scope
	rows         map[string]string
	body         gocode.Block
	declarations []jen.Code
}

func (e *emitter) typedFunction(p *plan.Program, script string) {
	name := e.options.Func
	f := &typedFunction{emitter: e, exported: goname.Scope{}, rows: map[string]string{}}
	f.body.Line(gof("call := typed.NewCall(options.Options)"))
	f.declareStruct(name+"Params", "holds the parameters of "+e.scriptName+". One that is left empty takes its default.", f.paramFields(p.Params))
	f.declareStruct(name+"Options", "says how "+name+" runs. A LOAD, STORE or DUMP whose field is nil does what the script says.", f.optionFields())
	f.body.Line(gof("return call.Run(ctx, &%s)", script))

	e.file.Add(gocode.Comment(name + " runs " + e.scriptName + " until it ends or ctx is cancelled. Several runs may go on at once."))
	e.file.Func().Id(name).Params(gocode.Expr(gof("ctx context.Context, params %sParams, options %[1]sOptions", name))).Error().Block(f.body.Code()...)
	for _, declaration := range f.declarations {
		e.file.Add(declaration)
	}
}

func (f *typedFunction) declareStruct(name, doc string, fields []jen.Code) {
	f.declarations = append(f.declarations, jen.Line().Add(gocode.Comment(name+" "+doc)), jen.Type().Id(name).Struct(fields...))
}

func structField(name, goType, doc string) []jen.Code {
	return []jen.Code{gocode.Comment(name + " " + doc), jen.Id(name).Add(gocode.Expr(goType))}
}

var numberTypes = map[string]string{"int": "int32", "long": "int64", "float": "float32", "double": "float64"}

func (f *typedFunction) paramFields(definitions []param.Definition) (fields []jen.Code) {
	names := goname.Scope{}
	for _, p := range param.Settable(definitions) {
		if p.Fixed {
			continue
		}
		name, goType, give := names.Claim(gocode.Exported(p.Name)), "string", "Text"
		if number, ok := numberTypes[p.Number]; ok {
			goType, give = gof("rt.Opt[%s]", number), "Number"
		}
		fields = append(fields, structField(name, goType, "is $"+p.Name+" ("+p.Describe()+").")...)
		f.body.Line(gof("typed.%s(call, %s, params.%s)", give, quote(p.Name), name))
	}
	return fields
}

func (f *typedFunction) optionFields() []jen.Code {
	fields, names := []jen.Code{gocode.Expr(gof("job.Options"))}, goname.Scope{}
	for _, in := range f.inputs {
		hint := gocode.Exported(cmp.Or(in.name, "input"))
		rows := names.Claim("Load" + hint)
		files := names.Claim(rows + "FS")
		fields = append(fields, jen.Empty())
		fields = append(fields, structField(rows, gof("iter.Seq[%s]", f.tupleType(hint+"Row", in.schema)), "gives the rows of the LOAD at "+in.span.Position()+".")...)
		fields = append(fields, structField(files, gof("fs.FS"), "holds its path, "+param.Readable(in.path)+", in place of the disk.")...)
		f.body.Line(gof("typed.Feed(call, %s, options.%s, options.%s)", quote(in.name), rows, files))
	}
	for _, out := range f.outputs {
		hint := gocode.Exported(cmp.Or(out.name, "output"))
		take := names.Claim(out.verb + hint)
		doc := "takes the rows of the " + strings.ToUpper(out.verb) + " at " + out.span.Position() + ", one at a time."
		fields = append(fields, jen.Empty())
		fields = append(fields, structField(take, gof("func(%s) error", f.tupleType(hint+"Row", out.schema)), doc)...)
		f.body.Line(gof("typed.Take(call, %s, options.%s)", quote(out.name), take))
	}
	return fields
}

// tupleType declares the struct for a tuple. The same hint and schema give the same type, so that rows that are taken can be fed again.
func (f *typedFunction) tupleType(hint string, t *schema.Type) string {
	if t.Open {
		return gof("rt.Tuple")
	}
	key := hint + t.String()
	if f.rows[key] != "" {
		return f.rows[key]
	}
	f.rows[key] = f.exported.Claim(f.options.Func + hint)
	var fields []jen.Code
	for i, name := range fieldNames(t) {
		fields = append(fields, jen.Id(name).Add(gocode.Expr(f.fieldType(strings.TrimSuffix(hint, "Row")+name, t.Fields[i].Type))))
	}
	f.declareStruct(f.rows[key], "is the tuple "+t.String()+".", fields)
	return f.rows[key]
}

func (f *typedFunction) fieldType(hint string, t *schema.Type) string {
	switch t.Kind {
	case schema.Tuple:
		return gof("rt.Opt[%s]", f.tupleType(hint+"Row", t))
	case schema.Bag:
		return gof("rt.Opt[[]%s]", f.tupleType(hint+"Row", t.Elem))
	case schema.Map:
		return gof("rt.Opt[map[string]%s]", f.fieldType(hint, t.Elem))
	}
	return f.nullableType(t)
}

// fieldNames returns the Go names of a tuple's fields. A prefix such as a:: is kept only where it tells two apart.
func fieldNames(t *schema.Type) []string {
	short := func(field schema.Field) string {
		return gocode.Exported(field.Name[strings.LastIndex(field.Name, ":")+1:])
	}
	uses := map[string]int{}
	for _, field := range t.Fields {
		uses[short(field)]++
	}
	scope, names := goname.Scope{}, make([]string, len(t.Fields))
	for i, field := range t.Fields {
		switch {
		case field.Name == "":
			names[i] = scope.Claim(gof("Field%d", i))
		case uses[short(field)] > 1:
			names[i] = scope.Claim(gocode.Exported(field.Name))
		default:
			names[i] = scope.Claim(short(field))
		}
	}
	return names
}
