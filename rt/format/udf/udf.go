// Package udf turns a user's Go code, as generated code wraps it, into loaders and storers.
// Each has the Name that the script gives it, which starts the message of its error or panic.
package udf

import "fmt"

// call is one call of the user's code.
type call struct {
	name string
	// calledBack is set while that code waits for the job, whose panics are not its fault.
	calledBack bool
}

// run gives the error or panic of body, under the call's name.
func (c *call) run(body func() error) (err error) {
	defer func() {
		if !c.calledBack {
			if recovered := recover(); recovered != nil {
				err = fmt.Errorf("%s: panic: %v", c.name, recovered)
			}
		}
	}()
	if err := body(); err != nil {
		return fmt.Errorf("%s: %w", c.name, err)
	}
	return nil
}
