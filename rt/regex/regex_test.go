package regex

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"
)

const (
	logPattern = `(\S+) \S+ \S+ \[([^\]]+)\] "(\w+) /([^/]+)/\S* [^"]*" (\d+) (\d+)`
	logLine    = `10.31.5.47 - - [01/Dec/2022:13:41:54 +0000] "GET /shop/cart HTTP/1.1" 200 65214`
)

// describe gives the byte spans of the groups of a whole match, then of each match that is found.
func describe(p *Pattern, text string) string {
	if p.syntaxError != nil {
		return "malformed"
	}
	out := "whole"
	if p.Matches(text) {
		out += fmt.Sprint(p.spans[:len(p.spans)-1])
	}
	out += " found"
	for found := p.Find(text); found; found = p.FindNext() {
		out += fmt.Sprint(p.spans[:len(p.spans)-1])
	}
	return out
}

// Each line of the file has a pattern, a quoted text and what java.util.regex 17 answers.
func TestJavaAnswers(t *testing.T) {
	data, err := os.ReadFile("testdata/java.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		columns := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		text, err := strconv.Unquote(columns[1])
		if err != nil {
			t.Fatal(line, err)
		}
		for _, p := range []*Pattern{Compile(columns[0]), generalOnly(columns[0])} {
			if got := describe(p, text); got != columns[2] {
				t.Errorf("%#q on %q:\n got %s (%v)\nwant %s", p, text, got, p.Err(), columns[2])
			}
		}
	}
}

func TestLogPatternNeverBacktracks(t *testing.T) {
	for s := Compile(logPattern).whole().program.start; s != nil; s = s.next {
		if s.kind != stepSpan && s.kind != stepAssert && s.kind != stepAccept {
			t.Errorf("step %d has kind %d", s.id, s.kind)
		}
	}
}

func TestMatchingDoesNotAllocate(t *testing.T) {
	for _, source := range []string{logPattern, `.*shop.*`, `(?:(\d+)\.){3}.*?(GET|POST).*`} {
		p := Compile(source)
		if allocs := testing.AllocsPerRun(10, func() { p.Matches(logLine) }); allocs > 0 || !p.Matches(logLine) {
			t.Errorf("%#q makes %v allocations or does not match", source, allocs)
		}
	}
}

func TestNestedRepetitionFinishes(t *testing.T) {
	for _, source := range []string{`(a+)+b`, `(\w+\s?)*`, `(a|aa)+`, `(.*a){20}`} {
		if p := Compile(source); p.Matches(strings.Repeat("a", 200)+"!") || p.Err() != nil {
			t.Errorf("%#q matches, or fails with %v", source, p.Err())
		}
	}
}

func TestLongRepetitionOfAGroup(t *testing.T) {
	p := Compile(`(a|b)*c`)
	if !p.Matches(strings.Repeat("ab", maxDepth) + "c") {
		t.Fatal("no match: ", p.Err())
	}
	if last, _ := p.Group(1); last != "b" {
		t.Errorf("group 1 is %q", last)
	}
}

func TestRunawayIsStoppedAndNamed(t *testing.T) {
	defer func(limit time.Duration) { timeLimit = limit }(timeLimit)
	timeLimit = time.Millisecond
	for source, size := range map[string]int{`^(a+)+\1$`: 60, `a*a*a*[bc]`: 200_000} {
		p := Compile(source)
		if p.Find(strings.Repeat("a", size)+"!") || !errors.Is(p.Err(), ErrRunaway) || !strings.Contains(p.Err().Error(), source) {
			t.Errorf("%#q: %v", source, p.Err())
		}
	}
}

func TestDeepNestingIsRefused(t *testing.T) {
	for _, bracket := range []string{"(", "["} {
		if err := Compile(strings.Repeat(bracket, 10_000)).Err(); err == nil || !strings.Contains(err.Error(), "nests more than") {
			t.Errorf("%s: %.100v", bracket, err)
		}
	}
}

func BenchmarkMatches(b *testing.B) {
	for name, source := range map[string]string{
		"log": logPattern, "contains": `.*shop.*`, "absent": `.*blog.*`, "lazy": `(.*?) .*?\[(.*?)\] "(.*?)" (.*)`,
	} {
		b.Run(name, func(b *testing.B) {
			p := Compile(source)
			for b.Loop() {
				if p.Groups() > 0 {
					p.Matches(logLine)
				} else {
					p.Covers(logLine)
				}
			}
		})
	}
}
