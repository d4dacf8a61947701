// This program calls a Pig script as a typed Go function, and the script calls Page.
package main

import (
	"context"
	"fmt"
	"log"
	"slices"
	"strings"

	"github.com/pig2go/pig2go/rt"
)

//go:generate go tool pig2go gen --udf . top_pages.pig

// Page returns a URL without its query.
func Page(url string) string {
	page, _, _ := strings.Cut(url, "?")
	return page
}

func main() {
	visits := []TopPagesVisitsRow{
		{User: rt.Some("ana"), Url: rt.Some("/docs?from=mail")},
		{User: rt.Some("bo"), Url: rt.Some("/docs")},
		{User: rt.Some("bo"), Url: rt.Some("/video")},
		{Url: rt.Some("/")},
	}
	err := TopPages(context.Background(), TopPagesParams{Top: rt.Some[int32](2)}, TopPagesOptions{
		LoadVisits: slices.Values(visits),
		StorePopular: func(row TopPagesPopularRow) error {
			_, err := fmt.Println(row.Page.V, row.Visits.V)
			return err
		},
	})
	if err != nil {
		log.Fatal(err)
	}
}
