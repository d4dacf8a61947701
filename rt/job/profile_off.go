//go:build !pig2go_profile

package job

func startProfile() (stop func()) { return func() {} }
