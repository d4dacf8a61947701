module github.com/pig2go/pig2go

go 1.26
