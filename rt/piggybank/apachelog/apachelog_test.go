package apachelog

import (
	"testing"

	"github.com/pig2go/pig2go/rt"
)

func TestFunctions(t *testing.T) {
	date := func(text string, args ...string) rt.Opt[string] {
		d, err := NewDateExtractor(args...)
		if err != nil {
			return rt.Some("refused")
		}
		return d.Exec(nil, nil, text)
	}
	query := func(link string) rt.Opt[string] {
		result, err := new(SearchQuery).Exec(nil, link)
		if err != nil {
			t.Error(err)
		}
		return result
	}
	terms := new(SearchTermExtractor)
	for i, c := range []struct {
		got  rt.Opt[string]
		want string
	}{
		{date("31/Dec/2020:22:30:00 -0500"), "2021-01-01"},
		{date("01/Jan/2021:01:00:00 +0530", "yyyy-MM-dd HH"), "2020-12-31 19"},
		{date("04/Mar/2021:10:15:00 +0000", "dd/MMM/yyyy:HH:mm:ss Z", "EEE d MMM HH:mm", "Asia/Tokyo"), "Thu 4 Mar 19:15"},
		{date("19991231", "yyyyMMdd", "MM/dd/yy"), "12/31/99"},
		{date("yesterday"), "null"},
		{date("2021", "yyyy", "yyyy", "Nowhere"), "refused"},
		{HostExtractor(nil, "HTTPS://guest@Shop.Example.ORG:8080/x@y"), "shop.example.org"},
		{HostExtractor(nil, "http://example.com?q=a b%zz"), "example.com"},
		{HostExtractor(nil, "http://[::1]/"), "[::1]"},
		{HostExtractor(nil, "www.example.com:80/a"), "null"},
		{SearchEngineExtractor(nil, "http://www.google.it/search?q=x"), "Google"},
		{SearchEngineExtractor(nil, "-"), "null"},
		{terms.Exec(nil, "http://www.google.com/search?p=2&q=pig+caf%C3%A9&hl=en"), "pig café"},
		{terms.Exec(nil, "http://search.yahoo.com/search?p=pig"), "pig"},
		{terms.Exec(nil, "http://technorati.com/search/a+b"), "a b"},
		{terms.Exec(nil, "http://example.com/?q=pig"), "null"},
		{query("http://example.com/?x=1&Q=+Pig%2C++Latin!&y=2"), "pig latin"},
		{query("http://example.com/?q=%zz"), "null"},
	} {
		if !c.got.Ok {
			c.got.V = "null"
		}
		if c.got.V != c.want {
			t.Errorf("case %d: got %q, want %q", i, c.got.V, c.want)
		}
	}
}
