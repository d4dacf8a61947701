package job

// Construct makes a function or format from the arguments of DEFINE or USING. An error or panic ends the run at site.
func Construct[T any](site Site, create func() (T, error)) T {
	defer blame(site)
	return Must(create())
}
