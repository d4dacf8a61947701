package rt

// Members returns the bag that FLATTEN sees in a dynamic value. A tuple is the only member,
// and anything else but a bag, null included, is the only field of the only member.
func (v Value) Members(sc *Scratch) Bag {
	if v.Kind() == KindBag {
		return v.Bag()
	}
	members := sc.Tuples(1)
	if members[0] = v.Tuple(); v.Kind() != KindTuple {
		members[0] = sc.Tuple(v)
	}
	return members
}

// LookUpText returns the raw value of a key in the text of a map, which is empty if it is null.
// It is not ok if the text is malformed.
func LookUpText(text, key string) (value string, ok bool) {
	cursor := MapText(text)
	for cursor.Next() {
		if cursor.Key == key {
			value = cursor.Value
		}
	}
	if !cursor.Valid() {
		return "", false
	}
	return value, true
}
