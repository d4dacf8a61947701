package main

import "testing"

func TestEverythingHasARecipe(t *testing.T) {
	if _, err := functionTrials(); err != nil {
		t.Error(err)
	}
	if _, err := formatTrials(); err != nil {
		t.Error(err)
	}
}
