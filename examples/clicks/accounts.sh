#!/bin/sh
# Writes two accounts for each name, each with its number of visits.
while read -r name; do
  printf '%s@home\t%s\n' "$name" "${#name}"
  printf '%s@work\t%s\n' "$name" 2
done
