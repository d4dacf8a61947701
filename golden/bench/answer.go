package main

import (
	"bufio"
	"bytes"
	"hash/crc32"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// answer sums up an output. Decimals are kept apart from the checksum, as engines add and print them differently.
type answer struct {
	rows, checksum uint64
	decimals       float64
}

func (a answer) matches(b answer) bool {
	return a.rows == b.rows && a.checksum == b.checksum && math.Abs(a.decimals-b.decimals) <= 1e-9*math.Abs(a.decimals)
}

func sameAnswers(outputs []string, ordered bool) (bool, error) {
	var first answer
	for i, out := range outputs {
		a, err := readAnswer(out, ordered)
		if i == 0 {
			first = a
		}
		if err != nil || !first.matches(a) {
			return false, err
		}
	}
	return true, nil
}

// outputsOf lists what an engine wrote for the output path out: that, or numbered files beside it.
func outputsOf(out string) []string {
	outputs, _ := filepath.Glob(out + "*")
	return outputs
}

// readAnswer reads the files of an output, in folders too.
func readAnswer(out string, ordered bool) (answer, error) {
	var a answer
	var parts []string
	for _, output := range outputsOf(out) {
		err := filepath.WalkDir(output, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && !strings.ContainsAny(entry.Name()[:1], "._") {
				parts = append(parts, path)
			}
			return err
		})
		if err != nil {
			return a, err
		}
	}
	for _, part := range parts {
		if err := a.addFile(part, ordered); err != nil {
			return a, err
		}
	}
	return a, nil
}

func (a *answer) addFile(name string, ordered bool) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	for lines.Scan() {
		a.addRow(lines.Bytes(), ordered)
	}
	return lines.Err()
}

func (a *answer) addRow(line []byte, ordered bool) {
	var crc uint32
	var decimals float64
	tab := []byte{'\t'}
	for field := range bytes.SplitSeq(line, tab) {
		if number, ok := decimal(field); ok {
			decimals += number
		} else {
			crc = crc32.Update(crc32.Update(crc, crc32.IEEETable, field), crc32.IEEETable, tab)
		}
	}
	a.rows++
	weight := uint64(1)
	if ordered {
		weight = a.rows
	}
	a.checksum += uint64(crc) * weight
	// The weight ties each decimal to the rest of its row.
	a.decimals += decimals * float64(1+crc%97)
}

func decimal(field []byte) (float64, bool) {
	if bytes.Count(field, []byte{'.'}) != 1 {
		return 0, false
	}
	number, err := strconv.ParseFloat(string(field), 64)
	return number, err == nil
}
