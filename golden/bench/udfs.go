package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// reportUDFs times each job in udfs against the one of its name in udfs/builtin, which does the same with no Go.
func (b *bench) reportUDFs(jobs []job) error {
	fmt.Printf("%-16s%12s%12s%8s%14s%14s%8s\n", "form", "Go s", "builtin s", "ratio", "Go CPU s", "builtin CPU s", "ratio")
	for _, j := range jobs {
		costs, err := b.againstBuiltin(j)
		if err != nil {
			return fmt.Errorf("%s: %w", j.name, err)
		}
		udf, builtin := costs[0], costs[1]
		fmt.Printf("%-16s%12.3f%12.3f%8.2f%14.3f%14.3f%8.2f\n", j.name,
			udf.seconds, builtin.seconds, udf.seconds/builtin.seconds, udf.cpuSeconds, builtin.cpuSeconds, udf.cpuSeconds/builtin.cpuSeconds)
	}
	return nil
}

func (b *bench) againstBuiltin(j job) ([]cost, error) {
	work, err := os.MkdirTemp("", "pig2go-bench-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(work)
	builtin, err := chooseJobs("udfs/builtin", []string{j.name})
	if err != nil {
		return nil, err
	}
	var contenders []*contender
	for i, side := range []job{j, builtin[0]} {
		folder := filepath.Join(work, fmt.Sprint(i))
		if err := os.Mkdir(folder, 0o700); err != nil {
			return nil, err
		}
		prepared, err := b.prepare(side, folder)
		if err != nil {
			return nil, err
		}
		contenders = append(contenders, prepared...)
	}
	costs, agree, err := b.contest(contenders, false)
	if err == nil && !agree {
		err = errors.New("the answers differ")
	}
	return costs, err
}
