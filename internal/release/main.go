// Release builds the archives of a release, and a file of their checksums. It runs in the root of the checkout:
//
//	go run ./internal/release [-o dist] VERSION [OS/ARCH...]
//
// The same source, version and Go toolchain give the same bytes.
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/mod/semver"
)

var platforms = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

func main() {
	log.SetFlags(0)
	dist := flag.String("o", "dist", "write into `DIR`")
	flag.Parse()
	if !semver.IsValid(flag.Arg(0)) {
		log.Fatal("usage: go run ./internal/release [-o DIR] VERSION [OS/ARCH...], with a version such as v1.2.0")
	}
	if flag.NArg() > 1 {
		platforms = flag.Args()[1:]
	}
	if err := release(*dist, flag.Arg(0)); err != nil {
		log.Fatal(err)
	}
}

func release(dist, version string) error {
	if err := os.MkdirAll(dist, 0o777); err != nil {
		return err
	}
	var sums []byte
	for _, platform := range platforms {
		goos, goarch, _ := strings.Cut(platform, "/")
		binary, err := build(version, goos, goarch)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		name, content, err := archive(strings.Join([]string{"pig2go", version, goos, goarch}, "_"), binary, goos == "windows")
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dist, name), content, 0o666); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(content), name)
		fmt.Println(filepath.Join(dist, name))
	}
	return os.WriteFile(filepath.Join(dist, "SHA256SUMS"), sums, 0o666)
}

func build(version, goos, goarch string) (binary []byte, err error) {
	temp, err := os.MkdirTemp("", "pig2go-release-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(temp)) }()
	path := filepath.Join(temp, "pig2go")
	command := exec.Command("go", "build", "-o", path, "-trimpath", "-buildvcs=false",
		"-ldflags=-s -w -X github.com/pig2go/pig2go/internal/cli.version="+version, "./cmd/pig2go")
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+goos, "GOARCH="+goarch)
	command.Stderr = os.Stderr
	if err := command.Run(); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}
