//go:build !unix

package cache

// checkPrivate leaves it to access control lists to guard the user's folders.
func checkPrivate(string) error { return nil }
