package cli

import (
	"maps"

	"github.com/magiconair/properties"
)

// withProperties returns the settings of Java properties files, overridden by the given ones.
func withProperties(files []string, given map[string]string) (map[string]string, error) {
	loader := properties.Loader{Encoding: properties.UTF8, DisableExpansion: true}
	settings := map[string]string{}
	for _, file := range files {
		loaded, err := loader.LoadFile(file)
		if err != nil {
			return nil, err
		}
		maps.Copy(settings, loaded.Map())
	}
	maps.Copy(settings, given)
	return settings, nil
}
