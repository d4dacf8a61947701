package pigjson

import (
	"strconv"

	"github.com/pig2go/pig2go/rt"
)

// node is a schema in the form that reading and writing need.
type node struct {
	kind rt.Kind
	// used is false if the script does not read the value. It is still checked, since a fault ends the row.
	used bool
	open bool
	// fields are a tuple's fields, or the one member of a bag or map.
	fields []node
	// keys has the JSON key of each of a tuple's fields, and byKey is its inverse.
	keys  []string
	byKey map[string]int
}

func newNode(schema rt.Schema, used bool) node {
	n := node{kind: schema.Kind, used: used, open: schema.Open}
	switch schema.Kind {
	case rt.KindBag, rt.KindMap:
		n.fields = []node{newNode(schema.Elem(), used)}
	case rt.KindTuple:
		n.keys, n.byKey = keysOf(schema.Fields), map[string]int{}
		for i, field := range schema.Fields {
			n.fields = append(n.fields, newNode(field, used))
			n.byKey[n.keys[i]] = i
		}
	case rt.KindNull:
		n.kind = rt.KindBytes
	}
	return n
}

// keysOf names the fields that have no name as Pig does in a schema: val_0, val_1, tuple_0 and so on.
func keysOf(fields []rt.Schema) []string {
	keys := make([]string, len(fields))
	counts := map[string]int{}
	for i, field := range fields {
		if keys[i] = field.Name; field.Name != "" {
			continue
		}
		stem := "val"
		if field.Kind == rt.KindTuple || field.Kind == rt.KindBag || field.Kind == rt.KindMap {
			stem = field.Kind.String()
		}
		keys[i] = stem + "_" + strconv.Itoa(counts[stem])
		counts[stem]++
	}
	return keys
}

// find gives the index of the field with a key, or -1. The field at guess is tried first.
func (n *node) find(key string, guess int) int {
	if guess < len(n.keys) && n.keys[guess] == key {
		return guess
	}
	if i, ok := n.byKey[key]; ok {
		return i
	}
	return -1
}
